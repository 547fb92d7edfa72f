import { h } from "../ui/dom.ts";
import { ask, choice } from "./dialog.ts";

export function askForMember(archive: string, members: string[]): Promise<string | undefined> {
  return ask<string>(`Which database in ${archive}?`, (answer) => ({
    body: [
      h("p", {}, "This archive holds several. A download is the archive with that one changed."),
      ...members.map((member) => choice(member, hint(member), () => answer(member))),
      h(
        "p",
        { class: "muted" },
        "To change two, download the first change and open that download.",
      ),
    ],
    dismiss: "Cancel",
  }));
}

function hint(member: string): string {
  if (/\.s?belnk/.test(member)) return "Effects";
  return /\.s?bslnk/.test(member) ? "Sounds" : "";
}

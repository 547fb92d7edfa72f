import { h } from "../ui/dom.ts";
import { ask, choice } from "./dialog.ts";

/** A browsable archive is open behind the dialog, so the others are a click away. */
export function askForMember(
  archive: string,
  members: string[],
  { browsable = false } = {},
): Promise<string | undefined> {
  const later = "You can open the others from the pack later. One download holds all your edits.";
  return ask<string>(`Which database in ${archive}?`, (answer) => ({
    body: [
      h("p", {}, "This archive holds several."),
      ...members.map((member) => choice(member, hint(member), () => answer(member))),
      browsable && h("p", { class: "muted" }, later),
    ],
    dismiss: browsable ? "Browse the pack" : "Cancel",
  }));
}

function hint(member: string): string {
  if (/\.s?belnk/.test(member)) return "Effects";
  return /\.s?bslnk/.test(member) ? "Sounds" : "";
}

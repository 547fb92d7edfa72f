import { h } from "../ui/dom.ts";
import { sentence } from "../ui/wording.ts";
import { ask } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";

export function askForDictionary(
  wantedBy: string,
  { path, message }: { path: string; message: string },
  complaint: string | undefined,
): Promise<File | undefined> {
  return ask<File>(`${wantedBy} needs a dictionary`, (answer) => ({
    body: [
      h(
        "p",
        {},
        "The game compresses such files with the help of ",
        h("code", {}, `romfs/${path}`),
        ", which is in your dump. Give it once, and this browser remembers it.",
      ),
      complaint !== undefined && h("p", { class: "complaint", role: "alert" }, complaint),
      dropZone(`Choose ${path.split("/").at(-1)}…`, answer),
      h("p", { class: "muted" }, h("small", {}, sentence(message))),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

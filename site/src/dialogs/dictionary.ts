import { h } from "../ui/dom.ts";
import { sentence } from "../ui/wording.ts";
import { ask } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";

export function askForDictionary(
  wantedBy: string,
  { path, message }: { path: string; message: string },
  complaint: string | undefined,
): Promise<File | undefined> {
  return ask<File>(`${path} is needed`, (answer) => ({
    body: [
      h("p", {}, h("strong", {}, wantedBy), ": ", message),
      h(
        "p",
        {},
        "In your dump it is ",
        h("code", {}, `romfs/${path}`),
        ". This browser will remember it, so you are asked only once.",
      ),
      complaint !== undefined && h("p", { class: "complaint", role: "alert" }, sentence(complaint)),
      dropZone(`Choose ${path.split("/").at(-1)}…`, answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

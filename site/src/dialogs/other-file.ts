import type { OpenFile } from "../model/open-file.ts";
import { h } from "../ui/dom.ts";
import { summary } from "../ui/wording.ts";
import { ask, choice } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";

/** Gives one of the open files, or a file that is yet to be read. */
export function askForOtherFile(
  title: string,
  purpose: string,
  open: OpenFile[],
): Promise<OpenFile | File | undefined> {
  return ask<OpenFile | File>(title, (answer) => ({
    body: [
      h("p", {}, purpose),
      ...open.map((file) => choice(file.name, describe(file), () => answer(file))),
      dropZone(open.length > 0 ? "Choose another file…" : "Choose a file…", answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

function describe(file: OpenFile): string {
  return summary(file.info) + (file.history.canUndo ? " · with your edits" : "");
}

import type { PortedFile } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import { button, h } from "../ui/dom.ts";
import { fileProblemBox } from "../ui/file-problems.ts";
import { caution } from "../ui/marks.ts";
import { fileSize, summary } from "../ui/wording.ts";
import { ask, choice } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";
import { gameForm, type Targets } from "./game-form.ts";

/** A platform, perhaps with a game; or the other game's binary, open or yet to be read. */
type Conversion = { platform: string; game?: string } | OpenFile | File;

const OWN_DEFINES =
  "Without the other game’s file, the ParamDefines stay those of this one. That game expects its own, so it may misread parameters or crash.";

export function askForConversion(
  file: OpenFile,
  bases: OpenFile[],
  targets: Targets,
): Promise<Conversion | undefined> {
  const platforms = targets.platforms.filter(({ title }) => title !== file.info.platform);
  return ask<Conversion>(`Convert ${file.name}`, (answer) => ({
    body: [
      h(
        "p",
        { class: "muted" },
        `Now: ${summary(file.info)}. You get a new file, and this one stays as it is.`,
      ),
      h("h3", {}, "To another platform of the same game"),
      h(
        "div",
        { class: "choice-row" },
        ...platforms.map(({ id, title }) => choice(title, "", () => answer({ platform: id }))),
      ),
      h("h3", {}, "To another game"),
      h("p", {}, "Give that game’s own database. Its version, packing and ParamDefines are used."),
      ...bases.map((base) => choice(`Like ${base.name}`, summary(base.info), () => answer(base))),
      dropZone("Choose the other game’s file…", answer),
      h("h3", {}, "To another game, without its file"),
      caution(OWN_DEFINES),
      gameForm(targets, "Convert", answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

export async function confirmConversion(
  { name, bytes, warnings }: PortedFile,
  ownDefines: boolean,
): Promise<boolean> {
  const lossy = warnings.length > 0;
  const accepted = await ask<true>(`${name} is ready`, (answer) => ({
    body: [
      h(
        "p",
        {},
        lossy
          ? "Not everything had a place in the target:"
          : "Everything had a place in the target.",
      ),
      lossy && fileProblemBox("What had no place", warnings),
      ownDefines && caution(OWN_DEFINES),
      h(
        "p",
        { class: "muted" },
        `The file is ${fileSize(bytes.length)}. To raise the target game’s size table for it, open the download and choose Mod (.zip).`,
      ),
    ],
    dismiss: "Cancel",
    actions: [button({ class: "button primary", autofocus: true }, () => answer(true), "Download")],
  }));
  return accepted === true;
}

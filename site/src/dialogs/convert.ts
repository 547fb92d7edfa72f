import type { Failure, Platform, PortedFile } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { fileProblemBox } from "../ui/file-problems.ts";
import { fileSize, summary } from "../ui/wording.ts";
import { ask, choice } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";
import { explanation } from "./failure.ts";

/** A platform, or the target's own binary: open, or yet to be read. */
export type Conversion = Platform | OpenFile | File;

export function askForConversion(
  file: OpenFile,
  bases: OpenFile[],
  platforms: Platform[],
): Promise<Conversion | undefined> {
  const others = platforms.filter(({ title }) => title !== file.info.platform);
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
        ...others.map((platform) => choice(platform.title, "", () => answer(platform))),
      ),
      h("h3", {}, "Into the file of another game or platform"),
      h(
        "p",
        {},
        "Give its own database, or the pack that holds it. The result has its version, packing and ParamDefines.",
      ),
      ...baseChoices(bases, "Choose that file…", answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

/** After a pack could not be converted whole. */
export function askForOtherPack(
  file: OpenFile,
  { title }: Platform,
  failure: Failure,
  bases: OpenFile[],
): Promise<Conversion | undefined> {
  const suitable = bases.filter(({ info }) => info.platform !== file.info.platform);
  return ask<Conversion>(`Cannot convert all of ${file.name}`, (answer) => ({
    body: [
      h("div", { class: "complaint", role: "alert" }, ...explanation(failure)),
      h("h3", {}, `Convert into the ${title} game’s own pack`),
      h(
        "p",
        {},
        `Give ${file.name} from the game on ${title}. You get that pack, with this database converted and put into it. Its other members stay as they are: to bring another database along, convert that into the result.`,
      ),
      ...baseChoices(suitable, `Choose the ${title} pack…`, answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

function baseChoices(
  bases: OpenFile[],
  label: string,
  answer: (base: Conversion) => void,
): Child[] {
  return [
    ...bases.map((base) => choice(`Like ${base.name}`, summary(base.info), () => answer(base))),
    dropZone(label, answer),
  ];
}

export async function confirmConversion({ name, bytes, warnings }: PortedFile): Promise<boolean> {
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

import type { Source } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import { h } from "../ui/dom.ts";
import { summary } from "../ui/wording.ts";
import { ask, choice } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";
import { gameForm, type Targets } from "./game-form.ts";

/** An open file as the base, a game and a platform, or an original that is yet to be read. */
type Target = { base: Source } | { game: string; platform: string } | File;

/** Without `targets` the text is a fragment, for which only a base will do. */
export function askForTarget(
  name: string,
  bases: OpenFile[],
  targets: Targets | undefined,
): Promise<Target | undefined> {
  const title = targets ? `Which game is ${name} for?` : `Which database does ${name} add to?`;
  const reason = targets
    ? "XLink text does not say. The best answer is the game’s file that the text was made from: " +
      "then only what you changed will differ from it."
    : "This text has no ParamDefines, so it only adds or replaces users in a game’s file.";

  return ask<Target>(title, (answer) => ({
    body: [
      h("p", {}, reason),
      ...bases.map((file) =>
        choice(`Use ${file.name}`, describeBase(file), () => answer({ base: file.source })),
      ),
      dropZone(bases.length > 0 ? "Choose another original…" : "Choose the original file…", answer),
      targets && h("h3", {}, "Or build it without the original"),
      targets && gameForm(targets, "Open", answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

function describeBase(file: OpenFile): string {
  return summary(file.info) + (file.history.canUndo ? " · as opened, without your edits" : "");
}

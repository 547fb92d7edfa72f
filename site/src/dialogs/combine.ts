import type { Combination, Failure, FileProblem } from "../core/types.ts";
import type { Combiner } from "../model/combiner.ts";
import type { OpenFile } from "../model/open-file.ts";
import { ChangeBrowser } from "../ui/change-browser.ts";
import { button, h, renderer } from "../ui/dom.ts";
import { fileProblemBox } from "../ui/file-problems.ts";
import { caution } from "../ui/marks.ts";
import { count } from "../ui/wording.ts";
import { createConflictList } from "./combine-conflicts.ts";
import { createInputList } from "./combine-inputs.ts";
import { confirm } from "./confirm.ts";
import { ask } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";
import { explanation } from "./failure.ts";

interface Commands {
  /** Open files that could be the original. */
  openOriginals: OpenFile[];
  add(files: File[]): Promise<void>;
  /** These say whether there was a download. */
  download(): Promise<boolean>;
  downloadMod(): Promise<boolean>;
}

/** Gives true if the result is to be opened in the editor. */
export async function showCombiner(combiner: Combiner, commands: Commands): Promise<boolean> {
  const inputs = createInputList(combiner);
  const conflicts = createConflictList(combiner);
  const browser = new ChangeBrowser<Combination["changes"][number]>({
    author: ({ mod }) => combiner.nameOf(mod),
  });
  const changes = h("div", { class: "fields" }, h("h3", {}, "Who changed what"), browser.element);
  const offers = h(
    "div",
    { class: "offers" },
    ...commands.openOriginals.map(({ name, source }) =>
      button(
        { class: "button small", title: "As it was opened, without your edits" },
        () => combiner.addOriginal(source),
        `Use ${name} as the original`,
      ),
    ),
  );
  const whichOriginal = caution(
    "Mark the game’s unmodified file as the original. If these are all mods, add that file: a mod that is taken for the original loses its changes.",
  );
  const loneMod = caution(
    "One mod alone has nothing to be combined with. If the file marked as the original is a mod too, add the game’s unmodified file and mark that.",
  );
  const packs = h("p", { class: "muted" });
  const verdict = h("div", { class: "fields" });
  const renderVerdict = renderer<{ failure?: Failure; problems: FileProblem[] }>(
    verdict,
    ({ failure, problems }) => [
      failure && h("div", { class: "complaint", role: "alert" }, ...explanation(failure)),
      problems.length > 0 && h("h3", {}, "Problems in the result"),
      problems.length > 0 && fileProblemBox("Problems in the result", problems),
    ],
  );
  const status = h("p", { class: "dialog-status", role: "status" });
  let actions: HTMLButtonElement[] = [];
  let tasks = 0;
  let downloaded = false;

  async function during(task: () => Promise<unknown>): Promise<void> {
    tasks += 1;
    render();
    try {
      if ((await task()) === true) downloaded = true;
    } finally {
      tasks -= 1;
      render();
    }
  }

  function render(): void {
    const { outcome } = combiner;
    const combination = outcome?.ok ? outcome.value : undefined;
    inputs.render();
    conflicts.render();
    offers.hidden = !!combiner.original || commands.openOriginals.length === 0;
    whichOriginal.hidden = !!combiner.original || !hasBinary(combiner);
    loneMod.hidden = !combiner.original || !combiner.hasLoneMod;
    const carried = combiner.carried?.members ?? [];
    packs.hidden = carried.length === 0;
    packs.textContent = `The result also has the mods’ changes to ${count(carried.length, "other member")} of the pack: ${carried.join(", ")}`;
    changes.hidden = !combination?.changes.length;
    browser.show(combination?.changes ?? [], ["Original", "Mod"]);
    const failure = outcome?.ok === false ? outcome.error : undefined;
    renderVerdict({ failure, problems: combination?.problems ?? [] });
    verdict.hidden = !verdict.hasChildNodes();

    const busy = combiner.busy || tasks > 0;
    // Not `disabled`, which would take the focus from a button while it works.
    const isReady = !busy && !!combination?.edits && !combiner.hasLoneMod;
    for (const action of actions) action.ariaDisabled = String(!isReady);
    const text = busy ? "Working…" : downloaded ? "Downloaded." : nextStep(combiner);
    if (status.textContent !== text) status.textContent = text;
  }

  function action(style: string, label: string, act: () => unknown): HTMLButtonElement {
    const element = button({ class: style }, () => element.ariaDisabled !== "true" && act(), label);
    return element;
  }

  combiner.changed.listen(() => {
    downloaded = false;
    render();
  });
  const add = (...files: File[]): void => void during(() => commands.add(files));
  const edit = await ask<true>("Combine mods", (answer) => {
    actions = [
      action("button", "Open in the editor", () => answer(true)),
      action("button", "Download as mod (.zip)…", () => during(commands.downloadMod)),
      action("button primary", "Download", () => during(commands.download)),
    ];
    render();
    return {
      body: [
        h(
          "p",
          {},
          "Give the game’s unmodified database, and the mods of it: binaries, packs, texts or patches. ",
          "Each mod is compared with that original.",
        ),
        inputs.element,
        whichOriginal,
        loneMod,
        offers,
        dropZone("Add files…", add, { multiple: true }),
        packs,
        conflicts.element,
        verdict,
        changes,
      ],
      status,
      dismiss: "Close",
      actions,
      onDrop: add,
      wide: true,
      work: { exists: () => combiner.inputs.length > 0 && !downloaded, mayDiscard },
    };
  });
  return edit === true;
}

function mayDiscard(): Promise<boolean> {
  return confirm({
    title: "Stop combining?",
    paragraphs: [
      "Nothing has been downloaded since your last change. Stopping discards the list of files, and your choices.",
    ],
    accept: "Discard",
    decline: "Keep combining",
    destructive: true,
  });
}

function hasBinary({ inputs }: Combiner): boolean {
  return inputs.some(({ kind }) => kind === "binary");
}

function nextStep(combiner: Combiner): string {
  const { original, mods, inputs, outcome, choices } = combiner;
  if (!original && hasBinary(combiner)) return "Mark the original.";
  if (!original) return "Add the original: the binary file from the game.";
  if (inputs.some((input) => combiner.failureOf(input)))
    return "Remove the files that cannot be used.";
  if (mods.length === 0) return "Now add the mods.";
  if (combiner.hasLoneMod) return "Add another mod.";
  if (!outcome?.ok) return "These files cannot be combined.";
  const open = choices.filter((choice) => choice === null).length;
  if (open > 0) return `${count(open, "conflict")} to settle.`;
  if (!outcome.value.edits) return "The result has errors.";
  return choices.length > 0 ? "Every conflict is settled." : "No conflicts.";
}

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { count } from "../../base/wording.ts";
import { asOpened, type Database } from "../../model/database.ts";
import type { PickedFolder } from "../../platform/files/picking.ts";
import { Button, DropZone, IconButton } from "../../ui/buttons.tsx";
import { ChangeBrowser } from "../../ui/change-browser.tsx";
import { ask, confirm } from "../../ui/dialog.tsx";
import { Complaint, ProblemBox } from "../../ui/failure.tsx";
import { Caution } from "../../ui/marks.tsx";
import { classes } from "../../ui/rendering.ts";
import type { Combiner, Input } from "./combiner.ts";
import { Conflicts } from "./conflicts.tsx";

const KINDS: Record<Input["kind"], string> = { binary: "Binary", text: "Text", patch: "Patch" };

interface Actions {
  /** Open files that could be the original. */
  openOriginals: Database[];
  add(given: (File | PickedFolder)[]): Promise<void>;
  /** These say whether there was a download. */
  download(): Promise<boolean>;
  downloadMod(): Promise<boolean>;
}

/** Gives true if the result is to be opened in the editor. */
export async function showCombiner(combiner: Combiner, actions: Actions): Promise<boolean> {
  const tasks = signal(0);
  /** The combination that was downloaded last. */
  const downloaded = signal<unknown>(null);
  async function during(task: () => Promise<unknown>): Promise<void> {
    tasks.value += 1;
    const done = await task().finally(() => {
      tasks.value -= 1;
    });
    if (done === true) downloaded.value = combiner.outcome;
  }
  const add = (...given: (File | PickedFolder)[]): Promise<void> =>
    during(() => actions.add(given));

  const edit = await ask<true>("Combine mods", (answer) => {
    combiner.changes.read();
    const { outcome, original, inputs } = combiner;
    const combination = outcome?.ok ? outcome.value : undefined;
    const carried = combiner.carried?.members ?? [];
    const busy = combiner.busy || tasks.value > 0;
    const isDownloaded = downloaded.value === outcome;
    const isReady = !busy && !!combination?.edits && !combiner.hasLoneMod;
    // Not `disabled`, which would take the focus from a button while it works.
    const action = (look: string, label: string, act: () => unknown): VNode => (
      <button type="button" class={look} aria-disabled={!isReady} onClick={() => isReady && act()}>
        {label}
      </button>
    );
    return {
      body: (
        <>
          <p>
            Give the game’s unmodified database, and the mods of it: binaries, packs, texts,
            patches, or folders and zips that hold one. Each mod is compared with that original.
          </p>
          {inputs.length > 0 && (
            <ul class="combine-inputs" aria-label="Files to combine">
              {inputs.map((input) => inputRow(combiner, input))}
            </ul>
          )}
          {!original && hasBinary(combiner) && (
            <Caution>
              Mark the game’s unmodified file as the original. If these are all mods, add that file:
              a mod that is taken for the original loses its changes.
            </Caution>
          )}
          {original && combiner.hasLoneMod && (
            <Caution>
              One mod alone has nothing to be combined with. If the file marked as the original is a
              mod too, add the game’s unmodified file and mark that.
            </Caution>
          )}
          {!original && actions.openOriginals.length > 0 && (
            <div class="offers">
              {actions.openOriginals.map((file) => (
                <Button
                  key={file.key}
                  look="small"
                  title="As it was opened, without your edits"
                  onClick={() => combiner.addOriginal(asOpened(file))}
                >
                  Use {file.name} as the original
                </Button>
              ))}
            </div>
          )}
          <DropZone label="Add files…" multiple onFiles={add} />
          {carried.length > 0 && (
            <p class="muted">
              The result also has the mods’ changes to {count(carried.length, "other member")} of
              the pack: {carried.join(", ")}
            </p>
          )}
          {!!combination?.conflicts.length && (
            <Conflicts combiner={combiner} combination={combination} />
          )}
          {outcome?.ok === false && <Complaint reason={outcome.error} />}
          {!!combination?.problems.length && (
            <div class="fields">
              <h3>Problems in the result</h3>
              <ProblemBox label="Problems in the result" problems={combination.problems} />
            </div>
          )}
          {!!combination?.changes.length && (
            <div class="fields">
              <h3>Who changed what</h3>
              <ChangeBrowser
                changes={combination.changes}
                headings={["Original", "Mod"]}
                author={({ mod }) => combiner.nameOf(mod)}
              />
            </div>
          )}
        </>
      ),
      status: (
        <p class="dialog-status" role="status">
          {busy ? "Working…" : isDownloaded ? "Downloaded." : nextStep(combiner)}
        </p>
      ),
      dismiss: "Close",
      actions: (
        <>
          {action("button", "Open in the editor", () => answer(true))}
          {action("button", "Download as mod (.zip)…", () => during(actions.downloadMod))}
          {action("button primary", "Download", () => during(actions.download))}
        </>
      ),
      onDrop: add,
      onFolder: add,
      wide: true,
      work: { exists: () => inputs.length > 0 && !isDownloaded, mayDiscard },
    };
  });
  return edit === true;
}

function inputRow(combiner: Combiner, input: Input): VNode {
  const { outcome } = combiner;
  const { name, bytes } = input.source;
  const mod = combiner.mods.indexOf(input);
  const failure = combiner.failureOf(input);
  // The exact size is often all that tells two files apart.
  const facts = [KINDS[input.kind], count(bytes.length, "byte")];
  if (outcome?.ok && mod >= 0)
    facts.push(
      count(outcome.value.changes.filter((change) => change.mod === mod).length, "change"),
    );
  return (
    <li key={input.id} class={classes(mod < 0 && "original")}>
      <span class="role">
        {mod < 0 ? "Original" : `${combiner.original ? "Mod" : "File"} ${mod + 1}`}
      </span>
      <div class="about">
        <strong>{name}</strong>
        <span class="muted">{facts.join(" · ")}</span>
      </div>
      {input.kind === "binary" && (
        <label>
          <input
            type="radio"
            name="original"
            checked={mod < 0}
            aria-label={`${name} is the original`}
            onChange={() => combiner.setOriginal(input)}
          />
          is the original
        </label>
      )}
      <IconButton icon="close" label={`Remove ${name}`} onClick={() => combiner.remove(input)} />
      {failure && <Complaint reason={failure} />}
    </li>
  );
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

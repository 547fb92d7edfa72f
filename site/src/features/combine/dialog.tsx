import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { count, fileSize } from "../../base/wording.ts";
import { isError } from "../../model/content.ts";
import type { Project } from "../../model/project.ts";
import type { FileProblem, NamedBytes } from "../../platform/core/types.ts";
import { type PickedFolder, pickFiles, pickFolder } from "../../platform/files/picking.ts";
import { Button, IconButton } from "../../ui/buttons.tsx";
import { ChangeBrowser } from "../../ui/change-browser.tsx";
import { ask, confirm } from "../../ui/dialog.tsx";
import { Complaint, FileProblems } from "../../ui/failure.tsx";
import { Caution } from "../../ui/marks.tsx";
import { classes } from "../../ui/rendering.ts";
import { Installing } from "../../workbench/saving/mod-dialog.tsx";
import type { Combiner } from "./combiner.ts";
import { Conflicts } from "./conflicts.tsx";
import { type Input, isFile, type Merged, type ModInput, optionsOf } from "./inputs.ts";
import { Paged } from "./paged.tsx";

import "./combine.css";

const KINDS = { binary: "Binary", text: "Text", patch: "Patch" };

interface Actions {
  /** Open files that could be the original. */
  openOriginals: NamedBytes[];
  openMod: Project | undefined;
  add(given: (File | PickedFolder)[]): Promise<void>;
  addOpenMod(project: Project): Promise<void>;
  chooseGame(): Promise<void>;
  chooseNewerGame(): Promise<void>;
  takeForGame(input: ModInput): Promise<void>;
  download(): Promise<void>;
  downloadMod(): Promise<void>;
}

/** Gives true if the result is to be opened in the editor. */
export async function showCombiner(combiner: Combiner, actions: Actions): Promise<boolean> {
  const tasks = signal(0);
  async function during(task: () => Promise<void>): Promise<void> {
    tasks.value += 1;
    await task().finally(() => {
      tasks.value -= 1;
    });
  }
  const add = (...given: (File | PickedFolder | undefined)[]): Promise<void> =>
    during(() => actions.add(given.filter((one) => one !== undefined)));
  function addOriginal({ name, bytes }: NamedBytes): void {
    const marked = { kind: "binary", source: { name, bytes } } as const;
    combiner.change({ inputs: [marked, ...combiner.setup.inputs], marked });
  }

  const edit = await ask<true>("Combine mods", (answer) => {
    const { outcome, merged, original, isWhole } = combiner;
    const { setup } = combiner;
    const { inputs } = setup;
    const { openMod } = actions;
    const showsGame = isWhole || (inputs.length === 0 && combiner.game.length > 0);
    const rule = (name: "force" | "changesAllCopies", label: string): VNode => (
      <label class="mod-rule">
        <input
          type="checkbox"
          checked={!!setup[name]}
          onChange={() => combiner.change({ [name]: !setup[name] })}
        />
        {label}
      </label>
    );
    const isReady = combiner.isReady && tasks.value === 0;
    // Not `disabled`, which would take the focus from a button while it works.
    const action = (look: string, label: string, act: () => unknown): VNode => (
      <button type="button" class={look} aria-disabled={!isReady} onClick={() => isReady && act()}>
        {label}
      </button>
    );
    return {
      body: (
        <>
          <p hidden={!!merged}>
            Give whole mods, as zips or folders: each is compared with the game, and their changes
            are put together value by value. Or give one file of the game, and mods or patches of
            that.
          </p>
          {(showsGame || inputs.length > 0) && (
            <ul class="combine-inputs" aria-label="Files to combine">
              {showsGame && gameRow(combiner, () => during(actions.chooseGame))}
              {inputs.map((input) =>
                inputRow(combiner, input, (mod) => during(() => actions.takeForGame(mod))),
              )}
              {isWhole && setup.onto && newerGameRow(combiner, setup.onto)}
            </ul>
          )}
          {!isWhole && !original && hasBinary(combiner) && (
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
          <div class="drop-zone offers">
            <Button onClick={async () => add(...(await pickFiles({ multiple: true })))}>
              Add zips or files…
            </Button>
            <Button onClick={async () => add(await pickFolder())}>Add a folder…</Button>
            <span class="muted">or drop them here</span>
          </div>
          <div class="offers">
            {openMod && !inputs.some((one) => !isFile(one) && one.copied?.project === openMod) && (
              <Button look="small" onClick={() => during(() => actions.addOpenMod(openMod))}>
                Add the open mod, with your edits
              </Button>
            )}
            {isWhole && combiner.game.length > 0 && !setup.onto && (
              <Button
                look="small"
                title="The game above is then the one that the mods were made for"
                onClick={() => during(actions.chooseNewerGame)}
              >
                Move onto a newer version of the game…
              </Button>
            )}
            {!isWhole &&
              !original &&
              actions.openOriginals.map((file) => (
                <Button
                  key={file.bytes}
                  look="small"
                  title="As it was opened, without your edits"
                  onClick={() => addOriginal(file)}
                >
                  Use {file.name} as the original
                </Button>
              ))}
            {inputs.length > 0 && <Preference combiner={combiner} />}
          </div>
          {isWhole &&
            rule("changesAllCopies", "Change a member in every pack that has a copy of it")}
          {isWhole &&
            (setup.force || merged?.problems.some(isError)) &&
            rule("force", "Build it in spite of the errors that the check finds")}
          {outcome?.ok === false && !outcome.faults?.size && (
            <Complaint reason={outcome.error} namesFiles />
          )}
          {merged && <Findings combiner={combiner} merged={merged} />}
        </>
      ),
      status: (
        <p class="dialog-status" role="status">
          {combiner.busy || tasks.value > 0 ? "Working…" : nextStep(combiner)}
        </p>
      ),
      dismiss: "Close",
      actions: (
        <>
          {inputs.length > 0 && <Button onClick={() => startOver(combiner)}>Start over</Button>}
          {action("button", "Open in the editor", () => answer(true))}
          {original &&
            action("button", "Download as mod (.zip)…", () => during(actions.downloadMod))}
          {action("button primary", "Download", () => during(actions.download))}
        </>
      ),
      onDrop: add,
      onFolder: add,
      wide: true,
    };
  });
  return edit === true;
}

function gameRow({ game }: Combiner, choose: () => unknown): VNode {
  const name = game.map(({ name }) => name).join(", ");
  return (
    <li key="game" class="original">
      <span class="role">Game</span>
      <div class="about">
        {name ? <strong>{name}</strong> : "Its unmodified romfs or content folder"}
      </div>
      <Button look={classes("small", name ? "quiet" : "primary")} onClick={choose}>
        {name ? "Change…" : "Choose the game…"}
      </Button>
    </li>
  );
}

function newerGameRow(combiner: Combiner, { source: { name } }: ModInput): VNode {
  return (
    <li key="onto" class="original">
      <span class="role">Onto</span>
      <div class="about">
        <strong>{name}</strong>
        <span class="muted">The result is for this newer game</span>
      </div>
      <IconButton
        icon="close"
        label={`Remove ${name}`}
        onClick={() => combiner.change({ onto: undefined })}
      />
    </li>
  );
}

const PREFERENCES = {
  "": "Ask me",
  first: "The earlier one wins",
  last: "The later one wins",
} as const;

/** It also settles a patch that expects another value than the game has. */
function Preference({ combiner }: { combiner: Combiner }): VNode {
  return (
    <label class="mod-rule">
      Where mods disagree
      <select
        value={combiner.setup.prefer ?? ""}
        onChange={(event) =>
          combiner.prefer((event.currentTarget.value as keyof typeof PREFERENCES) || undefined)
        }
      >
        {Object.entries(PREFERENCES).map(([value, title]) => (
          <option key={value} value={value}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

function inputRow(
  combiner: Combiner,
  input: Input,
  takeForGame: (input: ModInput) => unknown,
): VNode {
  const { merged, isWhole, original } = combiner;
  const { inputs, options } = combiner.setup;
  const { name } = input.source;
  const mod = combiner.mods.indexOf(input);
  const failure = !combiner.busy && combiner.faultOf(input);
  // The exact size is often all that tells two files apart.
  const facts = isFile(input)
    ? [KINDS[input.kind], count(input.source.bytes.length, "byte")]
    : [input.source.layout.isSource ? "Source" : "Whole mod"];
  if (merged && !isWhole && mod >= 0)
    facts.push(count(merged.changes.filter((change) => change.mod === mod).length, "change"));

  function optionBox(option: string): VNode {
    const others = options.filter((one) => one.input !== input || one.option !== option);
    const isTaken = others.length < options.length;
    const flip = (): void =>
      combiner.change({ options: isTaken ? others : [...others, { input, option }] });
    return (
      <label key={option}>
        <input type="checkbox" checked={isTaken} onChange={flip} />
        {option}
      </label>
    );
  }

  return (
    <li key={input.source} class={classes(mod < 0 && "original")}>
      <span class="role">
        {mod < 0 ? "Original" : `${original || isWhole ? "Mod" : "File"} ${mod + 1}`}
      </span>
      <div class="about">
        <strong>{name}</strong>
        <span class="muted">{facts.join(" · ")}</span>
      </div>
      {input.kind === "binary" && !isWhole && (
        <label>
          <input
            type="radio"
            name="original"
            checked={mod < 0}
            aria-label={`${name} is the original`}
            onChange={() => combiner.change({ marked: input })}
          />
          is the original
        </label>
      )}
      {!isFile(input) && input.source.layout.mayBeGame && combiner.game.length === 0 && (
        <Button look="small" label={`${name} is the game`} onClick={() => takeForGame(input)}>
          It is the game
        </Button>
      )}
      <IconButton
        icon="close"
        label={`Remove ${name}`}
        onClick={() => combiner.change({ inputs: inputs.filter((one) => one !== input) })}
      />
      {optionsOf(input).length > 0 && (
        <div class="mod-options" role="group" aria-label={`Options of ${name}`}>
          <span class="muted">Options to take:</span>
          {optionsOf(input).map(optionBox)}
        </div>
      )}
      {failure && <Complaint reason={failure} />}
    </li>
  );
}

function Findings({ combiner, merged }: { combiner: Combiner; merged: Merged }): VNode {
  const { isWhole } = combiner;
  const [errors, warnings] = useMemo(
    () => [merged.problems.filter(isError), merged.problems.filter((one) => !isError(one))],
    [merged],
  );
  const changes = useMemo(() => merged.changes.map((one) => ({ ...one, page: null })), [merged]);
  const list = (noun: string, problems: FileProblem[]): VNode => (
    <Paged
      noun={noun}
      items={problems}
      show={(page) => <FileProblems problems={page} namesFiles />}
    />
  );
  return (
    <>
      {errors.length > 0 && (
        <section class="fields" aria-label="Errors">
          <h3>{count(errors.length, "error")}</h3>
          {list("errors", errors)}
        </section>
      )}
      {warnings.length > 0 && (
        <details class="remarks" open={warnings.length <= 3}>
          <summary>{count(warnings.length, "remark")}</summary>
          {list("remarks", warnings)}
        </details>
      )}
      {merged.conflicts.length > 0 && <Conflicts combiner={combiner} merged={merged} />}
      {merged.zip && merged.edition && <Installing edition={merged.edition} />}
      {!isWhole && changes.length > 0 && (
        <div class="fields">
          <h3>Who changed what</h3>
          <ChangeBrowser
            changes={changes}
            headings={({ mod }) => ["Original", combiner.nameOfParty(mod)]}
            author={({ mod }) => combiner.nameOfParty(mod)}
          />
        </div>
      )}
    </>
  );
}

async function startOver(combiner: Combiner): Promise<void> {
  const mayClear =
    combiner.isDelivered ||
    (await confirm({
      title: "Start over?",
      paragraphs: [
        "Nothing has been downloaded since your last change. Starting over discards the list of mods, and your choices.",
      ],
      accept: "Discard",
      decline: "Keep combining",
      destructive: true,
    }));
  if (mayClear) combiner.clear();
}

function hasBinary({ setup }: Combiner): boolean {
  return setup.inputs.some(({ kind }) => kind === "binary");
}

function nextStep(combiner: Combiner): string {
  const { original, mods, setup, merged, choices, isWhole } = combiner;
  if (combiner.isDelivered) return "Done.";
  if (setup.inputs.length === 0) return "Add the mods.";
  if (isWhole && combiner.game.length === 0) return "Choose the game.";
  if (!isWhole && !original)
    return hasBinary(combiner)
      ? "Mark the original."
      : "Add the original: the binary file from the game.";
  if (setup.inputs.some((input) => combiner.faultOf(input)))
    return "Remove the files that cannot be used. If a patch expects another value, say who wins.";
  if (mods.length === 0) return "Now add the mods.";
  if (combiner.hasLoneMod) return "Add another mod.";
  if (!merged) return "These cannot be combined.";
  const open = choices.filter((choice) => choice === null).length;
  if (open > 0) return `${count(open, "conflict")} to settle.`;
  if (!combiner.isReady) return "The result has errors.";
  const size = merged.zip ? ` The zip is ${fileSize(merged.zip.size)}.` : "";
  return (choices.length > 0 ? "Every conflict is settled." : "No conflicts.") + size;
}

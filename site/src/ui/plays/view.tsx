import { signal, useSignal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { useRef } from "preact/hooks";
import { count, sentence } from "../../base/wording.ts";
import type { Cause, Dial, Plays, Result, Situation } from "../../platform/core/types.ts";
import { FilterBox } from "../filter-box.tsx";
import { classes } from "../rendering.ts";
import { useAnswer } from "../use-answer.ts";
import { Causes } from "./causes.tsx";
import { Settings } from "./settings.ts";

const ANY = "any";
const OTHER = "(another)";

interface Props {
  /** Each has its own settings. */
  subject: object;
  /** It asks again when this changes, after `pause` milliseconds. */
  version: unknown;
  pause?: number;
  ask(situation: Situation): Promise<Result<Plays>>;
  /** Shows a line of the user's text, counted from 1. */
  goTo(line: number): void;
}

const areDialsOpen = signal(false);
const bySubject = new WeakMap<object, Settings>();

/** What one user plays. It needs nothing of the page around it, and so also serves embeds. */
export function PlaysView({ subject, version, pause, ask, goTo }: Props): VNode {
  const settings = bySubject.get(subject) ?? new Settings();
  bySubject.set(subject, settings);
  const filter = useSignal("");
  const sound = useRef<Plays | undefined>(undefined);
  const { value: result } = useAnswer(
    async () => {
      const first = await ask(settings.situation());
      // What the text no longer mentions has no control by which to unset it.
      return first.ok && settings.keepOnly(first.value) ? ask(settings.situation()) : first;
    },
    [version, settings.changes.read()],
    pause,
  );
  if (result?.ok) sound.current = result.value;
  const answer = sound.current;
  const words = filter.value.trim().toLowerCase();
  const causes = answer?.causes.filter((cause) => mentions(cause, words)) ?? [];
  return (
    <div class={classes("plays", result?.ok === false && "stale")}>
      {!!answer?.dials.length && <Dials dials={answer.dials} settings={settings} />}
      <FilterBox
        label="Filter what plays"
        placeholder="Filter by key, action or asset"
        value={filter.value}
        onChange={(typed) => {
          filter.value = typed;
        }}
      />
      <p class="plays-status" role="status">
        {result && statusOf(result, !!answer, words ? causes.length : undefined)}
      </p>
      <Causes causes={causes} settings={settings} goTo={goTo} />
    </div>
  );
}

function statusOf(result: Result<Plays>, hasEarlier: boolean, found: number | undefined): string {
  if (!result.ok && result.error.kind !== "has-errors") return sentence(result.error.message);
  if (!result.ok)
    return hasEarlier
      ? "The text has errors. This is what it played before them."
      : "Mend the errors in the text to see what it plays.";
  const { refusals, warnings, complete, causes } = result.value;
  const notes = [...refusals, ...warnings].map(sentence);
  if (!complete) notes.push("Its jumps make more paths than can be listed.");
  if (causes.length === 0) notes.push("This user plays nothing.");
  else if (found !== undefined) notes.push(`${count(found, "result")}.`);
  return notes.join(" ");
}

function mentions(cause: Cause, words: string): boolean {
  const has = (text = ""): boolean => text.toLowerCase().includes(words);
  return has(cause.title) || cause.steps.some((step) => has(step.key) || has(step.asset));
}

/** A control for each property and slot that the user depends on. */
function Dials({ dials, settings }: { dials: Dial[]; settings: Settings }): VNode {
  settings.changes.read();
  function reset(): void {
    for (const set of [settings.now, settings.before, settings.loops]) set.clear();
    settings.changes.raise();
  }
  function control(
    { property, kind, values: known }: Dial,
    label: string,
    values: Map<string, string>,
  ): VNode {
    function store(value: string | undefined): void {
      if (value === undefined) values.delete(property);
      else values.set(property, value);
      settings.changes.raise();
    }
    if (kind === "float" || kind === "int") {
      const [least, greatest] = [known[0], known.at(-1)];
      return (
        <input
          type="number"
          step={kind === "int" ? 1 : "any"}
          aria-label={label}
          placeholder={ANY}
          value={values.get(property) ?? ""}
          title={
            least &&
            `What plays changes ${least === greatest ? "at" : `from ${least} to`} ${greatest}`
          }
          onInput={(event) => store(event.currentTarget.value || undefined)}
        />
      );
    }
    const choices = kind === "bool" ? ["true", "false"] : [...known, OTHER];
    return (
      <select
        aria-label={label}
        onChange={(event) => store(choices[event.currentTarget.selectedIndex - 1])}
      >
        <option selected={!values.has(property)}>{ANY}</option>
        {choices.map((name) => (
          <option selected={name === values.get(property)}>{name}</option>
        ))}
      </select>
    );
  }
  return (
    <details
      class="plays-settings"
      open={areDialsOpen.value}
      onToggle={(event) => {
        areDialsOpen.value = event.currentTarget.open;
      }}
    >
      <summary>
        Set properties and actions ({settings.now.size} of {dials.length})
      </summary>
      <div class="plays-dials">
        <button type="button" class="link" onClick={reset}>
          Unset all
        </button>
        <span class="caption">Now</span>
        <span class="caption" title="What it was a moment ago, for triggers">
          Before
        </span>
        {dials.map((dial) => (
          <Fragment key={dial.property}>
            <span class="label" title={dial.property}>
              {dial.name}
            </span>
            {control(dial, dial.property, settings.now)}
            {control(dial, `${dial.property} before`, settings.before)}
          </Fragment>
        ))}
      </div>
    </details>
  );
}

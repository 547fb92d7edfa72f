import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { count, number, sentence } from "../../base/wording.ts";
import type { Conflict } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { FilterBox } from "../../ui/filter-box.tsx";
import { Breakable } from "../../ui/marks.tsx";
import { absence } from "../../ui/side-by-side.tsx";
import type { Combiner } from "./combiner.ts";
import type { Merged } from "./inputs.ts";
import { Paged } from "./paged.tsx";

const MOST_CHANGES = 4;
const MOST_LINES = 10;

type Numbered = [index: number, conflict: Conflict];

/** The conflicts of Combine mods, file by file, each with a button for each side. */
export function Conflicts({ combiner, merged }: { combiner: Combiner; merged: Merged }): VNode {
  const { conflicts, changes, parties } = merged;
  const { choices } = combiner;
  const filter = useSignal("");
  // The choices at the time, so that a conflict does not vanish under the pointer.
  const openAt = useSignal<typeof choices | undefined>(undefined);
  const wanted = filter.value.trim().toLowerCase();
  const names = parties.map((_, party) => combiner.nameOfParty(party));
  const matches = useMemo(
    () =>
      [...conflicts.entries()].filter(
        ([index, { file, path, sides }]) =>
          (openAt.value?.[index] ?? null) === null &&
          [file, path, ...sides.flatMap(({ mods }) => mods.map((mod) => names[mod]))]
            .join("\n")
            .toLowerCase()
            .includes(wanted),
      ),
    [conflicts, wanted, openAt.value],
  );
  const involved = useMemo(
    () => new Set(matches.flatMap(([, { sides }]) => sides.flatMap(({ mods }) => mods))),
    [matches],
  );

  function prefer(party: number): void {
    const sides = matches.map(([index, { sides }]): [number, number] => [
      index,
      sides.findIndex(({ mods }) => mods.includes(party)),
    ]);
    combiner.choose(sides.filter(([, side]) => side >= 0));
  }

  function conflict(
    [index, { file, path, reason, sides }]: Numbered,
    at: number,
    page: Numbered[],
  ) {
    const first = changes[sides[0]?.changes[0] ?? -1];
    const was = first?.kind === "set" && first.path === path && !first.before.includes("\n");
    return (
      <li key={index}>
        {file && file !== page[at - 1]?.[1].file && (
          <h4>
            <Breakable path={file.replaceAll("//", " › ")} />
          </h4>
        )}
        <p>
          <code>{path ? <Breakable path={path} /> : "The whole file"}</code>{" "}
          <span class="muted">
            {sentence(reason)}
            {was && path && ` In the game: ${first.before || absence(first, "before")}`}
          </span>
        </p>
        <div class="choice-row" role="group" aria-label={path || file}>
          {sides.map((side, which) => {
            // Mods that agree each have the same change.
            const own = side.changes.flatMap((one) => changes[one] ?? []);
            const texts = [...new Set(own.map((one) => describe(path, one)))];
            return (
              <button
                type="button"
                class="card side-choice"
                aria-pressed={choices[index] === which}
                onClick={() => combiner.choose([[index, which]])}
              >
                <strong>{side.mods.map((mod) => names[mod]).join(", ")}</strong>
                {texts.slice(0, MOST_CHANGES).map((text) => (
                  <code>{text}</code>
                ))}
                {texts.length > MOST_CHANGES && (
                  <span class="muted">and {number(texts.length - MOST_CHANGES)} more</span>
                )}
              </button>
            );
          })}
        </div>
      </li>
    );
  }

  return (
    <section class="fields" aria-label="Conflicts">
      <div class="heading-bar conflict-bar">
        <h3>{count(conflicts.length, "conflict")}: choose what to keep</h3>
        <label class="mod-rule">
          <input
            type="checkbox"
            checked={!!openAt.value}
            onChange={() => {
              openAt.value = openAt.value ? undefined : choices;
            }}
          />
          Hide those settled so far
        </label>
        <FilterBox
          label="Filter conflicts"
          placeholder="Filter by file, path or mod"
          value={filter.value}
          onChange={(typed) => {
            filter.value = typed;
          }}
        />
      </div>
      <div class="offers">
        <span class="muted">
          {matches.length === 0
            ? "No conflict matches."
            : matches.length < conflicts.length
              ? `For the ${number(matches.length)} listed:`
              : "For all:"}
        </span>
        {names.map(
          (name, party) =>
            involved.has(party) && (
              <Button look="small" onClick={() => prefer(party)}>
                Prefer {name}
              </Button>
            ),
        )}
      </div>
      <Paged
        key={`${wanted} ${!!openAt.value}`}
        noun="conflicts"
        items={matches}
        show={(page) => <ul class="conflicts">{page.map(conflict)}</ul>}
      />
    </section>
  );
}

function describe(conflictPath: string, change: Merged["changes"][number]): string {
  if (change.kind === "remove")
    return `Removes ${change.path === conflictPath ? "it" : change.path}`;
  if (!change.path && !change.after) return "Its version of the file";
  const lines = (change.after || absence(change, "after")).trimEnd().split("\n", MOST_LINES + 1);
  const value = [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].join(
    "\n",
  );
  if (change.kind === "add")
    return `Adds ${change.path === conflictPath ? "it" : change.path}\n${value}`;
  if (change.kind === "move") return `Moves ${change.path}: ${value}`;
  if (change.kind === "rename") return `Renames ${change.before} to ${value}`;
  if (change.path === conflictPath) return value;
  const inside =
    change.path.startsWith(`${conflictPath}:`) || change.path.startsWith(`${conflictPath}/`);
  return `Sets ${inside ? change.path.slice(conflictPath.length + 1) : change.path} to ${value}`;
}

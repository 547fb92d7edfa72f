import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { count, number, sentence } from "../../base/wording.ts";
import type { Change, Combination, Conflict } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Breakable } from "../../ui/marks.tsx";
import { absence } from "../../ui/side-by-side.tsx";
import type { Combiner } from "./combiner.ts";

/** Two mods that each set a whole game's volumes have thousands. */
const LISTED_AT_ONCE = 50;
const MOST_CHANGES = 4;
const MOST_LINES = 10;

/** The conflicts of Combine mods, each with a button for each side. */
export function Conflicts({
  combiner,
  combination: { conflicts, changes },
}: {
  combiner: Combiner;
  combination: Combination;
}): VNode {
  const limit = useSignal(LISTED_AT_ONCE);
  combiner.changes.read();

  function conflict({ path, reason, sides }: Conflict, index: number): VNode {
    const first = changes[sides[0]?.changes[0] ?? -1];
    const was = first?.kind === "set" && first.path === path && !first.before.includes("\n");
    return (
      <li>
        <p>
          <code>
            <Breakable path={path} />
          </code>
        </p>
        <p class="muted">
          {sentence(reason)}
          {was && ` In the original: ${first.before || absence(first, "before")}`}
        </p>
        <div class="choice-row" role="group" aria-label={path}>
          {sides.map((side, at) => {
            // Mods that agree each have the same change.
            const texts = [
              ...new Set(
                side.changes.flatMap((one) => changes[one] ?? []).map((one) => describe(path, one)),
              ),
            ];
            return (
              <button
                type="button"
                class="card side-choice"
                aria-pressed={combiner.choices[index] === at}
                onClick={() => combiner.choose(index, at)}
              >
                <strong>{side.mods.map((mod) => combiner.nameOf(mod)).join(", ")}</strong>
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
      <div class="heading-bar">
        <h3>{count(conflicts.length, "conflict")}: choose what to keep</h3>
        <Button look="small" onClick={() => combiner.prefer("first")}>
          Prefer the first mod
        </Button>
        <Button look="small" onClick={() => combiner.prefer("last")}>
          Prefer the last mod
        </Button>
      </div>
      <ul class="conflicts">{conflicts.slice(0, limit.value).map(conflict)}</ul>
      {conflicts.length > limit.value && (
        <Button
          look="small"
          onClick={() => {
            limit.value += LISTED_AT_ONCE;
          }}
        >
          Show more conflicts
        </Button>
      )}
    </section>
  );
}

function describe(conflictPath: string, change: Change): string {
  if (change.kind === "remove")
    return `Removes ${change.path === conflictPath ? "it" : change.path}`;
  const lines = (change.after || absence(change, "after")).trimEnd().split("\n");
  const value = [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].join(
    "\n",
  );
  if (change.kind === "add") return `Adds ${change.path}\n${value}`;
  if (change.kind === "move") return `Moves ${change.path}: ${value}`;
  if (change.kind === "rename") return `Renames ${change.before} to ${value}`;
  if (change.path === conflictPath) return value;
  const inside =
    change.path.startsWith(`${conflictPath}:`) || change.path.startsWith(`${conflictPath}/`);
  return `Sets ${inside ? change.path.slice(conflictPath.length + 1) : change.path} to ${value}`;
}

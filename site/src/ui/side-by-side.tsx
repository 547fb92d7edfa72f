import type { VNode } from "preact";
import type { Change } from "../platform/core/types.ts";

export type Headings = readonly [before: string, after: string];

/** What stands for a side of a change that has no text. */
export function absence({ kind }: Pick<Change, "kind">, side: "before" | "after"): string {
  if (kind === "set") return "not set";
  return kind === "remove" && side === "after" ? "removed" : "not there";
}

/** A change's two texts, with the lines between their common start and end marked. */
export function SideBySide({ change, headings }: { change: Change; headings: Headings }): VNode {
  const before = linesOf(change.before);
  const after = linesOf(change.after);
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;

  function column(side: "before" | "after", heading: string, lines: string[]): VNode {
    const part = (from: number, to?: number): string => lines.slice(from, to).join("");
    const differing = part(start, lines.length - end);
    return (
      <div class={`side ${side}`} role="group" aria-label={heading}>
        <div class="caption label" title={heading}>
          {heading}
        </div>
        {lines.length === 0 ? (
          <p class="absent muted">{absence(change, side)}</p>
        ) : (
          <pre tabIndex={0}>
            {part(0, start)}
            {differing && <mark>{differing}</mark>}
            {part(lines.length - end)}
          </pre>
        )}
      </div>
    );
  }

  return (
    <div class="side-by-side">
      {column("before", headings[0], before)}
      {column("after", headings[1], after)}
    </div>
  );
}

function linesOf(text: string): string[] {
  return text === ""
    ? []
    : text
        .trimEnd()
        .split("\n")
        .map((line) => `${line}\n`);
}

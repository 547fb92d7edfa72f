import { presentableDiff } from "@codemirror/merge";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Change } from "../platform/core/types.ts";

export type Headings = readonly [before: string, after: string];

/** What stands for a side of a change that has no text. */
export function absence({ kind }: Pick<Change, "kind">, side: "before" | "after"): string {
  if (kind === "set") return "not set";
  return kind === "remove" && side === "after" ? "removed" : "not there";
}

/** Beyond these, what is left is marked as one stretch. */
const DIFF_LIMITS = { scanLimit: 2000, timeout: 20 };
/** Laying out more would hold the page still. */
const MOST_SHOWN = 30_000;

/** A change's two texts, with the words that differ marked. */
export function SideBySide({ change, headings }: { change: Change; headings: Headings }): VNode {
  const [before, after] = useMemo(() => excerpts(change), [change]);
  const stretches = useMemo(() => presentableDiff(before, after, DIFF_LIMITS), [before, after]);

  function column(side: "before" | "after", heading: string, text: string): VNode {
    let done = 0;
    const marked = stretches.flatMap(({ fromA, toA, fromB, toB }) => {
      const [from, to] = side === "before" ? [fromA, toA] : [fromB, toB];
      const same = text.slice(done, from);
      done = to;
      return [same, to > from && <mark>{text.slice(from, to)}</mark>];
    });
    return (
      <div class={`side ${side}`} role="group" aria-label={heading}>
        <div class="caption label" title={heading}>
          {heading}
        </div>
        {text === "" ? (
          <p class="absent muted">{absence(change, side)}</p>
        ) : (
          <pre tabIndex={0}>
            {marked}
            {text.slice(done)}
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

/** Of a very long value, the part in which the two begin to differ. */
function excerpts({ before, after }: Change): [string, string] {
  let same = 0;
  if (Math.max(before.length, after.length) > MOST_SHOWN)
    while (same < before.length && before[same] === after[same]) same += 1;
  const start = before.slice(0, same).lastIndexOf("\n") + 1;
  const excerpt = (text: string): string =>
    (start > 0 ? "…\n" : "") +
    text.slice(start, start + MOST_SHOWN).trimEnd() +
    (text.length > start + MOST_SHOWN ? "\n…" : "");
  return [excerpt(before), excerpt(after)];
}

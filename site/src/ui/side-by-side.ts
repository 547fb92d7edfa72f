import type { Change } from "../core/types.ts";
import { h } from "./dom.ts";

export type Headings = readonly [before: string, after: string];

/** What stands for a side of a change that has no text. */
export function absence({ kind }: Change, side: "before" | "after"): string {
  if (kind === "set") return "not set";
  return kind === "remove" && side === "after" ? "removed" : "not there";
}

/** A change's two texts, with the lines between their common start and end marked. */
export function sideBySide(change: Change, headings: Headings): HTMLElement {
  const before = linesOf(change.before);
  const after = linesOf(change.after);
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start += 1;
  let end = 0;
  while (end < shorter - start && before.at(-1 - end) === after.at(-1 - end)) end += 1;

  function column(side: "before" | "after", heading: string, lines: string[]): HTMLElement {
    const part = (from: number, to?: number): string => lines.slice(from, to).join("");
    const differing = part(start, lines.length - end);
    return h(
      "div",
      { class: `side ${side}`, role: "group", "aria-label": heading },
      h("div", { class: "caption label", title: heading }, heading),
      lines.length === 0
        ? h("p", { class: "absent muted" }, absence(change, side))
        : h(
            "pre",
            { tabindex: 0 },
            part(0, start),
            differing !== "" && h("mark", {}, differing),
            part(lines.length - end),
          ),
    );
  }

  return h(
    "div",
    { class: "side-by-side" },
    column("before", headings[0], before),
    column("after", headings[1], after),
  );
}

function linesOf(text: string): string[] {
  if (text === "") return [];
  return text
    .trimEnd()
    .split("\n")
    .map((line) => `${line}\n`);
}

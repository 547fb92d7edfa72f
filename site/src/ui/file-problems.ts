import type { FileProblem } from "../core/types.ts";
import { h } from "./dom.ts";
import { icon } from "./icons.ts";
import { number, sentence } from "./wording.ts";

const MOST_LISTED = 50;

/** Problems in a file's own bytes or lines, which have no page to link to. */
export function fileProblemList(problems: FileProblem[], most = MOST_LISTED): HTMLElement {
  const more = problems.length - most;
  return h(
    "ul",
    { class: "file-problems" },
    ...problems.slice(0, most).map(item),
    more > 0 && h("li", { class: "muted" }, `and ${number(more)} more`),
  );
}

/** All of them, in a box that scrolls: for what someone must be able to read before going on. */
export function fileProblemBox(label: string, problems: FileProblem[]): HTMLElement {
  const attributes = { class: "scroll-box", role: "group", "aria-label": label, tabindex: 0 };
  return h("div", attributes, fileProblemList(problems, problems.length));
}

function item(problem: FileProblem): HTMLElement {
  const where = place(problem);
  return h(
    "li",
    {},
    icon(problem.severity),
    h(
      "div",
      {},
      h("p", {}, sentence(problem.message)),
      where && h("p", { class: "muted" }, where),
      problem.excerpt && h("pre", { tabindex: 0 }, problem.excerpt),
    ),
  );
}

function place({ line, column, offset }: FileProblem): string | undefined {
  if (line !== undefined) return `Line ${line}${column === undefined ? "" : `, column ${column}`}`;
  return offset === undefined ? undefined : `At byte 0x${offset.toString(16)}`;
}

import { applyFix } from "../assist/text-commands.ts";
import type { Fix, FixableProblem } from "../core/services/assist.ts";
import type { Problem } from "../core/types.ts";
import { goToProblem } from "../flows/go-to-problem.ts";
import type { ProblemList } from "../model/problem-list.ts";
import type { Session } from "../model/session.ts";
import type { Panel } from "./bottom-panels.ts";
import { button, h, renderer } from "./dom.ts";
import { icon } from "./icons.ts";
import { count, number, sentence } from "./wording.ts";

/** One slip in ParamDefines can put an error in every user. */
const MOST_LISTED = 200;

interface Row extends FixableProblem {
  title: string;
}

export interface ProblemSource {
  /** The same object for as long as nothing has changed. */
  problems(): ProblemList | undefined;
  title(page: number): string;
  go(problem: Problem): unknown;
  fix?(problem: Problem, fix: Fix): unknown;
}

export function createProblemsPanel(session: Session): Panel {
  const panel = createProblemListPanel({
    problems: () => session.active?.problems,
    title: (page) => session.active?.pages.get(page).title ?? "",
    go: (problem) => session.active && goToProblem(session, session.active, problem),
    fix: ({ page }, fix) => session.active && applyFix(session, session.active, page, fix),
  });
  const originals = h("input", { type: "checkbox" });
  originals.addEventListener("change", () =>
    session.active?.showOriginalProblems(originals.checked),
  );
  const option = h(
    "label",
    { class: "panel-option muted" },
    originals,
    "Also show the opened file’s own oddities",
  );
  return {
    ...panel,
    element: h("div", {}, panel.element, option),
    render() {
      panel.render();
      originals.checked = session.active?.showsOriginalProblems === true;
      // A text has no binary behind it whose oddities could be left out.
      option.hidden = session.active?.info.source === "text" && !session.active.source.base;
    },
  };
}

export function createProblemListPanel(source: ProblemSource): Panel {
  const list = h("ul", { class: "problem-list" });
  const tally = h("span", { role: "status" });
  const renderRows = renderer<{ rows: Row[]; more: number }>(list, ({ rows, more }) => [
    ...rows.map(buildRow),
    more > 0 && h("li", { class: "hint muted" }, `and ${number(more)} more`),
  ]);
  let shown: ProblemList | undefined;

  function buildRow(row: Row, index: number): HTMLElement {
    const link = button(
      { class: "problem", "data-key": `problem-${index}` },
      () => source.go(row),
      icon(row.severity),
      h("span", { class: "unseen" }, `${row.severity}: `),
      h("span", { class: "message" }, sentence(row.message)),
      h("span", { class: "place" }, `${row.title}, line ${row.line}`),
    );
    const fixes = (row.fixes ?? []).map((fix) =>
      button(
        { class: "button small" },
        () => source.fix?.(row, fix),
        h("span", { class: "label" }, fix.title),
      ),
    );
    return h("li", {}, link, ...fixes);
  }

  return {
    title: "Problems",
    tally,
    element: list,
    render() {
      const problems = source.problems();
      if (!problems || problems === shown) return;
      shown = problems;
      const all = [...shown.errors, ...shown.warnings, ...shown.hints];
      const rows = all
        .slice(0, MOST_LISTED)
        .map((problem) => ({ ...problem, title: source.title(problem.page) }));
      renderRows({ rows, more: all.length - rows.length });
      tally.className = shown.errors.length > 0 ? "label has-errors" : "label muted";
      if (tally.textContent !== describe(shown)) tally.textContent = describe(shown);
    },
  };
}

function describe({ errors, warnings, hints }: ProblemList): string {
  const parts = [
    errors.length > 0 && count(errors.length, "error"),
    warnings.length > 0 && count(warnings.length, "warning"),
    hints.length > 0 && count(hints.length, "hint"),
  ];
  return parts.filter(Boolean).join(", ") || "None";
}

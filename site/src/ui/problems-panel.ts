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

interface Row extends Problem {
  title: string;
}

export function createProblemsPanel(session: Session): Panel {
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
      () => session.active && goToProblem(session, session.active, row),
      icon(row.severity),
      h("span", { class: "unseen" }, `${row.severity}: `),
      h("span", { class: "message" }, sentence(row.message)),
      h("span", { class: "place" }, `${row.title}, line ${row.line}`),
    );
    return h("li", {}, link);
  }

  return {
    title: "Problems",
    tally,
    element: list,
    render() {
      const file = session.active;
      if (!file || file.problems === shown) return;
      shown = file.problems;
      const all = [...shown.errors, ...shown.warnings];
      const rows = all
        .slice(0, MOST_LISTED)
        .map((problem) => ({ ...problem, title: file.pages.get(problem.page).title }));
      renderRows({ rows, more: all.length - rows.length });
      tally.className = shown.errors.length > 0 ? "has-errors" : "muted";
      if (tally.textContent !== describe(shown)) tally.textContent = describe(shown);
    },
  };
}

function describe({ errors, warnings }: ProblemList): string {
  const parts = [
    errors.length > 0 && count(errors.length, "error"),
    warnings.length > 0 && count(warnings.length, "warning"),
  ];
  return parts.filter(Boolean).join(", ") || "None";
}

import type { Problem } from "../core/types.ts";

/** The problems of a whole file at one moment. */
export class ProblemList {
  readonly errors: Problem[];
  readonly warnings: Problem[];
  readonly hints: Problem[];
  readonly #byPage = new Map<number, Problem[]>();

  constructor(problems: Problem[]) {
    this.errors = problems.filter((problem) => problem.severity === "error");
    this.warnings = problems.filter((problem) => problem.severity === "warning");
    this.hints = problems.filter((problem) => problem.severity === "hint");
    for (const problem of problems) {
      const ofPage = this.#byPage.get(problem.page);
      if (ofPage) ofPage.push(problem);
      else this.#byPage.set(problem.page, [problem]);
    }
  }

  of(page: number): Problem[] {
    return this.#byPage.get(page) ?? [];
  }

  errorCount(page: number): number {
    return this.of(page).filter((problem) => problem.severity === "error").length;
  }
}

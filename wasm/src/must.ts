import type { Failure, FileProblem, Result } from "./types.ts";

export class LinkwrightError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    const problems = failure.kind === "invalid" ? failure.problems : [];
    super(problems.map(describe).join("\n") || failure.message);
    this.name = "LinkwrightError";
    this.failure = failure;
  }
}

/** The value of a result, for a script that should stop at a failure. Throws LinkwrightError. */
export function must<T>(result: Result<T>): T {
  if (!result.ok) throw new LinkwrightError(result.error);
  return result.value;
}

function describe({ file, line, column, severity, message }: FileProblem): string {
  return `${file}${line === undefined ? "" : `:${line}:${column}`}: ${severity}: ${message}`;
}

import type { Failure } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { showRefusal } from "../dialogs/refusal.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { goToProblem } from "./go-to-problem.ts";

/** Says why a command failed. If it is for the file's own errors, leads to the first. */
export async function refuse(
  session: Session,
  file: OpenFile,
  failure: Failure,
  wording: { title: string; doing: string },
): Promise<void> {
  const [first] = file.problems.errors;
  if (failure.kind !== "has-errors" || !first) await showFailure(wording.title, failure);
  else if (await showRefusal(file, first, wording.doing)) await goToProblem(session, file, first);
}

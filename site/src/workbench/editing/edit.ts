import { sentence } from "../../base/wording.ts";
import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Call } from "../../platform/core/protocol.ts";
import type { Edited, Result } from "../../platform/core/types.ts";
import { toast, withProgress } from "../../ui/notices.tsx";

export type EditRequest = (call: Call, key: number) => Promise<Result<Edited>>;

/** What was done, or why nothing was. */
export type EditOutcome = { done: Edited } | { refusal: string };

/** Has the core work out an edit, and makes it as one step of undo. */
export async function tryEdit(file: Database, request: EditRequest): Promise<EditOutcome> {
  const result = await file.edit(request);
  if (result === "stale") {
    return { refusal: `${file.name} was edited meanwhile, so nothing was changed. Try again.` };
  }
  return result.ok ? { done: result.value } : { refusal: sentence(result.error.message) };
}

/** Says what an edit did, and goes to its place. */
export async function showEdit(session: Session, file: Database, edited: Edited): Promise<void> {
  const { summary, reveal } = edited;
  if (summary !== "") toast(sentence(summary));
  if (reveal) await session.goTo(file, reveal.page, reveal);
}

/** Says whether the edit was made. */
export async function runEdit(
  session: Session,
  file: Database,
  request: EditRequest,
): Promise<boolean> {
  const outcome = await withProgress(`Changing ${file.name}`, tryEdit(file, request));
  if ("done" in outcome) await showEdit(session, file, outcome.done);
  else toast(outcome.refusal, { tone: "warning" });
  return "done" in outcome;
}

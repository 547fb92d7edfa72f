import type { Call } from "../core/protocol.ts";
import type { Edited } from "../core/services/assist.ts";
import type { Result } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { sentence } from "../ui/wording.ts";

export type EditRequest = (call: Call, key: number) => Promise<Result<Edited>>;

/** What was done, or why nothing was. */
export type Outcome = { done: Edited } | { refusal: string };

/** Has the core work out an edit, and makes it as one step of undo. */
export async function tryEdit(file: OpenFile, request: EditRequest): Promise<Outcome> {
  const result = await file.edit(request);
  if (result === "stale") {
    return { refusal: `${file.name} was edited meanwhile, so nothing was changed. Try again.` };
  }
  return result.ok ? { done: result.value } : { refusal: sentence(result.error.message) };
}

/** Says what an edit did, and goes to its place. */
export async function showEdit(session: Session, file: OpenFile, edited: Edited): Promise<void> {
  const { summary, reveal } = edited;
  if (summary !== "") toast(sentence(summary));
  if (reveal) await session.navigation.goTo(file, reveal.page, reveal);
}

/** Says whether the edit was made. */
export async function runEdit(
  session: Session,
  file: OpenFile,
  request: EditRequest,
): Promise<boolean> {
  const outcome = await withProgress(`Changing ${file.name}`, tryEdit(file, request));
  if ("done" in outcome) await showEdit(session, file, outcome.done);
  else toast(outcome.refusal, { tone: "warning" });
  return "done" in outcome;
}

import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Proposal } from "../../platform/core/types.ts";
import { toast, withProgress } from "../../ui/notices.tsx";

/** Makes a proposal's edits as one step of undo, and says whether it still could. */
export async function applyProposal(
  session: Session,
  file: Database,
  { edits }: Proposal,
  { revision, reveal }: { revision: number; reveal: boolean },
): Promise<boolean> {
  const applied = await withProgress(`Changing ${file.name}`, file.apply(edits, revision));
  if (applied === "stale") {
    noteStale(file.name);
    return false;
  }
  if (reveal) session.reveal(applied.place ?? { entry: file.entry });
  return true;
}

export function noteStale(name: string): void {
  toast(`${name} was edited meanwhile, so nothing was changed. Try again.`, {
    tone: "warning",
  });
}

import type { Proposal } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";

/** Makes a proposal's edits as one step of undo, and says whether it still could. */
export async function applyProposal(
  session: Session,
  file: OpenFile,
  { edits }: Proposal,
  { revision, reveal }: { revision: number; reveal: boolean },
): Promise<boolean> {
  const applied = await withProgress(`Changing ${file.name}`, file.apply(edits, revision));
  if (applied === "stale") {
    noteStale(file);
    return false;
  }
  if (reveal) {
    session.activate(file);
    if (applied.place) await session.show(file, applied.place.page, applied.place.selection);
  }
  return true;
}

export function noteStale(file: OpenFile): void {
  toast(`${file.name} was edited meanwhile, so nothing was changed. Try again.`, {
    tone: "warning",
  });
}

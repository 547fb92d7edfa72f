import type { Comparison } from "../../model/comparison.ts";
import type { Session } from "../../model/session.ts";
import type { Change } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { applyProposal, noteStale } from "../../workbench/editing/apply-proposal.ts";
import { previewProposal } from "../../workbench/editing/dialogs.tsx";

const underWay = new WeakSet<Comparison>();

/** Undoes one change, or takes over the other file's side of it. Asks if that does any more. */
export async function revert(
  session: Session,
  comparison: Comparison,
  change: Change,
): Promise<void> {
  if (underWay.has(comparison)) return;
  underWay.add(comparison);
  try {
    await proposeAndApply(session, comparison, change);
    await comparison.refresh();
  } finally {
    underWay.delete(comparison);
  }
}

async function proposeAndApply(
  session: Session,
  comparison: Comparison,
  change: Change,
): Promise<void> {
  const { file, other } = comparison;
  const action = other ? "Take over" : "Revert";
  const answer = await withProgress(`Changing ${file.name}`, comparison.proposeRevert(change));
  if (!answer) return noteStale(file.name);
  const { result, revision } = answer;
  if (!result.ok) return showFailure(`Cannot ${action.toLowerCase()} ${change.path}`, result.error);

  const proposal = result.value;
  if (proposal.changes.length > 1 || proposal.warnings.length > 0) {
    if (!(await previewProposal(`${action} ${change.path}?`, proposal, { action }))) return;
  }
  await applyProposal(session, file, proposal, { revision, reveal: false });
}

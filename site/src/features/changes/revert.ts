import { baselineOf, membersIn } from "../../model/baseline.ts";
import { type Comparison, changesOf, sameChange } from "../../model/comparison.ts";
import { isError } from "../../model/content.ts";
import type { Entry } from "../../model/entry.ts";
import type { Edit } from "../../model/history.ts";
import { type ModChange, modChangesOf } from "../../model/mod-changes.ts";
import type { Project } from "../../model/project.ts";
import { putInto, rewrite } from "../../model/rewrite.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import type { Change } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { applyProposal, noteStale } from "../../workbench/editing/apply-proposal.ts";
import { previewProposal } from "../../workbench/editing/dialogs.tsx";
import { attempt } from "../../workbench/opening/attempt.ts";
import { entryWithin, loadEntry } from "../../workbench/opening/load-entry.ts";

const underWay = new WeakSet<Comparison>();

/** Opens the packs on the way. */
export async function entryOf(
  { file, folder }: Project,
  place: string,
): Promise<Entry | undefined> {
  const steps = place ? place.split("//") : [];
  return entryWithin(file ?? (await folder?.entry(steps.shift() ?? "")), steps);
}

/** Makes a file or a member the game's again. One that the game lacks goes. */
export async function revertPlace(project: Project, place: string): Promise<void> {
  const inPack = place.lastIndexOf("//");
  const isMember = inPack >= 0 || (!!project.file && place !== "");
  const entry = await entryOf(project, isMember ? place.slice(0, Math.max(inPack, 0)) : place);
  if (!entry) return;
  const baseline = await baselineOf(entry);
  const pack = isMember ? await loadEntry(entry) : undefined;
  const name = place.slice(inPack < 0 ? 0 : inPack + 2);
  if (pack?.kind === "pack") {
    const bytes = (await membersIn(entry, baseline))?.get(name)?.();
    await commit(entry, putInto(pack, name, bytes));
  } else if (!isMember) await commit(entry, rewrite(entry, baseline));
}

export async function revertChange(project: Project, change: ModChange): Promise<void> {
  if (!change.path) return revertPlace(project, change.file);
  const entry = await entryOf(project, change.file);
  const content = entry && (await loadEntry(entry));
  if (content?.kind === "database") await revert(project.session, changesOf(content), change);
  if (content?.kind === "text") await revertInText(content, change);
  await modChangesOf(project).refresh();
}

async function revertInText(document: TextDocument, change: Change): Promise<void> {
  const { entry, revision } = document;
  const { session } = entry.project;
  const { call } = session.core;
  const name = entry.builtName;
  if ((await document.check()).some(isError))
    return showFailure(`Cannot revert ${change.path}`, {
      message: `mend the errors in ${name} first`,
    });
  const [before, after] = [await baselineOf(entry), await entry.draft()];
  const listed = before && (await call("packs.changes", name, before, after));
  const index = listed?.ok ? listed.value.findIndex((one) => sameChange(one, change)) : -1;
  if (!before || index < 0 || revision !== document.revision) return noteStale(name);
  const bytes = await attempt(session, "build", name, () =>
    call("packs.withoutChange", name, before, after, index),
  );
  if (bytes) await commit(entry, rewrite(entry, bytes), revision === document.revision);
}

async function commit(entry: Entry, preparing: Promise<Edit[]>, isCurrent = true): Promise<void> {
  const { project, stamp, fileName } = entry;
  const edits = await withProgress(`Reverting ${fileName}`, preparing);
  if (!isCurrent || entry.stamp !== stamp) return noteStale(fileName);
  if (edits.length > 0)
    project.commit(edits, entry.content?.kind === "pack" ? project.inView : entry);
  await modChangesOf(project).refresh();
}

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

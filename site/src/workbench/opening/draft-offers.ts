import { sameBytes } from "../../base/bytes.ts";
import { keeper } from "../../model/drafts/keeper.ts";
import { describeDraft, leftDrafts } from "../../model/drafts/left-drafts.ts";
import type { Session } from "../../model/session.ts";
import type { NamedBytes } from "../../platform/core/types.ts";
import { heldDrafts } from "../../platform/storage/draft-locks.ts";
import { type Draft, readPieces } from "../../platform/storage/draft-store.ts";
import { confirm } from "../../ui/dialog.tsx";
import { namesFolder, restoreDraft } from "./restore.ts";

/** For a file that is about to be opened. Says whether it was restored instead. */
export async function offerEditsToFile(
  session: Session,
  { name, bytes }: NamedBytes,
): Promise<boolean> {
  await leftDrafts.refresh();
  for (const draft of leftDrafts.restorable.filter((one) => one.name === name)) {
    // A draft that cannot be read says so if it is restored.
    const pieces = await readPieces(draft).catch(() => new Map<string, unknown>());
    const isOfThisCopy = [...pieces.values()].some((piece) => isCopy(piece, bytes));
    const notes = isOfThisCopy
      ? []
      : ["They were made to a file of this name with other content, which Restore opens instead."];
    if (await askToRestore(draft, notes)) return restoreDraft(session, draft);
  }
  return false;
}

/** For a folder that has just been opened. */
export async function offerEditsToFolder(session: Session, name: string): Promise<void> {
  await leftDrafts.refresh();
  for (const draft of leftDrafts.restorable.filter((one) => namesFolder(one.name, name))) {
    if (await askToRestore(draft, [])) await restoreDraft(session, draft);
  }
}

function isCopy(piece: unknown, bytes: Uint8Array): boolean {
  const held = (piece as Partial<NamedBytes> | null | undefined)?.bytes ?? piece;
  return held instanceof Uint8Array && sameBytes(held, bytes);
}

function askToRestore(draft: Draft, notes: string[]): Promise<boolean> {
  return confirm({
    title: `${draft.name} has edits that you have not downloaded`,
    paragraphs: [
      `Edited: ${describeDraft(draft)}`,
      ...notes,
      "If you go on without them, they stay on offer under the list of files.",
    ],
    accept: "Restore the edits",
    decline: "Go on without them",
  });
}

export async function discardDraft(draft: Draft): Promise<void> {
  const sure = await confirm({
    title: `Discard your edits to ${draft.name}?`,
    paragraphs: ["They were never downloaded, and cannot be brought back afterwards."],
    accept: "Discard edits",
    decline: "Keep them",
    destructive: true,
  });
  if (sure && !(await heldDrafts())(draft.id)) await keeper.forget(draft.id);
}

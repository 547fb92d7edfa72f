import type { NamedBytes } from "../core/types.ts";
import { confirm } from "../dialogs/confirm.ts";
import { heldDrafts } from "./draft-locks.ts";
import { type Draft, readPieces } from "./draft-store.ts";
import { keeper } from "./keeper.ts";
import { describeDraft, leftDrafts } from "./left-drafts.ts";

/** Says whether every edit is back. The draft goes only once the file has one of its own. */
export async function restoreDraft(draft: Draft): Promise<boolean> {
  const restorer = keeper.restorers.get(draft.kind);
  if (!restorer) throw new Error(`this version cannot open the edits to ${draft.name}`);
  const restored = await restorer(await readPieces(draft));
  if (restored && (await keeper.flush())) await keeper.forget(draft.id);
  await leftDrafts.refresh();
  return restored;
}

/** For a file that is about to be opened. Says whether it was restored instead. */
export async function offerEditsToFile({ name, bytes }: NamedBytes): Promise<boolean> {
  await leftDrafts.refresh();
  for (const draft of leftDrafts.restorable.filter((one) => one.name === name)) {
    // A draft that cannot be read says so if it is restored.
    const pieces = await readPieces(draft).catch(() => new Map<string, unknown>());
    const isOfThisCopy = [...pieces.values()].some((piece) => holds(piece, bytes));
    const notes = isOfThisCopy
      ? []
      : ["They were made to a file of this name with other content, which Restore opens instead."];
    if (await askToRestore(draft, notes)) return restoreDraft(draft);
  }
  return false;
}

/** For a folder that has just been opened. A draft of several folders is named "MOD over GAME". */
export async function offerEditsToFolder(name: string): Promise<void> {
  await leftDrafts.refresh();
  const isOfFolder = (draft: Draft): boolean =>
    ` over ${draft.name} over `.includes(` over ${name} over `);
  for (const draft of leftDrafts.restorable.filter(isOfFolder)) {
    if (await askToRestore(draft, [])) await restoreDraft(draft);
  }
}

function holds(piece: unknown, bytes: Uint8Array): boolean {
  const held = (piece as Partial<NamedBytes> | null | undefined)?.bytes ?? piece;
  return held instanceof Uint8Array && indexedDB.cmp(held, bytes) === 0;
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

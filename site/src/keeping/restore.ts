import { confirm } from "../dialogs/confirm.ts";
import { heldDrafts } from "./draft-locks.ts";
import { type Draft, readPieces } from "./draft-store.ts";
import { keeper } from "./keeper.ts";

/** The draft goes only once the restored file has one of its own. */
export async function restoreDraft(draft: Draft): Promise<void> {
  const restorer = keeper.restorers.get(draft.kind);
  if (!restorer) throw new Error(`this version cannot open the edits to ${draft.name}`);
  const restored = await restorer(await readPieces(draft));
  if (restored && (await keeper.flush())) await keeper.forget(draft.id);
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

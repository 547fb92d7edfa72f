import type { Failure, FileKind, NamedBytes } from "../core/types.ts";
import type { Session } from "../model/session.ts";
import { addDictionary } from "./dictionaries.ts";
import { addNames } from "./names.ts";
import { finishOpening, tryToOpen } from "./open-database.ts";
import { identifyFiles } from "./read-file.ts";
import { useSizeTable } from "./size-table.ts";

/** Opens whatever was dropped or picked, in the order that needs the fewest questions. */
export async function openFiles(session: Session, files: File[]): Promise<void> {
  const inputs = await identifyFiles(session, files);
  const ofKind = (...kinds: FileKind[]): NamedBytes[] =>
    inputs.filter(({ kind }) => kinds.includes(kind)).map(({ file }) => file);
  const known = new Set(session.files);

  for (const file of ofKind("dictionary")) await addDictionary(session, file);
  for (const file of ofKind("sizes")) useSizeTable(session, file);
  await openDatabases(session, ofKind("database", "unknown"));
  // After the databases, so that a list is judged by those that came with it.
  for (const file of ofKind("names")) await addNames(session, file);

  const patches = ofKind("patch");
  const anyOpened = session.files.some((file) => !known.has(file));
  if (patches.length > 0 || anyOpened) await offerPatches(session, patches);
}

/** Previews the waiting patches that now have their database, and then the new ones. */
export async function offerPatches(session: Session, patches: NamedBytes[] = []): Promise<void> {
  if (patches.length + session.waitingPatches.length === 0) return;
  const { previewPatches } = await import("./apply-patch.ts");
  const supplied = await previewPatches(session, patches);
  if (supplied.length > 0) await openFiles(session, supplied);
}

async function openDatabases(session: Session, files: NamedBytes[]): Promise<void> {
  const texts: [NamedBytes, Failure][] = [];
  for (const file of files) {
    const opened = await tryToOpen(session, file);
    if (opened.ok) continue;
    const { kind } = opened.error;
    // A text waits for the binaries, one of which may be its base.
    if (kind === "needs-target" || kind === "needs-base") texts.push([file, opened.error]);
    else await finishOpening(session, file, opened.error);
  }
  for (const [file, failure] of texts) await finishOpening(session, file, failure);
}

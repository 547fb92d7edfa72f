import type { Failure, FileKind, NamedBytes } from "../core/types.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { addDictionary } from "./dictionaries.ts";
import { addNames } from "./names.ts";
import { finishOpening, tryToOpen } from "./open-database.ts";
import { readFile } from "./read-file.ts";

/** Opens whatever was dropped or picked, in the order that needs the fewest questions. */
export async function openFiles(session: Session, files: File[]): Promise<void> {
  const inputs: { file: NamedBytes; kind: FileKind }[] = [];
  for (const picked of files) {
    const file = await readFile(picked);
    if (!file) continue;
    const identifying = session.core.call("identify", file.bytes);
    inputs.push({ file, kind: await withProgress(`Reading ${file.name}`, identifying) });
  }
  const ofKind = (...kinds: FileKind[]): NamedBytes[] =>
    inputs.filter(({ kind }) => kinds.includes(kind)).map(({ file }) => file);

  for (const file of ofKind("dictionary")) await addDictionary(session, file);
  await openDatabases(session, ofKind("database", "unknown"));
  // Last, so that a list is judged by the databases that came with it.
  for (const file of ofKind("names")) await addNames(session, file);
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

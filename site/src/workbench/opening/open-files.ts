import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { FileKind, NamedBytes } from "../../platform/core/types.ts";
import { toast } from "../../ui/notices.tsx";
import { previewPatches } from "../editing/patches.ts";
import { addDictionary } from "./dictionaries.ts";
import { offerEditsToFile } from "./draft-offers.ts";
import { isZip } from "./layers.ts";
import { entryWithin, showEntry } from "./load-entry.ts";
import { addNames } from "./names.ts";
import { openFolder } from "./open-folder.ts";
import { openAlone } from "./projects.ts";
import { askForMember } from "./questions.tsx";
import { identifyFiles } from "./read-file.ts";
import { takeSchemas } from "./schema.ts";

/** Opens whatever was dropped or picked, in the order that needs the fewest questions. */
export async function openFiles(session: Session, given: File[]): Promise<void> {
  const inputs = await takeSchemas(
    session,
    await identifyFiles(
      session,
      given.filter((file) => !isZip(file)),
    ),
  );
  const ofKind = (...kinds: FileKind[]): NamedBytes[] =>
    inputs.filter(({ kind }) => kinds.includes(kind)).map(({ file }) => file);
  for (const file of ofKind("dictionary")) await addDictionary(session, file);
  for (const file of ofKind("sizes")) useSizeTable(session, file);
  for (const zip of given.filter(isZip)) await openFolder(session, zip);

  const binaries: NamedBytes[] = [];
  const texts: NamedBytes[] = [];
  const lists: NamedBytes[] = [];
  for (const file of ofKind("database", "unknown", "names")) {
    const survey = await session.core.call("packs.survey", file);
    const kind = survey.ok && survey.value.kind;
    if (kind === "other" && ofKind("names").includes(file)) lists.push(file);
    else (kind === "other" || kind === "yaml" || kind === "printed" ? texts : binaries).push(file);
  }
  // A text waits for the binaries, one of which may be its base, and a list is judged by both.
  for (const file of [...binaries, ...texts]) {
    if (await offerEditsToFile(session, file)) continue;
    const project = await openAlone(session, file);
    if (project?.file?.content?.kind === "pack") await offerDatabases(project.file, file);
  }
  for (const file of lists) await addNames(session, file);
  await offerPatches(session, ofKind("patch"));
}

/** Previews the waiting patches that now have their file, and then the new ones. */
export async function offerPatches(session: Session, patches: NamedBytes[] = []): Promise<void> {
  const supplied = await previewPatches(session, patches);
  if (supplied.length > 0) await openFiles(session, supplied);
}

export function useSizeTable(session: Session, table: NamedBytes): void {
  session.sizeTable.value = table;
  toast(`${table.name} is open. A mod that has no size table of its own gets this one, updated.`);
}

/** Whoever gives a pack with a database in it most likely wants that. */
async function offerDatabases(pack: Entry, file: NamedBytes): Promise<void> {
  const found = await pack.project.session.core.call("packs.databases", file);
  if (!found.ok) return;
  const [only, ...more] = found.value;
  const member =
    more.length > 0 ? await askForMember(file.name, found.value, { browsable: true }) : only;
  const entry = member === undefined ? undefined : await entryWithin(pack, member.split("//"));
  if (entry) await showEntry(entry);
}

import { zipSync } from "fflate";
import type { ModFile, Result, SizeTableUpdate } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { askForModLayout, type ModPart } from "../dialogs/mod.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { stem } from "../ui/wording.ts";
import { noteBinaryDownload } from "./comments.ts";
import { deliver } from "./deliver.ts";
import { addDictionary, obtainDictionary } from "./dictionaries.ts";
import { build } from "./download.ts";
import { identifyFiles } from "./read-file.ts";
import { refuse } from "./refuse.ts";

interface BuiltPart extends ModPart {
  file: OpenFile;
  markSaved(): void;
}

/** Zips `file`, the other edited files and the size table. Says whether there was a download. */
export async function downloadMod(session: Session, file: OpenFile): Promise<boolean> {
  const parts: BuiltPart[] = [];
  for (const included of [file, ...(await editedCompanions(session, file))]) {
    const part = await buildPart(session, included);
    if (!part) return false;
    parts.push(part);
  }
  const layout = await askForModLayout(parts, {
    tableName: () => session.sizeTable?.name,
    openTable: (files) => openTable(session, files),
    update: (files) => updateSizes(session, files),
  });
  if (!layout) return false;

  const entries = Object.fromEntries(layout.files.map(({ path, bytes }) => [path, bytes]));
  // Most of a mod is compressed already.
  deliver(`${stem(file.name)}-mod.zip`, zipSync(entries, { level: 1 }));
  for (const part of layout.parts) {
    part.markSaved();
    noteBinaryDownload(part.file);
  }
  return true;
}

// The result of Combine mods is not listed, and has nothing to do with the files that are.
async function editedCompanions(session: Session, file: OpenFile): Promise<OpenFile[]> {
  if (!session.files.includes(file)) return [];
  const edited = [];
  for (const other of session.files.filter((other) => other !== file)) {
    const changes = session.changesOf(other);
    await changes?.refresh();
    if (!changes?.result?.ok || changes.result.value.length > 0) edited.push(other);
  }
  return edited;
}

async function buildPart(session: Session, file: OpenFile): Promise<BuiltPart | undefined> {
  const [choice] = file.saveChoices;
  const built = choice && (await build(session, file, choice));
  if (!built) return undefined;
  const { result } = await file.ask((call, key) => call("measure", key));
  if (!result.ok) {
    const title = `Cannot build ${choice.name}`;
    await refuse(session, file, result.error, { title, doing: "downloading" });
    return undefined;
  }
  const { modPath, outgrown } = result.value;
  const bytes = new Uint8Array(await built.blob.arrayBuffer());
  return { file, name: file.name, path: modPath, bytes, outgrown, markSaved: built.markSaved };
}

async function openTable(session: Session, files: File[]): Promise<void> {
  for (const { file, kind } of await identifyFiles(session, files)) {
    if (kind === "sizes") session.sizeTable = file;
    else if (kind === "dictionary") await addDictionary(session, file);
    else
      await showFailure(`Cannot use ${file.name}`, { message: "It is not a resource size table." });
  }
}

async function updateSizes(
  session: Session,
  files: ModFile[],
): Promise<Result<SizeTableUpdate> | undefined> {
  const table = session.sizeTable;
  if (!table) return undefined;
  const updated = await session.core.call("updateSizes", table, files);
  if (updated.ok || updated.error.kind !== "needs-file") return updated;
  const obtained = await obtainDictionary(session, table.name, updated.error);
  return obtained ? updateSizes(session, files) : updated;
}

import { zipSync } from "fflate";
import type { ModFile, NamedBytes, Result, SizeTableUpdate } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { askForModLayout } from "../dialogs/mod.ts";
import { type BuiltFile, holders, type ModSource } from "../model/listed.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { toast } from "../ui/toasts.ts";
import { stem } from "../ui/wording.ts";
import { packLooseDatabases } from "./bootup-pack.ts";
import { noteBinaryDownload } from "./comments.ts";
import { deliver } from "./deliver.ts";
import { addDictionary, obtainDictionary } from "./dictionaries.ts";
import { build } from "./download.ts";
import { identifyFiles } from "./read-file.ts";
import { takeTyping } from "./take-typing.ts";

/** Zips `file`, the other edited files and the size table. Says whether there was a download. */
export async function downloadMod(session: Session, file: OpenFile): Promise<boolean> {
  const source = sourceOf(session, file);
  // The result of Combine mods is not listed, and has nothing to do with the files that are.
  if (!session.files.includes(file)) return zip(session, stem(file.name), source, []);
  return downloadModOf(session, stem(file.name), source);
}

/** Zips every file that has changed, and `first` even if it has not. */
export async function downloadModOf(
  session: Session,
  title: string,
  first?: ModSource,
): Promise<boolean> {
  if (!(await takeTyping(session))) return false;
  const others = new Set(session.others.flatMap((other) => other.modSources()));
  for (const file of session.files.filter((file) => !holders.has(file))) {
    const changes = session.changesOf(file);
    await changes?.refresh();
    const edited = !changes?.result?.ok || changes.result.value.length > 0;
    if (edited) others.add(sourceOf(session, file));
  }
  if (first) others.delete(first);
  return zip(session, title, first, [...others]);
}

async function zip(
  session: Session,
  title: string,
  first: ModSource | undefined,
  others: ModSource[],
): Promise<boolean> {
  const changed: BuiltFile[] = [];
  for (const source of first ? [first, ...others] : others) {
    const built = await source.build();
    if (!built) return false;
    if (built.changed || source === first) changed.push(built);
    else built.markSaved();
  }
  if (changed.length === 0) {
    toast("No file has changed yet, so there is nothing to put in a mod.");
    return false;
  }
  const packed = await packLooseDatabases(session, changed);
  if (!packed) return false;
  const parts = packed.map((file) => ({ ...file, path: file.modPath }));
  const ofFolder = session.sizeTable ? undefined : await tableOfFolder(session);
  const table = (): NamedBytes | undefined => session.sizeTable ?? ofFolder;
  const layout = await askForModLayout(parts, {
    tableName: () => table()?.name,
    openTable: (files) => openTable(session, files),
    update(files) {
      // Only the folder's own table is known to suffice for the folder's packs.
      const unknown = files.map(({ path, bytes }) => ({ path, bytes }));
      return updateSizes(session, table(), session.sizeTable ? unknown : files);
    },
  });
  if (!layout) return false;

  const entries = Object.fromEntries(layout.files.map(({ path, bytes }) => [path, bytes]));
  // Most of a mod is compressed already.
  deliver(`${title}-mod.zip`, zipSync(entries, { level: 1 }));
  for (const part of layout.parts) part.markSaved();
  return true;
}

const sources = new WeakMap<OpenFile, ModSource>();

function sourceOf(session: Session, file: OpenFile): ModSource {
  const source = holders.get(file)?.modSource ??
    sources.get(file) ?? { build: () => buildDatabase(session, file) };
  sources.set(file, source);
  return source;
}

async function buildDatabase(session: Session, file: OpenFile): Promise<BuiltFile | undefined> {
  const [choice] = file.saveChoices;
  const built = choice && (await build(session, file, choice));
  if (!built?.size) return undefined;
  const { modPath, outgrown } = built.size;
  const bytes = new Uint8Array(await built.blob.arrayBuffer());
  const markSaved = (): void => {
    built.markSaved();
    noteBinaryDownload(file);
  };
  return { name: file.name, bytes, modPath, changed: true, outgrown, markSaved };
}

// The dialog asks for a table if the folder's can no longer be read.
async function tableOfFolder(session: Session): Promise<NamedBytes | undefined> {
  const tables = session.others.map((other) => other.sizeTable().catch(() => undefined));
  return (await Promise.all(tables)).find((table) => table);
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
  table: NamedBytes | undefined,
  files: ModFile[],
): Promise<Result<SizeTableUpdate> | undefined> {
  if (!table) return undefined;
  const updated = await session.core.call("updateSizes", table, files);
  if (updated.ok || updated.error.kind !== "needs-file") return updated;
  const obtained = await obtainDictionary(session, table.name, updated.error);
  return obtained ? updateSizes(session, table, files) : updated;
}

// A mod as it stands, laid out as a folder for the core to build.

import { fileNameOf } from "../base/paths.ts";
import type { BuildOrder, Output } from "../platform/core/services/mods.ts";
import type {
  Assembly,
  FileProblem,
  FolderEdition,
  NamedBytes,
  Result,
} from "../platform/core/types.ts";
import {
  type FileSource,
  type FolderSource,
  folderOfFiles,
  nest,
  walk,
} from "../platform/files/folder-source.ts";
import { share, unshare } from "../platform/files/sharing.ts";
import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import { gameFilesOf, placeIn } from "./layer.ts";
import { followMain, type MainEdit, mainEditsOf } from "./options.ts";
import type { Project } from "./project.ts";
import type { Session } from "./session.ts";

/** An entry that has been built. */
export interface BuiltFile extends NamedBytes {
  /** Its path in the game or, for a file that was opened alone, in a mod. */
  path: string;
  entry?: Entry;
  markSaved(): void;
}

export interface Shipment {
  title: string;
  /** Shared paths. Without a game, the core is given an empty one of the mod's edition. */
  game: string[];
  files: Map<string, FileSource>;
  /** Nothing if only the files can tell. */
  edition?: FolderEdition;
}

export interface Gathered extends Required<Shipment> {
  mainEdits: Map<string, MainEdit>;
}

export interface Shipped extends Assembly {
  output: Output;
  edition: FolderEdition;
}

export function asFile(path: string, content: Uint8Array | Blob): FileSource {
  return async () => new File([content as BlobPart], fileNameOf(path));
}

/** A file of the mod that has been opened counts too: a save may have changed it on the disk. */
export function changedFiles(project: Project): Entry[] {
  return project.touched.filter(
    (entry) => entry.edited || entry.unsaved || project.folder?.layerOf(entry)?.role === "mod",
  );
}

/** All of the mod's files, with the built ones in their places. */
export async function gatherFolder(
  project: Project,
  folder: Folder,
  built: BuiltFile[],
): Promise<Result<Gathered>> {
  const { mod, game } = folder;
  const witness = game.at(-1) ?? mod;
  const edition = await project.session.jobs.call(
    "mods.edition",
    witness?.path ?? "",
    game.length > 0,
  );
  if (!edition.ok) return edition;
  const placeOf = (path: string): string => placeIn(mod?.layout, edition.value, path);
  const files = new Map<string, FileSource>();
  for (const layer of folder.mods) {
    const isWhole = layer === mod && !layer.isPartial;
    const own = isWhole ? await walk(layer.source) : await gameFilesOf(layer);
    for (const [path, file] of own) files.set(isWhole ? path : placeOf(path), file);
  }
  for (const { entry } of built) if (entry?.removed) files.delete(placeOf(entry.name));
  for (const { entry, path, bytes } of built) {
    if (!entry || entry.removed) continue;
    // A text gives way to the binary that it builds.
    files.delete(placeOf(entry.name));
    files.set(placeOf(path), asFile(path, bytes));
  }
  const mainEdits = await mainEditsOf(project, built);
  for (const [path, { opened, now }] of mainEdits) {
    for (const place of folder.options.map((option) => placeOf(folder.pathIn(option, path)))) {
      const content = await (await files.get(place)?.())?.arrayBuffer();
      if (!content) continue;
      const followed = await followMain(project, path, [opened, now], new Uint8Array(content));
      if (!followed.ok) return followed;
      files.set(place, asFile(place, followed.value));
    }
  }
  const value = {
    mainEdits,
    title: project.title,
    game: game.map(({ path }) => path),
    files,
    edition: edition.value,
  };
  return { ok: true, value };
}

/** For a mod whose folders have no size table. */
export async function addSizeTable(
  session: Session,
  { files }: Shipment,
  table: NamedBytes,
): Promise<void> {
  const first = [...files.keys()].find((path) => path.includes("/")) ?? "";
  const path = (await session.core.call("mods.place", first)).tableFolder + table.name;
  files.set(path, asFile(path, table.bytes));
}

export async function withShared<T>(
  session: Session,
  source: FolderSource,
  use: (path: string) => Promise<T>,
): Promise<T> {
  const path = share(source);
  try {
    const result = await use(path);
    await session.jobs.call("mods.forget", path);
    return result;
  } finally {
    unshare(path);
  }
}

export function folderFor({ title, files }: Shipment): FolderSource {
  return folderOfFiles(title.replaceAll("/", " ") || "Mod", [...files]);
}

/** Has the core finish the mod: its binaries, its size table and its layout. */
export function ship(
  session: Session,
  shipment: Shipment,
  order: Omit<BuildOrder, "game" | "mod">,
): Promise<Result<Shipped>> {
  const { call } = session.jobs;
  return withShared(session, folderFor(shipment), async (mod) => {
    const found = await (shipment.edition
      ? { ok: true as const, value: shipment.edition }
      : call("mods.edition", mod, false));
    if (!found.ok) return found;
    const edition = found.value;
    const build = (game: string[]) =>
      call("mods.build", {
        ...order,
        ...(game !== shipment.game && { checking: "none" }),
        game,
        mod,
      });
    // The core refuses a game that has no file at all.
    const blank = "System/stand-in";
    const standIn = nest(
      "game",
      edition.root,
      folderOfFiles("", [[blank, asFile(blank, new Blob())]]),
    );
    const built = await (shipment.game.length > 0
      ? build(shipment.game)
      : withShared(session, standIn, (game) => build([game])));
    return withoutSharedPaths(built.ok ? { ok: true, value: { ...built.value, edition } } : built);
  });
}

/** The number under which a folder is shared means nothing to the user. */
export function withoutSharedPaths<T extends { problems: FileProblem[] }>(
  result: Result<T>,
): Result<T> {
  const plain = (text: string): string => text.replace(/(?<![\w/])\/\d+\//g, "");
  const said = result.ok ? result.value : result.error;
  if ("message" in said) said.message = plain(said.message);
  for (const problem of "problems" in said ? said.problems : [])
    Object.assign(problem, { file: plain(problem.file), message: plain(problem.message) });
  return result;
}

export function folderOfOutput(name: string, output: Output): FolderSource {
  return folderOfFiles(
    name,
    output.map(([path, content]) => [path, asFile(path, content)]),
  );
}

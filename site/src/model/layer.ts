import { fileNameOf, folderOf } from "../base/paths.ts";
import { stem } from "../base/wording.ts";
import type { Call } from "../platform/core/protocol.ts";
import type { FolderEdition, FolderLayout, Result } from "../platform/core/types.ts";
import {
  type FileSource,
  type FolderSource,
  folderAt,
  folderOfFiles,
  nest,
  walk,
} from "../platform/files/folder-source.ts";
import { share } from "../platform/files/sharing.ts";

/** A game or a mod: a folder or a zip, and where the core says that the game's files are in it. */
export interface Layer {
  name: string;
  role: "game" | "mod";
  source: FolderSource;
  /** What the core calls it. */
  path: string;
  layout: FolderLayout;
  /** What it can be opened from again, and for a folder saved to. */
  origin?: FileSystemDirectoryHandle | File;
  /** When it was opened, in milliseconds since 1970. */
  opened: number;
  /** It is only the files of a mod that a draft held. */
  isPartial?: boolean;
  /** And that mod had more. */
  lacksFiles?: boolean;
  /** It has been built from the source that `origin` is. */
  isBuilt?: boolean;
  /** What the core calls that source. */
  sourcePath?: string;
}

/** A zip is read as a folder. Unless `role` says, the core tells whether it is a game. */
export async function readLayer(
  call: Call,
  given: FolderSource | File,
  role?: Layer["role"],
): Promise<Result<Layer>> {
  const path = share(given);
  const laidOut = await call("mods.layOut", path, role === "game");
  if (!laidOut.ok) return laidOut;
  const layout = laidOut.value;
  const listed = given instanceof File ? await listZip(call, given, path) : undefined;
  if (listed?.ok === false) return listed;
  const source = listed?.value ?? (given as FolderSource);
  if (layout.part !== null)
    return readLayer(call, nest(`Mod of ${source.name}`, layout.part, source), role);
  const value: Layer = {
    name: source.name,
    role: role ?? (layout.isGame ? "game" : "mod"),
    source,
    path,
    layout,
    origin: given instanceof File ? given : undefined,
    opened: Date.now(),
  };
  return { ok: true, value };
}

/** A part of a dump looks like a mod. As a game, its roots are updates and not options. */
export async function asGame(call: Call, layer: Layer): Promise<Result<Layer>> {
  const laidOut = await call("mods.layOut", layer.path, true);
  return laidOut.ok
    ? { ok: true, value: { ...layer, role: "game", layout: laidOut.value } }
    : laidOut;
}

async function listZip(call: Call, zip: File, path: string): Promise<Result<FolderSource>> {
  const walked = await call("mods.walk", path);
  if (!walked.ok) return walked;
  const files = walked.value.map((name): [string, FileSource] => [
    name,
    async () => {
      const read = await call("mods.read", `${path}/${name}`);
      if (!read.ok) throw new RangeError(read.error.message);
      return new File([read.value], fileNameOf(name));
    },
  ]);
  return { ok: true, value: folderOfFiles(stem(zip.name), files) };
}

/** Where a mod has the file of a path in the tree, or else should have it. */
export function placeIn(
  layout: FolderLayout | undefined,
  edition: FolderEdition,
  path: string,
): string {
  const isDlc = path.startsWith(edition.dlcPrefix);
  const [root] = (layout?.roots ?? [])
    .filter((one) => path.startsWith(one.inTree) && (!isDlc || one.prefix !== ""))
    .sort((a, b) => b.inTree.length - a.inTree.length);
  if (root) return (root.folder && `${root.folder}/`) + path.slice(root.inTree.length);
  const below = isDlc
    ? edition.dlcRoot + path.slice(edition.dlcPrefix.length)
    : edition.root + path;
  return (layout?.wrapper ?? "") + below;
}

/** The reverse of `placeIn`. Nothing for what lies beside the game's files. */
export function pathInTree(
  layout: FolderLayout | undefined,
  edition: FolderEdition,
  place: string,
): string | undefined {
  const top = layout?.wrapper ?? "";
  const [root] = [
    ...(layout?.roots ?? []).map((one) => [one.folder && `${one.folder}/`, one.inTree] as const),
    [top + edition.root, ""] as const,
    [top + (edition.dlcRoot || edition.root), edition.dlcPrefix] as const,
  ]
    .filter(([folder]) => place.startsWith(folder))
    .sort((a, b) => b[0].length - a[0].length);
  return root && root[1] + place.slice(root[0].length);
}

/** Each root of a layer, at its place in the tree. */
export async function treesOf({ source, layout }: Layer): Promise<FolderSource[]> {
  const trees: FolderSource[] = [];
  for (const root of layout.roots) {
    const top = await folderAt(source, root.folder);
    if (top) trees.push(nest("", root.inTree, top));
  }
  return trees;
}

/** By their paths in the tree. */
export async function gameFilesOf(layer: Layer): Promise<[string, FileSource][]> {
  return (await Promise.all((await treesOf(layer)).map((tree) => walk(tree)))).flat();
}

export async function fileOfLayer(layer: Layer, path: string): Promise<FileSource | undefined> {
  for (const tree of (await treesOf(layer)).reverse()) {
    const file = (await (await folderAt(tree, folderOf(path)))?.list())?.files.get(
      fileNameOf(path),
    );
    if (file) return file;
  }
  return undefined;
}

// What a file is compared with: the game's, or without a game the one that was opened.

import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import { fileOfLayer, type Layer, treePrefixOf } from "./layer.ts";

/** Each gives the same array every time. */
export type Members = Map<string, () => Uint8Array>;

const games = new WeakMap<Entry, { layers: Layer[]; name: string; bytes: Baseline }>();
const packs = new WeakMap<Uint8Array, Promise<Members | undefined>>();

/** Nothing for a file that is new. */
type Baseline = Promise<Uint8Array | undefined>;

/** The same array for as long as the file is the same. */
export async function baselineOf(entry: Entry): Baseline {
  const { name, pack, content, project } = entry;
  const { folder } = project;
  if (pack) return (await membersIn(pack.entry, await baselineOf(pack.entry)))?.get(name)?.();
  if (!folder?.game.length) return originalOf(entry);
  if (folder.layerOf(entry)?.role === "game" && content?.kind !== "text") return entry.original();
  const path = content?.kind === "text" ? content.path : name;
  let known = games.get(entry);
  if (known?.layers !== folder.layers || known.name !== path) {
    known = { layers: folder.layers, name: path, bytes: readFromGame(folder, path) };
    games.set(entry, known);
  }
  return known.bytes;
}

/** What an entry was before its edits, as a binary. */
export async function originalOf(entry: Entry): Baseline {
  const { content } = entry;
  if (content?.kind === "text" && content.target.binaryName) return content.target.base;
  return entry.added ? undefined : entry.original();
}

/** Takes a path in the tree, which may be that of an option. */
export async function readFromGame(folder: Folder, path: string): Baseline {
  const root = folder.mods
    .flatMap(({ layout }) => layout.roots)
    .find((one) => one.option && path.startsWith(treePrefixOf(one)));
  const inGame = root ? root.prefix + path.slice(treePrefixOf(root).length) : path;
  for (const layer of folder.game.toReversed()) {
    const file = await fileOfLayer(layer, inGame);
    if (file) return new Uint8Array(await (await file()).arrayBuffer());
  }
  return undefined;
}

/** Of another version of a pack. Nothing if that is no pack. */
export async function membersIn(
  { fileName: name, project }: Entry,
  bytes: Uint8Array | undefined,
): Promise<Members | undefined> {
  if (!bytes) return undefined;
  const members =
    packs.get(bytes) ??
    project.session.core.call("packs.read", { name, bytes }).then((read) => {
      if (!read.ok) return undefined;
      // Copied, as a view would take the whole archive along to the worker.
      const once = (view: Uint8Array, copy?: Uint8Array) => () => (copy ??= view.slice());
      return new Map(read.value.members.map((one) => [one.name, once(one.bytes)]));
    });
  packs.set(bytes, members);
  return members;
}

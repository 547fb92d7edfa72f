// What a file is compared with: the game's, or without a game the one that was opened. An option's
// file is compared with the main part's as that was opened: see options.ts.

import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import { fileOfLayer, type Layer } from "./layer.ts";

/** Each gives the same array every time. */
export type Members = Map<string, () => Uint8Array>;

const games = new WeakMap<Entry, { layers: Layer[]; name: string; bytes: Baseline }>();
const options = new WeakMap<Entry, { from: unknown[]; bytes: Baseline }>();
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
  const { option, gamePath } = folder.partOf(content?.kind === "text" ? content.path : name);
  let known = games.get(entry);
  if (known?.layers !== folder.layers || known.name !== gamePath) {
    known = { layers: folder.layers, name: gamePath, bytes: readFromGame(folder, gamePath) };
    games.set(entry, known);
  }
  const main = option ? await folder.entry(gamePath) : undefined;
  const isModded = main && (main.added || folder.layerOf(main)?.role === "mod");
  return isModded ? beneathOption(entry, await known.bytes, await main.original()) : known.bytes;
}

async function beneathOption(
  entry: Entry,
  original: Uint8Array | undefined,
  main: Uint8Array,
): Baseline {
  const file = { name: entry.builtName, original, main, option: await entry.base() };
  const from = Object.values(file);
  let known = options.get(entry);
  if (!known?.from.every((one, at) => one === from[at])) {
    const found = entry.project.session.core.call("packs.beneathOption", file);
    known = { from, bytes: found.then((result) => (result.ok ? result.value : main)) };
    options.set(entry, known);
  }
  return known.bytes;
}

/** What an entry was before its edits, as a binary. */
export async function originalOf(entry: Entry): Baseline {
  const { content } = entry;
  if (content?.kind === "text" && content.target.binaryName) return content.target.base;
  return entry.added ? undefined : entry.original();
}

export async function readFromGame(folder: Folder, gamePath: string): Baseline {
  for (const layer of folder.game.toReversed()) {
    const file = await fileOfLayer(layer, gamePath);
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

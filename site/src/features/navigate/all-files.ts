// Every file of a project by its path, without the cost of an entry for each of 300,000.

import { pacer } from "../../base/pacing.ts";
import type { Entry } from "../../model/entry.ts";
import { type Layer, treesOf } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import type { FileSource, FolderSource } from "../../platform/files/folder-source.ts";
import { entryWithin } from "../../workbench/opening/load-entry.ts";

interface Listing {
  sources: Map<string, FileSource>;
  paths: string[];
  /** The paths in lower case. */
  folded: string[];
}

export interface AllFiles extends Omit<Listing, "sources"> {
  /** With its edits. Nothing if it cannot be read. */
  read(path: string): Promise<Blob | undefined>;
}

const NO_LAYERS: Layer[] = [];
const listings = new WeakMap<Layer[], Promise<Listing>>();

/** The mod's files first, then those of the game that they do not hide. */
async function list(layers: Layer[]): Promise<Listing> {
  const listing: Listing = { sources: new Map(), paths: [], folded: [] };
  const pace = pacer();
  async function add(source: FolderSource, folder: string): Promise<void> {
    const { folders, files } = await source.list();
    for (const name of [...files.keys()].sort()) {
      const [path, file] = [folder + name, files.get(name)];
      if (!file || listing.sources.has(path)) continue;
      listing.sources.set(path, file);
      listing.paths.push(path);
      listing.folded.push(path.toLowerCase());
    }
    await pace();
    for (const [name, inner] of [...folders].sort(([a], [b]) => (a < b ? -1 : 1)))
      if (!name.startsWith(".")) await add(inner, `${folder}${name}/`);
  }
  for (const layer of layers.toReversed())
    for (const tree of (await treesOf(layer)).reverse()) await add(tree, "");
  return listing;
}

export async function allFiles(project: Project): Promise<AllFiles> {
  const layers = project.folder?.layers ?? NO_LAYERS;
  const listing = listings.get(layers) ?? list(layers);
  listings.set(layers, listing);
  listing.catch(() => listings.delete(layers));
  const { sources, paths, folded } = await listing;
  const own = project.file ? [project.file] : project.touched.filter(({ edited }) => edited);
  const added = own.map(({ name }) => name).filter((name) => !sources.has(name));
  const all = {
    paths: added.concat(paths),
    folded: added.map((path) => path.toLowerCase()).concat(folded),
  };
  for (const { name } of own.filter(({ removed }) => removed)) {
    const at = all.paths.indexOf(name);
    for (const list of Object.values(all)) list.splice(at, 1);
  }
  return {
    ...all,
    async read(path) {
      const entry = own.find(({ name }) => name === path);
      if (entry) return new Blob([(await entry.draft()) as BlobPart]);
      return sources
        .get(path)?.()
        .catch(() => undefined);
    },
  };
}

/** `path` may lead into packs, which are opened on the way. */
export async function entryOf(project: Project, path: string): Promise<Entry | undefined> {
  const [file = "", ...members] = path.split("//");
  return entryWithin(project.file ?? (await project.folder?.entry(file)), members);
}

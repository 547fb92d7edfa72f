import { computed, type Signal, signal } from "@preact/signals";
import { MAX_FILE_SIZE, TOO_LARGE } from "../../../wasm/src/limits.ts";
import type { FolderRoot, LandmarkName } from "../platform/core/types.ts";
import type { FileSource, FolderSource } from "../platform/files/folder-source.ts";
import { type Directory, directoryOf, inOrder, type Listing } from "./directory.ts";
import { Entry } from "./entry.ts";
import { fileOfLayer, type Layer, treesOf } from "./layer.ts";
import type { Project } from "./project.ts";

type Sources = { layer: Layer; source: FolderSource }[];

/** The game and the mod over it, as one tree that is listed as it is walked. */
export class Folder {
  readonly kind = "folder";
  readonly #project: Project;
  readonly #layers: Signal<Layer[]>;
  readonly #layerOf = new WeakMap<Entry, Layer>();
  /** The entries that have been made so far, by path. */
  readonly #entries = new Map<string, Entry>();
  readonly #added = signal<Entry[]>([]);
  readonly #tree = computed(() => {
    const layers = this.layers;
    return this.#level("", "", async () => {
      const trees = await Promise.all(layers.map(treesOf));
      return layers.flatMap((layer, at) => trees[at]?.map((source) => ({ layer, source })) ?? []);
    });
  });

  constructor(project: Project, layers: Layer[]) {
    this.#project = project;
    this.#layers = signal(layers);
  }

  /** From the game, at the bottom, upwards. */
  get layers(): Layer[] {
    return this.#layers.value;
  }

  get game(): Layer[] {
    return this.layers.filter(({ role }) => role === "game");
  }

  get mods(): Layer[] {
    return this.layers.filter(({ role }) => role === "mod");
  }

  /** The one whose layout, notes and options a download keeps. */
  get mod(): Layer | undefined {
    return this.mods.find(({ isPartial }) => !isPartial) ?? this.mods[0];
  }

  get tree(): Directory {
    return this.#tree.value;
  }

  layerOf(entry: Entry): Layer | undefined {
    return this.#layerOf.get(entry);
  }

  holds(entry: Entry): boolean {
    return this.layers.length > 0 && (entry.added || this.#entries.get(entry.name) === entry);
  }

  get options(): string[] {
    return [...new Set(this.#optionRoots.map(({ option }) => option))];
  }

  /** The option that a path in the tree is in, or "", and its path in the game. */
  partOf(path: string): { option: string; gamePath: string } {
    const [root] = this.#optionRoots
      .filter(({ inTree }) => path.startsWith(inTree))
      .sort((a, b) => b.inTree.length - a.inTree.length);
    const gamePath = root ? root.prefix + path.slice(root.inTree.length) : path;
    return { option: root?.option ?? "", gamePath };
  }

  /** The reverse of `partOf`. */
  pathIn(option: string, gamePath: string): string {
    const root = this.#optionRoots.find((one) => one.option === option);
    return (root?.inTree.slice(0, root.inTree.length - root.prefix.length) ?? "") + gamePath;
  }

  get #optionRoots(): FolderRoot[] {
    return this.mods.flatMap(({ layout }) => layout.roots).filter(({ option }) => option);
  }

  /** The game's, if it has one: a mod's file for another version is not loaded. */
  landmark(name: LandmarkName): string | undefined {
    const layers = [...this.game.toReversed(), ...this.mods.toReversed()];
    return layers.map(({ layout }) => layout.landmarks[name]).find(Boolean);
  }

  /** Gives the edited files that a new layer would have hidden. They stay, with their edits. */
  async setLayers(layers: Layer[]): Promise<Entry[]> {
    const kept = new Map<string, Entry>();
    const hidden: Entry[] = [];
    for (const entry of this.#project.touched.filter(({ added }) => !added)) {
      let top: Layer | undefined;
      for (const layer of layers) if (await fileOfLayer(layer, entry.name)) top = layer;
      const former = this.layerOf(entry);
      const isSame = top?.source === former?.source;
      if (top && isSame) this.#layerOf.set(entry, top);
      if (isSame || entry.edited) kept.set(entry.name, entry);
      if (!isSame && entry.edited && !former?.isPartial) hidden.push(entry);
    }
    this.#entries.clear();
    for (const [path, entry] of kept) this.#entries.set(path, entry);
    this.#layers.value = layers;
    return hidden;
  }

  /** The new file is absent until its `setRemoved(false)` is committed. */
  create(name: string, bytes: Uint8Array): Entry {
    const entry = new Entry({ project: this.#project, name, bytes, added: true });
    this.#added.value = [...this.#added.value, entry];
    return entry;
  }

  /** Lists the directories that lead to it. */
  async entry(path: string): Promise<Entry | undefined> {
    let directory: Directory | undefined = this.tree;
    for (const step of path.split("/").slice(0, -1)) {
      directory = (await directory?.load())?.directories.find(({ name }) => name === step);
    }
    const added = this.#added.value.find((one) => one.name === path && !one.removed);
    return (
      added ??
      (await directory?.load())?.entries.find(
        ({ originalName, added }) => !added && originalName === path,
      )
    );
  }

  #level(name: string, path: string, sources: () => Promise<Sources>): Directory {
    let listed: Listing | undefined;
    let loading: Promise<Listing> | undefined;
    const withAdded = (listing: Listing): Listing => this.#withAdded(path, listing);
    const list = async (): Promise<Listing> => {
      try {
        listed = await this.#list(path, await sources());
        return listed;
      } catch (error) {
        loading = undefined;
        throw error;
      }
    };
    return {
      name,
      path,
      get listing() {
        return listed && withAdded(listed);
      },
      async load() {
        loading ??= list();
        return withAdded(await loading);
      },
    };
  }

  #withAdded(path: string, listing: Listing): Listing {
    const added = this.#added.value.filter((one) => !one.removed && one.name.startsWith(path));
    const own = added.length > 0 && directoryOf(added, "", path).listing;
    if (!own) return listing;
    const known = new Set(listing.directories.map(({ name }) => name));
    const fresh = own.directories.filter(({ name }) => !known.has(name));
    return {
      directories: inOrder([...listing.directories, ...fresh]),
      entries:
        own.entries.length > 0 ? inOrder([...listing.entries, ...own.entries]) : listing.entries,
    };
  }

  async #list(path: string, sources: Sources): Promise<Listing> {
    const below = new Map<string, Sources>();
    const files = new Map<string, [Layer, FileSource]>();
    for (const { layer, source } of sources) {
      const children = await source.list();
      for (const [name, inner] of children.folders)
        below.set(name, [...(below.get(name) ?? []), { layer, source: inner }]);
      for (const [name, file] of children.files) files.set(path + name, [layer, file]);
    }
    const directories = [...below].map(([name, all]) =>
      this.#level(name, `${path}${name}/`, async () => all),
    );
    const entries = [...files].map(
      ([name, from]) => this.#entries.get(name) ?? this.#newEntry(name, ...from),
    );
    return { directories: inOrder(directories), entries: inOrder(entries) };
  }

  #newEntry(name: string, layer: Layer, source: FileSource): Entry {
    const bytes = async (): Promise<Uint8Array> => {
      const file = await source();
      if (file.size > MAX_FILE_SIZE) throw new RangeError(TOO_LARGE);
      return new Uint8Array(await file.arrayBuffer());
    };
    const entry = new Entry({ project: this.#project, name, bytes });
    this.#layerOf.set(entry, layer);
    this.#entries.set(name, entry);
    return entry;
  }
}

import { MAX_FILE_SIZE, TOO_LARGE } from "../../../../wasm/src/limits.ts";
import type { NamedBytes } from "../../core/types.ts";
import { type Directory, inOrder, type Listing } from "./directory.ts";
import { Entry } from "./entry.ts";
import type { FileSource, FolderSource, Layer } from "./folder-source.ts";
import type { Project } from "./project.ts";

const TABLES = "System/Resource";
const TABLE = /^ResourceSizeTable\..*rsizetable(\.zs)?$/;

interface Origin {
  layer: Layer;
  file: FileSource;
}

interface Level extends Directory {
  listing: Listing | undefined;
  load(): Promise<Listing & { directories: Level[]; byName: Map<string, Entry> }>;
}

/** The game's folder and the mods over it, as one tree that is listed as it is walked. */
export class Folder {
  readonly #project: Project;
  readonly #origins = new WeakMap<Entry, Origin>();
  #layers: Layer[];
  #tree: Level;
  /** Entries that were open when the layers changed, by path. */
  #carried = new Map<string, Entry>();

  constructor(project: Project, layer: Layer) {
    this.#project = project;
    this.#layers = [layer];
    this.#tree = this.#top();
  }

  /** From the game, at the bottom, upwards. */
  get layers(): readonly Layer[] {
    return this.#layers;
  }

  get name(): string {
    return this.#layers
      .map(({ name }) => name)
      .reverse()
      .join(" over ");
  }

  get tree(): Directory {
    return this.#tree;
  }

  layerOf(entry: Entry): Layer | undefined {
    return this.#origins.get(entry)?.layer;
  }

  /** The mod that a file comes from, unless it is the game's. */
  modOf(entry: Entry): Layer | undefined {
    const layer = this.layerOf(entry);
    return layer === this.#layers[0] ? undefined : layer;
  }

  /** Gives the edited files that the new layer would have hidden. They stay, with their edits. */
  async add(layer: Layer, where: "over" | "under"): Promise<Entry[]> {
    const kept: Entry[] = [];
    for (const entry of where === "over" ? this.#project.touched : []) {
      if (!(await holds(layer.source, entry.name))) continue;
      if (entry.edited) kept.push(entry);
      else this.#project.drop(entry);
    }
    this.#carried = new Map(this.#project.touched.map((entry) => [entry.name, entry]));
    this.#layers = where === "over" ? [...this.#layers, layer] : [layer, ...this.#layers];
    this.#tree = this.#top();
    this.#project.rearranged.emit();
    this.#project.edited.emit();
    return kept;
  }

  async entry(path: string): Promise<Entry | undefined> {
    const listing = await this.#find(path.split("/").slice(0, -1));
    return listing?.byName.get(path);
  }

  async entriesIn(path: string): Promise<Entry[]> {
    return (await this.#find(path.split("/").filter(Boolean)))?.entries ?? [];
  }

  async sizeTable(): Promise<NamedBytes | undefined> {
    const table = await this.#tableEntry();
    return table && { name: table.fileName, bytes: await table.base() };
  }

  /** Whether the table came with a file. A mod's table is taken to start from the game's. */
  async tableCovers(entry: Entry): Promise<boolean> {
    const [table, layer] = [await this.#tableEntry(), this.layerOf(entry)];
    if (!table || !layer) return false;
    const isGame = layer === this.#layers[0] && (await holds(layer.source, table.name));
    return isGame || layer === this.layerOf(table);
  }

  /** Of several, the one for the game's own version, or else for the latest. A mod's copy wins. */
  async #tableEntry(): Promise<Entry | undefined> {
    const tables = (await this.entriesIn(TABLES)).filter(({ fileName }) => TABLE.test(fileName));
    let chosen = tables.at(-1);
    for (const table of tables) {
      if (this.#layers[0] && (await holds(this.#layers[0].source, table.name))) chosen = table;
    }
    return chosen;
  }

  async #find(steps: string[]): Promise<Awaited<ReturnType<Level["load"]>> | undefined> {
    let level: Level | undefined = this.#tree;
    for (const step of steps) {
      const directories: Level[] | undefined = (await level?.load())?.directories;
      level = directories?.find(({ name }) => name === step);
    }
    return level?.load();
  }

  #top(): Level {
    return this.#level("", "", new Map(this.#layers.map((layer) => [layer, layer.source])));
  }

  #level(name: string, path: string, sources: Map<Layer, FolderSource>): Level {
    let loading: ReturnType<Level["load"]> | undefined;
    const load: Level["load"] = async () => {
      try {
        const listing = await this.#list(path, sources);
        level.listing = listing;
        return listing;
      } catch (error) {
        loading = undefined;
        throw error;
      }
    };
    const level: Level = { name, path, listing: undefined, load: () => (loading ??= load()) };
    return level;
  }

  async #list(path: string, sources: Map<Layer, FolderSource>): ReturnType<Level["load"]> {
    const below = new Map<string, Map<Layer, FolderSource>>();
    const origins = new Map<string, Origin>();
    for (const [layer, source] of sources) {
      const { folders, files } = await source.list();
      for (const [name, inner] of folders) {
        below.set(name, (below.get(name) ?? new Map()).set(layer, inner));
      }
      for (const [name, file] of files) origins.set(path + name, { layer, file });
    }
    const directories = [...below].map(([name, all]) => this.#level(name, `${path}${name}/`, all));
    const byName = new Map<string, Entry>();
    for (const [name, origin] of origins) {
      byName.set(name, this.#carried.get(name) ?? this.#newEntry(name, origin));
    }
    return { directories: inOrder(directories), entries: inOrder(byName.values()), byName };
  }

  #newEntry(name: string, origin: Origin): Entry {
    const bytes = async () => {
      const file = await origin.file();
      if (file.size > MAX_FILE_SIZE) throw new RangeError(TOO_LARGE);
      return new Uint8Array(await file.arrayBuffer());
    };
    const entry = new Entry({ project: this.#project, name, bytes });
    this.#origins.set(entry, origin);
    return entry;
  }
}

async function holds(top: FolderSource, path: string): Promise<boolean> {
  const steps = path.split("/");
  const name = steps.pop() ?? "";
  let source: FolderSource | undefined = top;
  for (const step of steps) source = (await source?.list())?.folders.get(step);
  return (await source?.list())?.files.has(name) ?? false;
}

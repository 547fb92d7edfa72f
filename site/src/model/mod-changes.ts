import { computed, signal } from "@preact/signals";
import { fileNameOf } from "../base/paths.ts";
import { SerialQueue } from "../base/serial-queue.ts";
import { shareOut } from "../platform/core/crew.ts";
import type { Call } from "../platform/core/protocol.ts";
import type { Change } from "../platform/core/types.ts";
import type { FileSource } from "../platform/files/folder-source.ts";
import { baselineOf, membersIn, readFromGame } from "./baseline.ts";
import { changesOf } from "./comparison.ts";
import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import { gameFilesOf, type Layer } from "./layer.ts";
import type { Pack } from "./pack.ts";
import type { Project } from "./project.ts";

/** `file` is a `placeOf`. Without a `path`, the change is to that file as a whole. */
export type ModChange = Change & { file: string };

/** Its path from the top of the tree, with `//` into packs. A file that is alone has "". */
export function placeOf({ steps, project }: Entry): string {
  return steps.slice(project.file ? 1 : 0).join("//");
}

export function isWithin(file: string, place: string): boolean {
  return place === "" || file === place || file.startsWith(`${place}//`);
}

const WHOLE = {
  add: ["", "A new file"],
  remove: ["The whole file", ""],
  set: ["The file as it was", "Another, which cannot\nbe compared by value"],
} as const;

function whole(kind: keyof typeof WHOLE, file: string): ModChange {
  const [before, after] = WHOLE[kind];
  return { kind, file, path: "", before, after, page: null };
}

function join(place: string, inner: string): string {
  return place && inner ? `${place}//${inner}` : place + inner;
}

interface Unopened {
  layers: Layer[];
  byPath: Map<string, ModChange[]>;
  /** These are compared with the main part, and so need entries. */
  ofOptions: Entry[];
}

/** How a whole project differs from its game. Only what has been edited is compared again. */
class ModChanges {
  /** It lags a moment behind typing, and is nothing at first. */
  readonly list = signal<ModChange[] | undefined>(undefined);
  readonly #project: Project;
  readonly #refreshes = new SerialQueue();
  readonly #compared = new WeakMap<Uint8Array, { before: Uint8Array; changes: ModChange[] }>();
  #unopened: Unopened | undefined;
  readonly #counts = computed(() => {
    const counts = new Map<string, number>();
    for (const [file, { length }] of Map.groupBy(this.list.value ?? [], ({ file }) => file)) {
      for (const { index } of `${file}/`.matchAll(/(?<!\/)\//g))
        counts.set(file.slice(0, index), (counts.get(file.slice(0, index)) ?? 0) + length);
    }
    return counts;
  });

  constructor(project: Project) {
    this.#project = project;
  }

  /** In a file, a member or a directory. */
  countIn(place: string): number {
    return this.#counts.value.get(place) ?? 0;
  }

  refresh(): Promise<void> {
    return this.#refreshes.run(async () => {
      const { folder, file, touched } = this.#project;
      const unopened = folder?.game.length ? await this.#ofUnopened(folder) : undefined;
      const byPath = new Map(unopened?.byPath);
      for (const entry of new Set([...(file ? [file] : touched), ...(unopened?.ofOptions ?? [])])) {
        if (entry.edited || entry.content?.kind === "database" || byPath.has(entry.name))
          byPath.set(entry.name, await this.#ofEntry(entry));
      }
      this.list.value = [...byPath.values()].flat();
    });
  }

  async #ofUnopened(folder: Folder): Promise<Unopened> {
    const { layers, mods } = folder;
    if (this.#unopened?.layers === layers) return this.#unopened;
    const files = new Map((await Promise.all(mods.map(gameFilesOf))).flat());
    const byPath = new Map<string, ModChange[]>();
    const ofOptions: Entry[] = [];
    const ofMain: [string, FileSource][] = [];
    for (const [path, file] of files) {
      const { option, gamePath } = folder.partOf(path);
      // The size table is made anew for each download.
      if (layers.some(({ layout }) => layout.landmarks.sizes === gamePath)) continue;
      const entry = option && (await folder.entry(path));
      if (entry) ofOptions.push(entry);
      else ofMain.push([path, file]);
      byPath.set(path, []);
    }
    const compareOne = async (call: Call, [path, file]: [string, FileSource]): Promise<void> => {
      const before = await readFromGame(folder, path);
      const after = before && new Uint8Array(await (await file()).arrayBuffer());
      const found = after && (await compare(call, fileNameOf(path), before, after));
      byPath.set(path, found ? at(path, found) : [whole("add", path)]);
    };
    await shareOut(this.#project.session.library.replay, ofMain, async (call, some) => {
      await Promise.all(some.map((one) => compareOne(call, one)));
    });
    this.#unopened = { layers, byPath, ofOptions };
    return this.#unopened;
  }

  async #ofEntry(entry: Entry): Promise<ModChange[]> {
    const { content, project } = entry;
    const place = placeOf(entry);
    const before = await baselineOf(entry);
    // A mod cannot take a file away from the game.
    if (entry.removed)
      return before && !project.folder?.game.length ? [whole("remove", place)] : [];
    if (!before) return [whole("add", place)];
    if (content?.kind === "pack") return this.#ofPack(content, before);
    if (content?.kind !== "database") return this.#ofBytes(entry, before, await entry.draft());
    await changesOf(content).refresh();
    return at(place, changesOf(content).changes ?? [whole("set", "")]);
  }

  async #ofPack(pack: Pack, before: Uint8Array): Promise<ModChange[]> {
    const { entry } = pack;
    const place = placeOf(entry);
    const names = new Set(pack.touched.flatMap((one) => [one.name, one.originalName]));
    const places = [...names].map((name) => join(place, name));
    const others = await this.#ofBytes(entry, before, await entry.base());
    const all = [others.filter(({ file }) => !places.some((one) => isWithin(file, one)))];
    for (const name of names) {
      const member = pack.member(name);
      if (member) all.push(await this.#ofEntry(member));
      else if ((await membersIn(entry, before))?.has(name))
        all.push([whole("remove", join(place, name))]);
    }
    return all.flat();
  }

  async #ofBytes(entry: Entry, before: Uint8Array, after: Uint8Array): Promise<ModChange[]> {
    let known = this.#compared.get(after);
    if (known?.before !== before) {
      const { call } = this.#project.session.core;
      known = { before, changes: await compare(call, entry.builtName, before, after) };
      this.#compared.set(after, known);
    }
    return at(placeOf(entry), known.changes);
  }
}

async function compare(
  call: Call,
  name: string,
  before: Uint8Array,
  after: Uint8Array,
): Promise<ModChange[]> {
  if (before === after) return [];
  const found = await call("packs.changes", name, before, after);
  if (!found.ok) return [whole("set", "")];
  return found.value.map((change) => {
    const { kind, path, before, after } = change;
    const file = change.file?.slice(name.length + 2) ?? "";
    const isWhole = !(path || before || after) && kind !== "move" && kind !== "rename";
    return isWhole ? whole(kind, file) : { ...change, file };
  });
}

function at(place: string, changes: Change[]): ModChange[] {
  return changes.map((change) => ({ ...change, file: join(place, change.file ?? "") }));
}

const all = new WeakMap<Project, ModChanges>();

export function modChangesOf(project: Project): ModChanges {
  const changes = all.get(project) ?? new ModChanges(project);
  all.set(project, changes);
  return changes;
}

import { computed, signal, untracked } from "@preact/signals";
import { fileNameOf } from "../../base/paths.ts";
import { Revision } from "../../base/revision.ts";
import type { Directory } from "../../model/directory.ts";
import { Entry } from "../../model/entry.ts";
import type { Pack } from "../../model/pack.ts";
import type { Project } from "../../model/project.ts";
import { flush } from "../../ui/rendering.ts";
import { ListControl } from "../../ui/virtual-list.tsx";

/** A pack with no more members than this starts with all of them in view. */
const FEW_MEMBERS = 100;
const SEARCH_REDRAW_MS = 150;

export interface TreeRow {
  item: Entry | Directory;
  /** The pack that it is in. */
  pack: Pack | undefined;
  label: string;
  depth: number;
  /** Its place among its siblings, from 1, and their number. Not set for a match. */
  place?: [number, number];
  /** Set for a directory, and for a pack that has been read. */
  expanded?: boolean;
}

/** The rows of a project's tree, or the files that match its filter. */
export class TreeRows {
  readonly control = new ListControl();
  readonly filter = signal("");
  /** Whether directories that the filter has not seen are still being listed. */
  readonly searching = signal(false);
  readonly #project: Project;
  /** By path, as a pack's directories are made anew when a member is renamed. */
  readonly #expanded = new WeakMap<Pack | Project, Map<string, boolean>>();
  readonly #revision = new Revision();
  readonly #rows = computed(() => {
    const { tree, file, touched } = this.#project;
    const pack = file && packIn(file);
    const words = wordsOf(this.filter.value);
    // Only what has been touched can change, and following each of 300,000 files would be slow.
    this.#revision.read();
    void tree?.listing;
    follow(touched);
    const rows: TreeRow[] = [];
    untracked(() => {
      if (tree && words.length > 0) this.#addMatches(rows, tree, pack, words);
      else if (tree) this.#addRows(rows, tree, pack, 0);
    });
    return rows;
  });

  constructor(project: Project) {
    this.#project = project;
  }

  get rows(): TreeRow[] {
    return this.#rows.value;
  }

  async setExpanded({ item, pack }: TreeRow, expanded: boolean): Promise<void> {
    const inner = item instanceof Entry ? packIn(item) : undefined;
    if (inner) this.#states(inner).set("", expanded);
    if (!(item instanceof Entry)) {
      await item.load();
      this.#states(pack).set(item.path, expanded);
    }
    this.#revision.raise();
  }

  /** Expands all that is around an entry, and puts the cursor on it. */
  locate(entry: Entry): void {
    const index = (): number => this.rows.findIndex(({ item }) => item === entry);
    if (index() < 0 && this.filter.value.trim() === "") {
      for (let at: Entry | undefined = entry; at; at = at.pack?.entry) {
        const states = this.#states(at.pack).set("", true);
        for (const slash of at.name.matchAll(/\//g))
          states.set(at.name.slice(0, slash.index + 1), true);
      }
      this.#revision.raise();
    }
    if (index() < 0) return;
    this.control.cursor.value = index();
    // The list must have its new length before it can scroll there.
    queueMicrotask(() => {
      flush();
      this.control.moveTo(this.control.cursor.value);
    });
  }

  #states(pack: Pack | undefined): Map<string, boolean> {
    const owner = pack ?? this.#project;
    const states = this.#expanded.get(owner) ?? new Map();
    this.#expanded.set(owner, states);
    return states;
  }

  #addRows(rows: TreeRow[], directory: Directory, pack: Pack | undefined, depth: number): void {
    const { listing, path } = directory;
    if (!listing) {
      void directory.load().then(() => this.#revision.raise());
      return;
    }
    const byDefault = !!pack && pack.size <= FEW_MEMBERS;
    const siblings = listing.directories.length + listing.entries.length;
    let count = 0;
    for (const item of listing.directories) {
      const expanded = this.#states(pack).get(item.path) ?? byDefault;
      rows.push({ item, pack, label: item.name, depth, expanded, place: [++count, siblings] });
      if (expanded) this.#addRows(rows, item, pack, depth + 1);
    }
    for (const item of listing.entries) {
      const inner = packIn(item);
      const expanded = inner && (this.#states(inner).get("") ?? false);
      const label = item.name.slice(path.length);
      rows.push({ item, pack, label, depth, expanded, place: [++count, siblings] });
      if (inner && expanded) this.#addRows(rows, inner.tree, inner, depth + 1);
    }
  }

  #addMatches(rows: TreeRow[], { listing }: Directory, pack: Pack | undefined, words: string[]) {
    for (const inner of listing?.directories ?? []) this.#addMatches(rows, inner, pack, words);
    const around = pack?.entry.pack || this.#project.folder ? pack?.path : undefined;
    for (const item of listing?.entries ?? []) {
      const { name, content } = item.peek();
      const path = (around ? `${around}/${name}` : name).toLowerCase();
      if (words.every((word) => path.includes(word))) {
        rows.push({ item, pack, label: fileNameOf(name), depth: 0 });
      }
      const inner = content && packIn(item);
      if (inner) this.#addMatches(rows, inner.tree, inner, words);
    }
  }

  /** Lists the names in a folder, nearest first, for as long as there is a filter. */
  async search(): Promise<void> {
    const { tree, folder } = this.#project;
    const wanted = (): boolean => this.filter.value.trim() !== "";
    if (this.searching.value || !folder || !tree || !wanted()) return;
    this.searching.value = true;
    const queue = [tree];
    let drawn = performance.now();
    for (const directory of queue) {
      if (!wanted()) break;
      // One that cannot be listed says so when it is opened.
      const listing = await directory.load().catch(() => undefined);
      for (const inner of listing?.directories ?? []) queue.push(inner);
      if (performance.now() - drawn < SEARCH_REDRAW_MS) continue;
      this.#revision.raise();
      await new Promise((resolve) => setTimeout(resolve));
      drawn = performance.now();
    }
    this.searching.value = false;
    this.#revision.raise();
    if (tree !== this.#project.tree) await this.search();
  }
}

export function wordsOf(filter: string): string[] {
  return filter.toLowerCase().replaceAll("\\", "/").split(/\s+/).filter(Boolean);
}

function packIn({ content, removed }: Entry): Pack | undefined {
  return content?.kind === "pack" && !removed ? content : undefined;
}

function follow(entries: Entry[]): void {
  for (const entry of entries) {
    const pack = packIn(entry);
    if (pack?.tree) follow(pack.touched);
  }
}

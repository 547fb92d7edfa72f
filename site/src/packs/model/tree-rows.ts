import type { Directory } from "./directory.ts";
import { Entry } from "./entry.ts";
import { Pack } from "./pack.ts";
import type { Project } from "./project.ts";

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
  readonly #project: Project;
  readonly #onChange: () => void;
  /** By path, as a pack's directories are made anew when a member is renamed. */
  readonly #expanded = new WeakMap<Pack | Project, Map<string, boolean>>();
  #rows: TreeRow[] | undefined;
  #filter = "";
  #searching = false;

  constructor(project: Project, onChange: () => void) {
    this.#project = project;
    this.#onChange = onChange;
    project.rearranged.listen(() => {
      this.#invalidate();
      void this.#search();
    });
  }

  get filter(): string {
    return this.#filter;
  }

  /** Whether directories that the filter has not seen are still being listed. */
  get searching(): boolean {
    return this.#searching;
  }

  get rows(): TreeRow[] {
    if (this.#rows) return this.#rows;
    const { tree, root } = this.#project;
    const pack = root instanceof Entry && root.content instanceof Pack ? root.content : undefined;
    const words = wordsOf(this.#filter);
    const rows: TreeRow[] = [];
    if (tree && words.length > 0) this.#addMatches(rows, tree, pack, words);
    else if (tree) this.#addRows(rows, tree, pack, 0);
    this.#rows = rows;
    return rows;
  }

  setFilter(filter: string): void {
    this.#filter = filter;
    this.#invalidate();
    void this.#search();
  }

  async setExpanded({ item, pack }: TreeRow, expanded: boolean): Promise<void> {
    if (!(item instanceof Entry)) {
      await item.load();
      this.#states(pack).set(item.path, expanded);
    } else if (item.content instanceof Pack) {
      this.#states(item.content).set("", expanded);
    }
    this.#invalidate();
  }

  /** Expands all that is around an entry, and gives its row's index, or -1. */
  reveal(entry: Entry): number {
    const index = (): number => this.rows.findIndex(({ item }) => item === entry);
    if (index() >= 0 || this.#filter.trim() !== "") return index();
    for (let at: Entry | undefined = entry; at; at = at.pack?.entry) {
      const states = this.#states(at.pack).set("", true);
      for (const slash of at.name.matchAll(/\//g)) {
        states.set(at.name.slice(0, slash.index + 1), true);
      }
    }
    this.#invalidate();
    return index();
  }

  #invalidate(): void {
    this.#rows = undefined;
    this.#onChange();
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
      void directory.load().then(() => this.#invalidate());
      return;
    }
    const byDefault = !!pack && pack.members.length <= FEW_MEMBERS;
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
    const around = pack?.pack || this.#project.kind === "folder" ? pack?.path : undefined;
    for (const item of listing?.entries ?? []) {
      const path = (around ? `${around}/${item.name}` : item.name).toLowerCase();
      if (words.every((word) => path.includes(word))) {
        rows.push({ item, pack, label: item.fileName, depth: 0 });
      }
      const inner = packIn(item);
      if (inner) this.#addMatches(rows, inner.tree, inner, words);
    }
  }

  /** Lists the names in a folder, nearest first, for as long as there is a filter. */
  async #search(): Promise<void> {
    const { tree, kind } = this.#project;
    const wanted = (): boolean => this.#filter.trim() !== "";
    if (this.#searching || kind !== "folder" || !tree || !wanted()) return;
    this.#searching = true;
    const queue = [tree];
    let drawn = performance.now();
    for (const directory of queue) {
      if (!wanted()) break;
      // One that cannot be listed says so when it is opened.
      const listing = await directory.load().catch(() => undefined);
      for (const inner of listing?.directories ?? []) queue.push(inner);
      if (performance.now() - drawn < SEARCH_REDRAW_MS) continue;
      this.#invalidate();
      await new Promise((resolve) => setTimeout(resolve));
      drawn = performance.now();
    }
    this.#searching = false;
    this.#invalidate();
    if (tree !== this.#project.tree) await this.#search();
  }
}

export function wordsOf(filter: string): string[] {
  return filter.toLowerCase().replaceAll("\\", "/").split(/\s+/).filter(Boolean);
}

function packIn({ content, removed }: Entry): Pack | undefined {
  return content instanceof Pack && !removed ? content : undefined;
}

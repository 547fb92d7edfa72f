import { batch, computed, signal } from "@preact/signals";
import { folderOf } from "../base/paths.ts";
import { stem } from "../base/wording.ts";
import type { FilePlace, NamedBytes } from "../platform/core/types.ts";
import { unshare } from "../platform/files/sharing.ts";
import type { Document, Unsaved } from "./content.ts";
import type { Database } from "./database.ts";
import type { Directory } from "./directory.ts";
import { changesIn, Entry } from "./entry.ts";
import { Folder } from "./folder.ts";
import { type Edit, History } from "./history.ts";
import type { Layer } from "./layer.ts";
import type { Pack } from "./pack.ts";
import type { PageBuffer } from "./page-buffer.ts";
import type { Session } from "./session.ts";

export interface Tab {
  document: Document;
  buffer: PageBuffer;
}

/** A file that was opened by itself. Its paths are guesses from its name and its bytes. */
export interface LooseFile extends NamedBytes {
  modPath: string;
  place: FilePlace;
}

let keys = 0;

/**
 * A game and a mod over it, with the documents that are open and one undo history. A file that is
 * opened alone is a mod of one file, whose game is the bytes that were opened.
 */
export class Project implements Unsaved {
  readonly key = ++keys;
  readonly session: Session;
  readonly history = new History();
  readonly root: Entry | Folder;
  readonly loose: LooseFile | undefined;
  /** The name that the user has given the mod. */
  readonly givenName = signal<string | undefined>(undefined);
  /** The mod was made in the page, as by combining others, and is in no file yet. */
  readonly isNew = signal(false);
  readonly #touched = signal<Entry[]>([]);
  readonly #adopted = signal<Document[]>([]);
  readonly #putAway = signal<Database[]>([]);
  readonly #tabs = signal<Tab[]>([]);
  readonly #inView = signal<Entry | undefined>(undefined);
  /** The tabs that were shown, the latest last. */
  readonly #recent = signal<Tab[]>([]);
  readonly #stamp = computed(() => [
    this.folder?.layers,
    ...this.touched.map(({ stamp }) => stamp),
  ]);

  constructor(session: Session, opened: LooseFile | Layer[]) {
    this.session = session;
    if (Array.isArray(opened)) {
      this.root = new Folder(this, opened);
    } else {
      const name = folderOf(opened.place.path) + opened.name;
      this.loose = opened;
      this.root = new Entry({ project: this, name, bytes: opened.bytes });
    }
  }

  get folder(): Folder | undefined {
    return this.root instanceof Folder ? this.root : undefined;
  }

  /** The file that was opened by itself. */
  get file(): Entry | undefined {
    return this.root instanceof Entry ? this.root : undefined;
  }

  get name(): string {
    if (this.root instanceof Entry) return this.root.fileName;
    const { game, mods } = this.root;
    const given = this.givenName.value;
    const names = [...game, ...(given ? [{ name: given }] : mods)].map(({ name }) => name);
    return [...new Set(names.reverse())].join(" over ");
  }

  /** What the mod is called. */
  get title(): string {
    const { file, folder } = this;
    if (file) return stem(file.builtName);
    return this.givenName.value ?? folder?.mod?.name ?? folder?.game.at(-1)?.name ?? "";
  }

  /** A file that is no pack has none. */
  get tree(): Directory | undefined {
    const content = this.file?.content;
    return content?.kind === "pack" ? content.tree : this.folder?.tree;
  }

  /** The files on disk that have been opened or changed. */
  get touched(): Entry[] {
    return this.#touched.value.filter((entry) => this.holds(entry));
  }

  get changes(): Entry[] {
    return this.touched.flatMap(changesIn);
  }

  /** Another value whenever any file may have changed. */
  get stamp(): unknown {
    return this.#stamp.value;
  }

  get unsaved(): boolean {
    return this.isNew.value || this.touched.some((entry) => entry.unsaved);
  }

  get unsavedComments(): boolean {
    return this.touched.some((entry) => entry.unsavedComments);
  }

  get errors(): number {
    return this.touched.reduce((sum, entry) => sum + entry.errors, 0);
  }

  /** Those that have been opened, and not removed or replaced since. */
  get documents(): Document[] {
    return this.#adopted.value.filter(isLive);
  }

  /** The databases that have a row under the project. One that is put away keeps its edits. */
  get listedDatabases(): Database[] {
    const away = this.#putAway.value;
    return this.documents
      .filter((one) => one.kind === "database")
      .filter((one) => !away.includes(one));
  }

  get tabs(): Tab[] {
    return this.#tabs.value.filter(({ document, buffer }) => isLive(document) && !buffer.removed);
  }

  /** What was asked for last: a document's entry, a pack, or a file that has no editor. */
  get inView(): Entry | undefined {
    const entry = this.#inView.value;
    return entry?.listed ? entry : this.file;
  }

  get document(): Document | undefined {
    const content = this.inView?.present ? this.inView.content : undefined;
    return content?.kind === "pack" ? undefined : content;
  }

  /** The pack that is in view, or holds what is. */
  get packInView(): Pack | undefined {
    const entry = this.inView;
    return entry?.content?.kind === "pack" && entry.present ? entry.content : entry?.pack;
  }

  holds(entry: Entry): boolean {
    return this.folder?.holds(entry) ?? true;
  }

  shownOf(database: Database): PageBuffer | undefined {
    const { tabs } = this;
    return this.#recent.value.findLast((tab) => tab.document === database && tabs.includes(tab))
      ?.buffer;
  }

  /** The whole mod has been downloaded or saved, with these files of it. */
  markSaved(parts: { markSaved(): void }[]): void {
    for (const part of parts) part.markSaved();
    this.isNew.value = false;
  }

  /** Makes edits to any number of files as one step of undo, which shows `entry`. */
  commit(edits: Edit[], entry: Entry | undefined): void {
    this.history.commit({ edits, before: { entry }, after: { entry } });
  }

  /** Use `Session.reveal`, which also brings the project into view. */
  view(entry: Entry | undefined, wanted?: PageBuffer): void {
    batch(() => {
      this.#inView.value = entry;
      const { document } = this;
      this.#putAway.value = this.#putAway.value.filter((one) => one !== document);
      const buffer = document?.kind === "text" ? document.buffer : wanted;
      if (!document || !buffer || buffer.removed) return;
      const known = this.#tabs.value.find((tab) => tab.buffer === buffer);
      const tab = known ?? { document, buffer };
      if (!known) this.#tabs.value = [...this.#tabs.value, tab];
      this.#recent.value = [...this.#recent.value.filter((one) => one !== tab), tab];
    });
  }

  /** Leaves a database for the tree around it. */
  browse(): void {
    if (!this.tree || this.document?.kind !== "database") return;
    const { tabs } = this;
    const last = this.#recent.value.findLast(
      (tab) => tab.document.kind === "text" && tabs.includes(tab),
    );
    this.view(last?.document.entry);
  }

  /** Its edits stay. Gives the tab to show in its place, if it was on show. */
  closeTab(tab: Tab): Tab | undefined {
    const wasShown = this.document?.shown === tab.buffer;
    const index = this.tabs.indexOf(tab);
    this.#tabs.value = this.#tabs.value.filter((one) => one !== tab);
    if (!wasShown) return undefined;
    if (tab.document.kind === "text") this.view(undefined);
    return this.tabs[index] ?? this.tabs.at(-1);
  }

  putAway(database: Database): void {
    batch(() => {
      if (this.document === database) this.browse();
      this.#tabs.value = this.#tabs.value.filter(({ document }) => document !== database);
      this.#putAway.value = [...this.#putAway.value, database];
    });
  }

  adopt(document: Document): void {
    this.#adopted.value = [...this.#adopted.value, document];
  }

  noteTouched(entry: Entry): void {
    if (!this.#touched.value.includes(entry)) this.#touched.value = [...this.#touched.value, entry];
  }

  async close(): Promise<void> {
    // The game may go on under another mod.
    for (const { path } of this.folder?.mods ?? []) unshare(path);
    await Promise.all(this.#adopted.value.map((document) => document.close()));
  }
}

export function isLive(document: Document): boolean {
  return document.entry?.content === document && document.entry.present;
}

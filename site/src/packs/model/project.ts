import type { EditorSelection } from "@codemirror/state";
import type { Call } from "../../core/protocol.ts";
import type { NamedBytes } from "../../core/types.ts";
import type { Listed, ModSource } from "../../model/listed.ts";
import { ProblemList } from "../../model/problem-list.ts";
import { Signal } from "../../model/signal.ts";
import { TabSet } from "../../model/tab-set.ts";
import type { Opened, Place, Position, TextProblem, YamlBuilder } from "../seam.ts";
import type { Directory } from "./directory.ts";
import { Entry } from "./entry.ts";
import { Folder } from "./folder.ts";
import type { Layer } from "./folder-source.ts";
import { Pack } from "./pack.ts";
import { YamlDocument } from "./yaml-document.ts";

/** What a project needs of the page around it. */
export interface Owner {
  call: Call;
  open(entry: Entry, position?: Position): Promise<Opened | undefined>;
  builderFor(place: Place): YamlBuilder;
  /** The problems that features find. */
  check(document: YamlDocument, text: string): Promise<TextProblem[]>;
  modSourceOf(entry: Entry): ModSource;
  close(project: Project): Promise<void>;
}

/** A file with a guess at its path in a mod, or a folder. */
export type Root = { modPath: string; bytes: Uint8Array } | Layer;

// Below zero, to stay clear of the databases' keys.
let keys = 0;

/** One row of the file list: a BYML file, a pack or the folder, with its tabs. */
export class Project implements Listed {
  readonly key = --keys;
  readonly owner: Owner;
  readonly root: Entry | Folder;
  readonly tabs = new TabSet();
  readonly changed = new Signal();
  /** The bytes of some file may have changed. */
  readonly edited = new Signal();
  /** The tree has other rows. */
  readonly rearranged = new Signal();
  /** An entry has been asked for. The editor should take the focus if it is a document. */
  readonly revealed = new Signal<{ entry: Entry; selection?: EditorSelection }>();
  /** An entry has moved in the tree, whose cursor should follow it. */
  readonly located = new Signal<Entry>();
  readonly modRoot: Layer["modRoot"];
  readonly #touched = new Set<Entry>();
  readonly #documents = new Map<number, YamlDocument>();
  #problems: ProblemList | undefined;
  #inView: Entry | undefined;

  constructor(owner: Owner, root: Root) {
    this.owner = owner;
    if ("bytes" in root) {
      const [top, ...steps] = root.modPath.split("/");
      this.modRoot = top === "content" ? top : "romfs";
      this.root = new Entry({ project: this, name: steps.join("/"), bytes: root.bytes });
    } else {
      this.modRoot = root.modRoot;
      this.root = new Folder(this, root);
    }
  }

  get name(): string {
    return this.root instanceof Folder ? this.root.name : this.root.fileName;
  }

  get kind(): Listed["kind"] {
    if (this.root instanceof Folder) return "folder";
    return this.root.content instanceof Pack ? "pack" : "file";
  }

  /** A BYML file has none. */
  get tree(): Directory | undefined {
    if (this.root instanceof Folder) return this.root.tree;
    return this.root.content instanceof Pack ? this.root.content.tree : undefined;
  }

  /** The files on disk that have been opened or changed. */
  get touched(): Entry[] {
    return [...this.#touched];
  }

  /** The files and members that differ from what was opened. A pack stands back for its members. */
  get changes(): Entry[] {
    return this.touched.flatMap(changesIn);
  }

  get unsaved(): boolean {
    return this.touched.some((entry) => entry.unsaved);
  }

  get unsavedComments(): boolean {
    return this.touched.some((entry) => entry.unsavedComments);
  }

  get errors(): number {
    return this.touched.reduce((sum, entry) => sum + entry.errors, 0);
  }

  get documents(): YamlDocument[] {
    return [...this.#documents.values()].filter(({ entry }) => !entry.gone);
  }

  get problems(): ProblemList {
    this.#problems ??= new ProblemList(this.documents.flatMap((document) => document.problems));
    return this.#problems;
  }

  /** What was asked for last: the active tab's entry, a pack, or a file that has no editor. */
  get inView(): Entry | undefined {
    return this.#inView ?? this.activeDocument?.entry;
  }

  /** The pack that is selected, or holds what is, or else is the whole project. */
  get packInView(): Pack | undefined {
    const entry = this.inView ?? (this.root instanceof Entry ? this.root : undefined);
    return entry?.content instanceof Pack && !entry.gone ? entry.content : entry?.pack;
  }

  /** The document in the editor. */
  get activeDocument(): YamlDocument | undefined {
    return this.#inView ? undefined : this.document(this.tabs.active?.page);
  }

  document(page: number | undefined): YamlDocument | undefined {
    return page === undefined ? undefined : this.#documents.get(page);
  }

  /** The path of what an entry builds, which for a YAML file is not its own. */
  pathOf(entry: Entry): string {
    return entry.content instanceof YamlDocument ? entry.content.path : entry.name;
  }

  modPathOf(entry: Entry): string {
    return `${this.modRoot}/${this.pathOf(entry)}`;
  }

  modSources(): ModSource[] {
    const wanted = this.touched.filter((entry) => entry.edited || entry.unsaved);
    return wanted.map((entry) => this.owner.modSourceOf(entry));
  }

  async sizeTable(): Promise<NamedBytes | undefined> {
    return this.root instanceof Folder ? this.root.sizeTable() : undefined;
  }

  close(): Promise<void> {
    return this.owner.close(this);
  }

  adopt(document: YamlDocument): void {
    this.#documents.set(document.buffer.page, document);
    document.entry.setContent(document);
  }

  /** What was in view may have been reverted with its pack, or restored. */
  clearView(): void {
    this.#inView = undefined;
  }

  forget(document: YamlDocument): void {
    this.#documents.delete(document.buffer.page);
    this.tabs.close(document.buffer.page);
    this.noteChecked();
  }

  show(document: YamlDocument, selection?: EditorSelection): void {
    if (document.entry.content !== document || document.entry.gone) return;
    this.#inView = undefined;
    this.tabs.show(document.buffer);
    this.revealed.emit({ entry: document.entry, selection });
  }

  /** For an entry that is not a document. */
  showEntry(entry: Entry): void {
    this.#inView = entry === this.root ? undefined : entry;
    this.revealed.emit({ entry });
  }

  closeTab(page: number): void {
    this.tabs.close(page);
    this.changed.emit();
  }

  /** Takes out of view what has been removed from its pack. */
  hideGone(): void {
    for (const { entry, buffer } of this.#documents.values()) {
      if (entry.gone) this.tabs.close(buffer.page);
    }
    this.noteChecked();
  }

  /** For an entry that is no longer in the tree. */
  drop(entry: Entry): void {
    entry.setContent(undefined);
    this.#touched.delete(entry);
    if (this.#inView?.isIn(entry)) this.#inView = undefined;
  }

  noteTouched(entry: Entry): void {
    this.#touched.add(entry);
    this.edited.emit();
    this.changed.emit();
  }

  noteChecked(): void {
    this.#problems = undefined;
    this.changed.emit();
  }
}

function changesIn(entry: Entry): Entry[] {
  if (!entry.edited) return [];
  if (!(entry.content instanceof Pack) || entry.removed) return [entry];
  return [...(entry.inPlace ? [] : [entry]), ...entry.content.touched.flatMap(changesIn)];
}

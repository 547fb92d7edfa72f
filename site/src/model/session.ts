import type { EditorSelection } from "@codemirror/state";
import { CoreClient } from "../core/client.ts";
import type { NamedBytes, Result, Source } from "../core/types.ts";
import { Comparison } from "./comparison.ts";
import type { Form } from "./form.ts";
import { Library } from "./library.ts";
import type { Listed } from "./listed.ts";
import { Navigation } from "./navigation.ts";
import { OpenFile } from "./open-file.ts";
import { Signal } from "./signal.ts";

/** Everything that is open, and which of it is in view. */
export class Session {
  readonly changed = new Signal();
  /** A file has been opened and is now the active one. */
  readonly opened = new Signal<OpenFile>();
  /** A page has been asked for: the editor should take the focus, and this selection if any. */
  readonly revealed = new Signal<EditorSelection | undefined>();
  readonly core: CoreClient = new CoreClient(async (call) => {
    await this.library.replay(call);
    for (const file of [...this.#files, ...this.#helpers]) await file.replay(call);
  });
  readonly library: Library = new Library(this.core.call);
  readonly navigation = new Navigation((...place) => this.show(...place));
  /** The resource size table that was opened last. */
  sizeTable: NamedBytes | undefined;
  /** Patches that were opened before any database that they could apply to. */
  waitingPatches: NamedBytes[] = [];
  /** The inspector, once it has been shown. */
  form: Form | undefined;
  readonly #helpers = new Set<OpenFile>();
  readonly #ownChanges = new Map<OpenFile, Comparison>();
  readonly #comparisons = new Map<OpenFile, Comparison>();
  #files: OpenFile[] = [];
  #active: OpenFile | undefined;
  #others: Listed[] = [];
  #activeOther: Listed | undefined;
  #nextKey = 1;
  #navigations = 0;

  get files(): readonly OpenFile[] {
    return this.#files;
  }

  get active(): OpenFile | undefined {
    return this.#active;
  }

  /** The open BYML files, packs and folder. */
  get others(): readonly Listed[] {
    return this.#others;
  }

  /** While one of those is in view, no database is active. */
  get activeOther(): Listed | undefined {
    return this.#activeOther;
  }

  addOther(other: Listed): void {
    this.#others = [...this.#others, other];
    this.activateOther(other);
  }

  removeOther(other: Listed): void {
    this.#others = this.#others.filter((one) => one !== other);
    if (this.#activeOther === other) this.#activeOther = this.#others.at(-1);
    this.activate(this.#activeOther ? undefined : (this.#active ?? this.#files.at(-1)));
  }

  activateOther(other: Listed): void {
    this.#activeOther = other;
    this.activate(undefined);
  }

  async open(source: Source): Promise<Result<OpenFile>> {
    const opened = await this.openHelper(source);
    if (opened.ok) await this.list(opened.value);
    return opened;
  }

  /** Opens a file that a command needs, without listing it. The command must `release` it. */
  async openHelper(source: Source): Promise<Result<OpenFile>> {
    const key = this.#nextKey++;
    const opened = await this.core.call("open", key, source);
    if (!opened.ok) return opened;
    const file = new OpenFile(this.core.call, key, source, opened.value);
    this.#helpers.add(file);
    return { ok: true, value: file };
  }

  /** Makes a helper a file like any other, and the active one. */
  async list(file: OpenFile): Promise<void> {
    this.#helpers.delete(file);
    this.#files = [...this.#files, file];
    this.#ownChanges.set(file, this.#newComparison(file));
    file.changed.listen(() => this.changed.emit());
    file.checked.listen(() => this.#refreshComparisons());
    this.activate(file);
    this.opened.emit(file);
    await file.check();
  }

  /** Closes a helper, and leaves a listed file alone. */
  async release(file: OpenFile): Promise<void> {
    if (!this.#helpers.has(file)) return;
    await file.close();
    this.#helpers.delete(file);
  }

  async close(file: OpenFile): Promise<void> {
    this.#files = this.#files.filter((other) => other !== file);
    this.#ownChanges.delete(file);
    for (const { file: compared, other } of [...this.#comparisons.values()]) {
      if (compared === file || other === file) this.compare(compared, undefined);
    }
    this.activate(this.#active === file ? this.#files.at(-1) : this.#active);
    await file.close();
  }

  /** How a listed file differs from what was opened. */
  changesOf(file: OpenFile): Comparison | undefined {
    return this.#ownChanges.get(file);
  }

  /** How it differs from the file that it is being compared with, if there is one. */
  comparisonOf(file: OpenFile): Comparison | undefined {
    return this.#comparisons.get(file);
  }

  /** Starts or ends a comparison. A helper is released when its comparison ends. */
  compare(file: OpenFile, other: OpenFile | undefined): void {
    const former = this.#comparisons.get(file)?.other;
    if (former) void this.release(former);
    if (other) this.#comparisons.set(file, this.#newComparison(file, other));
    else this.#comparisons.delete(file);
    this.#refreshComparisons();
    this.changed.emit();
  }

  activate(file: OpenFile | undefined): void {
    this.#navigations += 1;
    this.#active = file;
    this.#activeOther = file ? undefined : (this.#activeOther ?? this.#others.at(-1));
    this.changed.emit();
  }

  async show(file: OpenFile, page: number, selection?: EditorSelection): Promise<void> {
    const navigation = ++this.#navigations;
    const buffer = await file.buffer(page);
    if (navigation !== this.#navigations || !this.#files.includes(file) || buffer.removed) return;
    file.tabs.show(buffer);
    this.activate(file);
    this.revealed.emit(selection);
  }

  closeTab(file: OpenFile, page: number): void {
    file.tabs.close(page);
    this.changed.emit();
  }

  /** Steps through the active file's history, and shows the page that changed. */
  async travel(direction: "undo" | "redo"): Promise<void> {
    const file = this.#active;
    const place = file?.history[direction]();
    if (file && place) await this.show(file, place.page, place.selection);
  }

  #refreshComparisons(): void {
    for (const comparison of [...this.#ownChanges.values(), ...this.#comparisons.values()]) {
      void comparison.refresh();
    }
  }

  #newComparison(file: OpenFile, other?: OpenFile): Comparison {
    const comparison = new Comparison(file, other);
    comparison.changed.listen(() => this.changed.emit());
    return comparison;
  }
}

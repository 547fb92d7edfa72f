import { ChangeSet, EditorSelection } from "@codemirror/state";
import { batch, computed, signal } from "@preact/signals";
import { Emitter } from "../base/emitter.ts";
import { pacer } from "../base/pacing.ts";
import { Revision } from "../base/revision.ts";
import { SerialQueue } from "../base/serial-queue.ts";
import type { Call } from "../platform/core/protocol.ts";
import type {
  DocumentInfo,
  FileProblem,
  FixableProblem,
  OpenedDocument,
  Page,
  PageChange,
  PageEdit,
  Result,
  SaveChoice,
  SaveKind,
  Source,
} from "../platform/core/types.ts";
import { type Buildable, type Built, invalid, isError } from "./content.ts";
import type { Entry } from "./entry.ts";
import { type Edit, History, type Place, textEdit, type UndoStep } from "./history.ts";
import { PageBuffer, type PageText } from "./page-buffer.ts";
import { PageIndex } from "./page-index.ts";
import { smallestChange, toChangeSet } from "./text-diff.ts";

export const TYPING_PAUSE_MS = 200;

/** A command can touch hundreds of pages, which cross to or from the worker this many at a time. */
const PAGES_AT_ONCE = 25;

type Request<T> = (call: Call, key: number) => Promise<Result<T>>;

/** What the core said, and the file's revision that it said it of. */
export interface Answer<T> {
  result: Result<T>;
  revision: number;
}

/** An open database as the page holds it, and the keeping of the worker's copy in step with it. */
export class Database implements Buildable {
  readonly kind = "database";
  readonly key: number;
  readonly source: Source;
  readonly info: DocumentInfo;
  readonly saveChoices: SaveChoice[];
  readonly pages: PageIndex;
  /** A helper, which a command opens for a while, has none. */
  readonly entry: Entry | undefined;
  readonly history: History;
  /** The core has caught up with the edits. */
  readonly checked = new Emitter();
  readonly closing = new Emitter();
  /** Whether `problems` includes the warnings and hints that the opened binary had already. */
  readonly showsOriginalProblems = signal(false);

  readonly #call: Call;
  readonly #buffers = new Map<number, PageBuffer>();
  // A save must not have a check slip in between its steps, nor anything follow the closing.
  readonly #work = new SerialQueue();
  readonly #revision = new Revision();
  readonly #problems = signal<FixableProblem[]>([]);
  readonly #byPage = computed(() => Map.groupBy(this.problems, ({ page }) => page));
  #closed = false;
  #checkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(call: Call, key: number, source: Source, opened: OpenedDocument, entry?: Entry) {
    this.#call = call;
    this.key = key;
    this.source = source;
    this.info = opened.info;
    this.saveChoices = opened.saveChoices;
    this.pages = new PageIndex(opened.pages);
    this.entry = entry;
    this.history = entry?.project.history ?? new History();
  }

  get name(): string {
    return this.entry?.fileName ?? this.source.name;
  }

  get layers(): string[] {
    return this.info.layers;
  }

  get notices(): FileProblem[] {
    return this.info.notices;
  }

  /** The page that it shows when it is in view. */
  get shown(): PageBuffer | undefined {
    return this.entry?.project.shownOf(this);
  }

  get problems(): FixableProblem[] {
    return this.#problems.value;
  }

  get errors(): number {
    return this.problems.filter(isError).length;
  }

  /** Rises whenever the text of any page may have changed. */
  get revision(): number {
    return this.#revision.read();
  }

  get stamp(): unknown {
    return this.revision;
  }

  get closed(): boolean {
    return this.#closed;
  }

  get edited(): boolean {
    return this.touchedBuffers().some((buffer) => buffer.edited);
  }

  get unsaved(): boolean {
    return this.touchedBuffers().some((buffer) => buffer.unsaved);
  }

  get unsavedComments(): boolean {
    return this.touchedBuffers().some((buffer) => buffer.unsavedComments);
  }

  touchedBuffers(): PageBuffer[] {
    this.#revision.read();
    return [...this.#buffers.values()].filter((buffer) => buffer.revision > 0);
  }

  titleOf(page: number): string {
    return this.pages.find(page)?.title ?? "A new user";
  }

  problemsOf(page: number): FixableProblem[] {
    return this.#byPage.value.get(page) ?? [];
  }

  async buffer(page: number): Promise<PageBuffer> {
    await this.#loadBuffers([page]);
    return this.#loaded(page);
  }

  findUser(name: string): Promise<number | null> {
    return this.#call("findUser", this.key, name);
  }

  /** Hands pending edits to the core, and learns the problems of the whole file. */
  check(): Promise<void> {
    return this.#work.run(() => this.#check());
  }

  checkSoon(): void {
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => void this.check(), TYPING_PAUSE_MS);
  }

  showOriginalProblems(show: boolean): Promise<void> {
    this.showsOriginalProblems.value = show;
    return this.check();
  }

  /**
   * For the editor's many small questions: hands over pending edits, but leaves their problems
   * until the pause. Asks nothing if, when its turn comes, the answer is no longer `wanted`.
   */
  query<T>(
    request: (call: Call, key: number) => Promise<T>,
    wanted = (): boolean => true,
  ): Promise<T | undefined> {
    return this.#work.run(async () => {
      if (this.#closed || !wanted()) return undefined;
      await this.#send(this.#pendingBuffers());
      return request(this.#call, this.key);
    });
  }

  /** Makes a request once the core has every edit to this file, and to the others that it reads. */
  async ask<T>(request: Request<T>, others: Database[] = []): Promise<Answer<T>> {
    for (const other of others) await other.check();
    return this.#work.run(() => this.#ask(request, others));
  }

  /** Asks for edits and applies them in one turn, so that a download asked for next has them. */
  edit<T extends { edits: PageChange[] }>(request: Request<T>): Promise<Result<T> | "stale"> {
    return this.#work.run(async () => {
      const { result, revision } = await this.#ask(request, []);
      if (!result.ok) return result;
      return (await this.#apply(result.value.edits, revision)) === "stale" ? "stale" : result;
    });
  }

  /**
   * Makes a proposal's edits as one step of undo, unless the file is no longer at the revision that
   * they were made for. Gives the place of the first.
   */
  apply(edits: PageChange[], revision: number): Promise<{ place?: Place } | "stale"> {
    return this.#work.run(() => this.#apply(edits, revision));
  }

  /** For a step that spans files: edits that the caller commits, at once, with others. */
  async prepare(changes: PageChange[]): Promise<UndoStep | undefined> {
    await this.#loadBuffers(changes.map(({ page }) => page));
    return this.#toStep(changes.map((change) => toTextChange(this.#loaded(change.page), change)));
  }

  #toStep(all: TextChange[]): UndoStep | undefined {
    const edits = all.filter(
      ({ buffer, changes, removed }) => !changes.empty || removed !== buffer.removed,
    );
    const [first] = edits;
    if (!first) return undefined;
    const placeOf = ({ buffer, changes }: TextChange): Place => ({
      entry: this.entry,
      buffer,
      selection: EditorSelection.single(firstChangeIn(changes)),
    });
    return {
      edits: edits.map(({ edit }) => edit),
      before: placeOf(edits.find((edit) => !edit.buffer.removed) ?? first),
      after: placeOf(edits.find((edit) => !edit.removed) ?? first),
    };
  }

  async build(): Promise<Built> {
    if (this.info.source === "text" || this.edited) return this.buildAs(this.saveChoices[0]?.kind);
    return { ok: true, bytes: this.source.bytes, markSaved: this.#noteBuilt(false) };
  }

  /** Builds a file from every edit so far. Only a text can be had in spite of errors. */
  async buildAs(kind: SaveKind = "original"): Promise<Built> {
    this.history.endStep();
    let markSaved = (): void => {};
    const { result } = await this.ask((call, key) => {
      markSaved = this.#noteBuilt(kind === "text", (buffer) => buffer.checkedContent);
      return call("save", key, kind);
    });
    return result.ok ? { ok: true, bytes: result.value, markSaved } : { ...result, at: this };
  }

  /** Catches up after the core has learnt names, and gives the number of users that gained one. */
  applyNames(): Promise<number> {
    return this.#work.run(async () => {
      if (this.#closed) return 0;
      const hashedBefore = this.pages.hashedCount;
      this.#revision.raise();
      for (const buffer of [...this.#buffers.values()]) {
        if (buffer.revision > 0 || buffer.removed) continue;
        buffer.reprint(await this.#call("text", this.key, buffer.page));
      }
      const { revision } = this;
      const hashed = this.touchedBuffers().filter(({ page }) => !this.pages.find(page)?.named);
      // The core reprints a page whose edits were all undone, but its history needs our text.
      await this.#send(this.touchedBuffers());
      this.pages.update(await this.#call("pages", this.key));
      // A text that has been edited is ours, and still has the hash in its heading.
      const headings: PageChange[] = [];
      for (const { page } of hashed) {
        const { named, title } = this.pages.get(page);
        if (!named) continue;
        const renamed = await this.#call("assist.renameUser", this.key, page, title);
        if (renamed.ok) headings.push(...renamed.value.edits);
      }
      await this.#apply(headings, revision);
      return hashedBefore - this.pages.hashedCount;
    });
  }

  /** Opens the file again in a new worker, with its edits. */
  async replay(call: Call): Promise<void> {
    const opened = await call("open", this.key, this.source);
    if (!opened.ok) throw new Error(`${this.name} did not open again: ${opened.error.message}`);
    await call("setTexts", this.key, this.touchedBuffers().map(toPageEdit));
  }

  close(): Promise<void> {
    this.#closed = true;
    this.closing.emit();
    return this.#work.run(() => this.#call("close", this.key));
  }

  /** Gives what counts the present edits as downloaded. */
  #noteBuilt(isText: boolean, contentOf = (buffer: PageBuffer) => buffer.content): () => void {
    const built = this.touchedBuffers().map((buffer) => [buffer, contentOf(buffer)] as const);
    return () =>
      batch(() => {
        for (const [buffer, content] of built) {
          buffer.markSaved(content);
          if (isText) buffer.markCommentsSaved(content);
        }
      });
  }

  async #ask<T>(request: Request<T>, others: Database[]): Promise<Answer<T>> {
    const { revision } = this;
    await this.#check();
    const closed = [this, ...others].find((file) => file.closed);
    if (closed) return { result: invalid(`${closed.name} is no longer open`), revision };
    return { result: await request(this.#call, this.key), revision };
  }

  async #apply(edits: PageChange[], revision: number): Promise<{ place?: Place } | "stale"> {
    if (this.#closed) return "stale";
    await this.#loadBuffers(edits.map((edit) => edit.page));
    const pace = pacer();
    const prepared: TextChange[] = [];
    for (const change of edits) {
      if (revision !== this.revision) return "stale";
      prepared.push(toTextChange(this.#loaded(change.page), change));
      await pace();
    }
    if (revision !== this.revision) return "stale";
    const step = this.#toStep(prepared);
    if (step) this.history.commit(step);
    await this.#check();
    return { place: step?.after };
  }

  #pendingBuffers(): PageBuffer[] {
    return [...this.#buffers.values()].filter((buffer) => buffer.needsCheck);
  }

  #loaded(page: number): PageBuffer {
    const buffer = this.#buffers.get(page);
    if (!buffer) throw new Error(`page ${page} has no buffer`);
    return buffer;
  }

  async #loadBuffers(pages: number[]): Promise<void> {
    for (const some of inParts(pages.filter((page) => !this.#buffers.has(page)))) {
      const texts = await this.#call("texts", this.key, some);
      for (const [index, page] of some.entries()) {
        if (!this.#buffers.has(page)) this.#addBuffer(page, texts[index] ?? null);
      }
    }
  }

  #addBuffer(page: number, text: string | null): void {
    const buffer = new PageBuffer(page, text);
    buffer.diagnose(this.problemsOf(page));
    buffer.changed.listen(() => {
      this.#revision.raise();
      this.checkSoon();
    });
    this.#buffers.set(page, buffer);
  }

  async #check(): Promise<void> {
    if (this.#closed) return;
    await this.#send(this.#pendingBuffers());
    const originals = this.showsOriginalProblems.value;
    const problems = await this.#call("assist.problems", this.key, originals, this.shown?.page);
    // If typing went on meanwhile the reply is stale, and another check is already due.
    if (this.#pendingBuffers().length > 0) return;
    this.#problems.value = problems;
    for (const buffer of this.#buffers.values()) buffer.diagnose(this.problemsOf(buffer.page));
    this.checked.emit();
  }

  // By page, so that users are read with the ParamDefines that come with them.
  async #send(buffers: PageBuffer[]): Promise<void> {
    const sent = buffers
      .map((buffer) => ({
        buffer,
        page: buffer.page,
        revision: buffer.revision,
        content: buffer.content,
      }))
      .sort((a, b) => a.page - b.page);
    const pages: Page[] = [];
    for (const some of inParts(sent))
      pages.push(...(await this.#call("setTexts", this.key, some.map(toPageEdit))));
    batch(() => {
      for (const { buffer, revision, content } of sent) buffer.markChecked(revision, content);
      this.pages.update(pages);
    });
  }
}

interface TextChange {
  buffer: PageBuffer;
  changes: ChangeSet;
  removed: boolean;
  edit: Edit;
}

function toTextChange(buffer: PageBuffer, change: PageChange): TextChange {
  const changes = changesTo(buffer, change);
  const removed = "text" in change && change.text === null;
  return { buffer, changes, removed, edit: textEdit(buffer, changes, removed) };
}

function changesTo({ text }: PageBuffer, change: PageChange): ChangeSet {
  if ("splices" in change) return toChangeSet(change.splices, text.length);
  if (change.text === null) return ChangeSet.empty(text.length);
  return smallestChange(text.toString(), change.text);
}

export function firstChangeIn(changes: ChangeSet): number {
  let start: number | undefined;
  changes.iterChangedRanges((from) => {
    start ??= from;
  });
  return start ?? 0;
}

function toPageEdit({ page, content }: { page: number; content: PageText }): PageEdit {
  return { page, text: content?.toString() ?? null };
}

function* inParts<T>(all: T[]): Generator<T[]> {
  for (let at = 0; at < all.length; at += PAGES_AT_ONCE) yield all.slice(at, at + PAGES_AT_ONCE);
}

/** Its path within the file on disk, if it is a member. */
export function memberPathOf({ entry, source }: Database): string | undefined {
  return entry?.pack ? entry.steps.slice(1).join("//") : source.member;
}

/** Without its edits, and with its pack around it if that holds it as it was opened. */
export function asOpened(file: Database): Source {
  const outer = file.entry?.outermost;
  let isInPlace = !!file.entry?.pack;
  for (let at = file.entry; at?.pack; at = at.pack.entry) {
    isInPlace &&= !(at.added || at.renamed || at.replacement || /^\/|\/\/|\/$/.test(at.name));
  }
  const bytes = outer?.replacement ?? outer?.originalIfRead;
  return outer && bytes && isInPlace
    ? { name: outer.fileName, bytes, member: memberPathOf(file) }
    : file.source;
}

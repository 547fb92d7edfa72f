import type { Call } from "../core/protocol.ts";
import type {
  DocumentInfo,
  Measurement,
  OpenedDocument,
  PageEdit,
  Result,
  SaveChoice,
  SaveKind,
  Source,
} from "../core/types.ts";
import { History, type Place } from "./history.ts";
import { PageBuffer } from "./page-buffer.ts";
import { PageIndex } from "./page-index.ts";
import { ProblemList } from "./problem-list.ts";
import { replacement } from "./replacement.ts";
import { SerialQueue } from "./serial-queue.ts";
import { Signal } from "./signal.ts";
import { TabSet } from "./tab-set.ts";

export const TYPING_PAUSE_MS = 200;

type Request<T> = (call: Call, key: number) => Promise<Result<T>>;

/** What the core said, and the file's revision that it said it of. */
export interface Answer<T> {
  result: Result<T>;
  revision: number;
}

export interface Build {
  blob: Blob;
  /** Nothing for a text. */
  size: Measurement | undefined;
  /** Counts the edits that went into the file as downloaded. */
  markSaved(): void;
}

/** An open database as the page holds it, and the keeping of the worker's copy in step with it. */
export class OpenFile {
  readonly key: number;
  readonly source: Source;
  readonly info: DocumentInfo;
  readonly saveChoices: SaveChoice[];
  readonly history = new History();
  readonly tabs = new TabSet();
  readonly changed = new Signal();
  /** The core has caught up with the edits. */
  readonly checked = new Signal();
  readonly #call: Call;
  readonly #buffers = new Map<number, PageBuffer>();
  // A save must not have a check slip in between its steps, nor anything follow the closing.
  readonly #work = new SerialQueue();
  #pages: PageIndex;
  #problems = new ProblemList([]);
  #revision = 0;
  #closed = false;
  #showsOriginalProblems = false;
  #checkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(call: Call, key: number, source: Source, opened: OpenedDocument) {
    this.#call = call;
    this.key = key;
    this.source = source;
    this.info = opened.info;
    this.saveChoices = opened.saveChoices;
    this.#pages = new PageIndex(opened.pages);
  }

  get name(): string {
    return this.source.name;
  }

  get pages(): PageIndex {
    return this.#pages;
  }

  get problems(): ProblemList {
    return this.#problems;
  }

  /** Rises whenever the text of any page may have changed. */
  get revision(): number {
    return this.#revision;
  }

  /** Whether `problems` includes the warnings and hints that the opened binary had already. */
  get showsOriginalProblems(): boolean {
    return this.#showsOriginalProblems;
  }

  get closed(): boolean {
    return this.#closed;
  }

  get unsaved(): boolean {
    return [...this.#buffers.values()].some((buffer) => buffer.unsaved);
  }

  get unsavedComments(): boolean {
    return [...this.#buffers.values()].some((buffer) => buffer.unsavedComments);
  }

  async buffer(page: number): Promise<PageBuffer> {
    const known = this.#buffers.get(page);
    if (known) return known;
    const [text = null] = await this.#call("texts", this.key, [page]);
    return this.#buffers.get(page) ?? this.#addBuffer(page, text);
  }

  findUser(name: string): Promise<number | null> {
    return this.#call("findUser", this.key, name);
  }

  /** Hands pending edits to the core, and learns the problems of the whole file. */
  check(): Promise<void> {
    return this.#work.run(() => this.#check());
  }

  showOriginalProblems(show: boolean): Promise<void> {
    this.#showsOriginalProblems = show;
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
  async ask<T>(request: Request<T>, others: OpenFile[] = []): Promise<Answer<T>> {
    for (const other of others) await other.check();
    return this.#work.run(() => this.#ask(request, others));
  }

  /** Asks for edits and applies them in one turn, so that a download asked for next has them. */
  edit<T extends { edits: PageEdit[] }>(request: Request<T>): Promise<Result<T> | "stale"> {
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
  apply(edits: PageEdit[], revision: number): Promise<{ place?: Place } | "stale"> {
    return this.#work.run(() => this.#apply(edits, revision));
  }

  /** Builds a file from every edit so far. */
  async build(kind: SaveKind): Promise<Result<Build>> {
    this.history.endStep();
    const { result } = await this.ask<Build>(async (call, key) => {
      const saved = await call("save", key, kind);
      if (!saved.ok) return saved;
      const built = [...this.#buffers.values()].map((buffer) => ({
        buffer,
        content: buffer.checkedContent,
      }));
      const markSaved = (): void => {
        for (const { buffer, content } of built) {
          buffer.markSaved(content);
          if (kind === "text") buffer.markCommentsSaved(content);
        }
        this.changed.emit();
      };
      const measured = kind === "text" ? undefined : await call("measure", key);
      if (measured?.ok === false) return measured;
      return { ok: true, value: { blob: saved.value, size: measured?.value, markSaved } };
    });
    return result;
  }

  /** Catches up after the core has learnt names, and gives the number of users that gained one. */
  applyNames(): Promise<number> {
    return this.#work.run(async () => {
      if (this.#closed) return 0;
      const hashedBefore = this.#pages.hashedCount;
      this.#revision += 1;
      for (const buffer of [...this.#buffers.values()]) {
        if (buffer.revision > 0 || buffer.removed) continue;
        buffer.reprint(await this.#call("text", this.key, buffer.page));
      }
      // The core reprints a page whose edits were all undone, but its history needs our text.
      await this.#send(this.touchedBuffers());
      this.#pages = new PageIndex(await this.#call("pages", this.key));
      await this.#check();
      return hashedBefore - this.#pages.hashedCount;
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
    return this.#work.run(() => this.#call("close", this.key));
  }

  touchedBuffers(): PageBuffer[] {
    return [...this.#buffers.values()].filter((buffer) => buffer.revision > 0);
  }

  async #ask<T>(request: Request<T>, others: OpenFile[]): Promise<Answer<T>> {
    const revision = this.#revision;
    await this.#check();
    const closed = [this, ...others].find((file) => file.closed);
    if (!closed) return { result: await request(this.#call, this.key), revision };
    const message = `${closed.name} is no longer open`;
    return { result: { ok: false, error: { kind: "invalid", message, problems: [] } }, revision };
  }

  async #apply(edits: PageEdit[], revision: number): Promise<{ place?: Place } | "stale"> {
    if (this.#closed) return "stale";
    await this.#loadBuffers(edits.map((edit) => edit.page));
    if (revision !== this.#revision) return "stale";
    const transaction = replacement(edits, this.#buffers);
    if (transaction) this.history.commit(transaction);
    await this.#check();
    return { place: transaction?.after };
  }

  #pendingBuffers(): PageBuffer[] {
    return [...this.#buffers.values()].filter((buffer) => buffer.needsCheck);
  }

  // One request for them all, as a patch can touch hundreds.
  async #loadBuffers(pages: number[]): Promise<void> {
    const missing = pages.filter((page) => !this.#buffers.has(page));
    const texts = await this.#call("texts", this.key, missing);
    for (const [index, page] of missing.entries()) {
      if (!this.#buffers.has(page)) this.#addBuffer(page, texts[index] ?? null);
    }
  }

  #addBuffer(page: number, text: string | null): PageBuffer {
    const buffer = new PageBuffer(page, text);
    buffer.diagnose(this.#problems.of(page));
    buffer.changed.listen(() => {
      this.#revision += 1;
      if (buffer.removed) this.tabs.close(page);
      clearTimeout(this.#checkTimer);
      this.#checkTimer = setTimeout(() => void this.check(), TYPING_PAUSE_MS);
      this.changed.emit();
    });
    this.#buffers.set(page, buffer);
    return buffer;
  }

  async #check(): Promise<void> {
    if (this.#closed) return;
    await this.#send(this.#pendingBuffers());
    const shown = this.tabs.active?.page;
    const problems = await this.#call(
      "assist.problems",
      this.key,
      this.#showsOriginalProblems,
      shown,
    );
    const buffers = [...this.#buffers.values()];
    // If typing went on meanwhile the reply is stale, and another check is already due.
    if (buffers.some((buffer) => buffer.needsCheck)) return;
    this.#problems = new ProblemList(problems);
    for (const buffer of buffers) buffer.diagnose(this.#problems.of(buffer.page));
    this.changed.emit();
    this.checked.emit();
  }

  async #send(buffers: PageBuffer[]): Promise<void> {
    if (buffers.length === 0) return;
    const sent = buffers.map((buffer) => ({
      buffer,
      revision: buffer.revision,
      content: buffer.content,
    }));
    const replies = await this.#call("setTexts", this.key, buffers.map(toPageEdit));
    for (const { buffer, revision, content } of sent) buffer.markChecked(revision, content);
    for (const page of replies) this.#pages.update(page);
  }
}

function toPageEdit({ page, content }: PageBuffer): PageEdit {
  return { page, text: content?.toString() ?? null };
}

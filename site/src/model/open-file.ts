import type { Call } from "../core/protocol.ts";
import type {
  DocumentInfo,
  OpenedDocument,
  Result,
  SaveChoice,
  SaveKind,
  Source,
} from "../core/types.ts";
import { History } from "./history.ts";
import { PageBuffer } from "./page-buffer.ts";
import { PageIndex } from "./page-index.ts";
import { ProblemList } from "./problem-list.ts";
import { SerialQueue } from "./serial-queue.ts";
import { Signal } from "./signal.ts";
import { TabSet } from "./tab-set.ts";

const TYPING_PAUSE_MS = 200;

/** An open database as the page holds it, and the keeping of the worker's copy in step with it. */
export class OpenFile {
  readonly key: number;
  readonly source: Source;
  readonly info: DocumentInfo;
  readonly saveChoices: SaveChoice[];
  readonly history = new History();
  readonly tabs = new TabSet();
  readonly changed = new Signal();
  readonly #call: Call;
  readonly #buffers = new Map<number, PageBuffer>();
  // A save must not have a check slip in between its steps, nor anything follow the closing.
  readonly #work = new SerialQueue();
  #pages: PageIndex;
  #problems = new ProblemList([]);
  #closed = false;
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

  get unsaved(): boolean {
    return [...this.#buffers.values()].some((buffer) => buffer.unsaved);
  }

  async buffer(page: number): Promise<PageBuffer> {
    const known = this.#buffers.get(page);
    if (known) return known;
    const text = await this.#call("text", this.key, page);
    return this.#buffers.get(page) ?? this.#addBuffer(page, text);
  }

  findUser(name: string): Promise<number | null> {
    return this.#call("findUser", this.key, name);
  }

  /** Hands pending edits to the core, and learns the problems of the whole file. */
  check(): Promise<void> {
    return this.#work.run(() => this.#check());
  }

  /** Builds a file from every edit so far. They count as saved once `deliver` has had it. */
  save(kind: SaveKind, deliver: (file: Blob) => void): Promise<Result<Blob>> {
    this.history.endStep();
    return this.#work.run(async () => {
      await this.#check();
      const saved = await this.#call("save", this.key, kind);
      if (saved.ok) {
        deliver(saved.value);
        for (const buffer of this.#buffers.values()) buffer.markSaved(buffer.checkedText);
        this.changed.emit();
      }
      return saved;
    });
  }

  /** Catches up after the core has learnt names, and gives the number of users that gained one. */
  applyNames(): Promise<number> {
    return this.#work.run(async () => {
      if (this.#closed) return 0;
      const hashedBefore = this.#pages.hashedCount;
      for (const buffer of [...this.#buffers.values()]) {
        // The core reprints a page whose edits were all undone, but its history needs our text.
        if (buffer.revision > 0) await this.#send(buffer);
        else buffer.reprint(await this.#call("text", this.key, buffer.page));
      }
      this.#pages = new PageIndex(await this.#call("pages", this.key));
      await this.#check();
      return hashedBefore - this.#pages.hashedCount;
    });
  }

  /** Opens the file again in a new worker, with its edits. */
  async replay(call: Call): Promise<void> {
    const opened = await call("open", this.key, this.source);
    if (!opened.ok) throw new Error(`${this.name} did not open again: ${opened.error.message}`);
    for (const buffer of this.#buffers.values()) {
      if (buffer.revision > 0) await call("setText", this.key, buffer.page, buffer.text.toString());
    }
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#work.run(() => this.#call("close", this.key));
  }

  #addBuffer(page: number, text: string): PageBuffer {
    const buffer = new PageBuffer(page, text);
    buffer.diagnose(this.#problems.of(page));
    buffer.changed.listen(() => {
      clearTimeout(this.#checkTimer);
      this.#checkTimer = setTimeout(() => void this.check(), TYPING_PAUSE_MS);
      this.changed.emit();
    });
    this.#buffers.set(page, buffer);
    return buffer;
  }

  async #check(): Promise<void> {
    if (this.#closed) return;
    for (const buffer of [...this.#buffers.values()]) {
      if (buffer.needsCheck) await this.#send(buffer);
    }
    const problems = await this.#call("problems", this.key);
    const buffers = [...this.#buffers.values()];
    // If typing went on meanwhile the reply is stale, and another check is already due.
    if (buffers.some((buffer) => buffer.needsCheck)) return;
    this.#problems = new ProblemList(problems);
    for (const buffer of buffers) buffer.diagnose(this.#problems.of(buffer.page));
    this.changed.emit();
  }

  async #send(buffer: PageBuffer): Promise<void> {
    const { revision, text } = buffer;
    const reply = await this.#call("setText", this.key, buffer.page, text.toString());
    buffer.markChecked(revision, text);
    if (revision !== buffer.revision) return;
    this.#pages.update(reply.page);
    buffer.diagnose(reply.problems);
  }
}

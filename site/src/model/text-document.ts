import { ChangeSet, type ChangeSpec, EditorSelection, type Text } from "@codemirror/state";
import { signal } from "@preact/signals";
import { shortName } from "../base/names.ts";
import { folderOf } from "../base/paths.ts";
import { SerialQueue } from "../base/serial-queue.ts";
import type {
  FileProblem,
  Fix,
  FixableProblem,
  PrintedFile,
  Problem,
} from "../platform/core/types.ts";
import { yamlComment } from "./comments.ts";
import { type Buildable, type Built, isError, type Purpose } from "./content.ts";
import { firstChangeIn, TYPING_PAUSE_MS } from "./database.ts";
import type { Entry } from "./entry.ts";
import { type History, type Place, textEdit, type UndoStep } from "./history.ts";
import { stringOf } from "./long-text.ts";
import type { Pack } from "./pack.ts";
import { PageBuffer } from "./page-buffer.ts";
import type { Session } from "./session.ts";
import { smallestChange } from "./text-diff.ts";

/** A large text takes a while to check, so it waits for a longer pause. */
const CHARACTERS_PER_MS_OF_PAUSE = 10_000;

/** What a text is built into. */
export interface TextTarget extends Omit<PrintedFile, "text"> {
  base: Uint8Array | undefined;
  /** Set if the entry is itself the text: the name of the binary that it builds. */
  binaryName?: string;
}

export interface TextProblem extends Omit<Problem, "page"> {
  /** They count in the text that was checked. */
  fixes?: { label: string; changes: ChangeSpec }[];
}

/** A selection in a text. */
export interface Position {
  from: number;
  to?: number;
}

/** Where a file is, or is about to be. */
export interface Whereabouts {
  /** Its name in `pack`, or else its path in the game. For a file that is alone, a guess. */
  readonly path: string;
  readonly pack: Pack | undefined;
}

/** A file that is edited as one text: BYML as YAML, or messages. */
export class TextDocument implements Buildable, Whereabouts {
  readonly kind = "text";
  readonly entry: Entry;
  readonly target: TextTarget;
  readonly buffer: PageBuffer;
  readonly #checks = new SerialQueue();
  readonly #problems = signal<FixableProblem[]>([]);
  #found: TextProblem[] = [];
  #lastSound: Text;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(entry: Entry, { text, ...target }: TextTarget & { text: string }, lines?: Text) {
    this.entry = entry;
    this.target = target;
    this.buffer = new PageBuffer(0, text, yamlComment, lines);
    this.#lastSound = this.buffer.text;
    this.buffer.changed.listen(() => this.checkSoon());
    this.checkSoon();
  }

  get name(): string {
    return this.entry.fileName;
  }

  /** That of the binary, even if the entry is a text. */
  get path(): string {
    return folderOf(this.entry.name) + (this.target.binaryName ?? this.name);
  }

  get pack(): Pack | undefined {
    return this.entry.pack;
  }

  get isYaml(): boolean {
    return this.target.textEnding === ".yml";
  }

  get history(): History {
    return this.entry.project.history;
  }

  get shown(): PageBuffer {
    return this.buffer;
  }

  get layers(): string[] {
    return this.target.layers;
  }

  get notices(): FileProblem[] {
    return this.target.notices;
  }

  get revision(): number {
    return this.buffer.revision;
  }

  get stamp(): unknown {
    return this.revision;
  }

  get edited(): boolean {
    return this.buffer.edited;
  }

  get unsaved(): boolean {
    return this.buffer.unsaved;
  }

  get unsavedComments(): boolean {
    return this.buffer.unsavedComments;
  }

  /** As of the last check. */
  get problems(): FixableProblem[] {
    return this.#problems.value;
  }

  get errors(): number {
    return this.problems.filter(isError).length;
  }

  titleOf(_page?: number): string {
    return shortName(this.name);
  }

  text(): string {
    return stringOf(this.buffer.text);
  }

  /** For a step that spans files. `select` is a place in the new text. */
  prepare(spec: ChangeSpec, select?: Position): UndoStep | undefined {
    const { entry, buffer } = this;
    const changes = ChangeSet.of(spec, buffer.text.length);
    if (changes.empty) return undefined;
    const start = { from: firstChangeIn(changes) };
    const placeOf = ({ from, to }: Position): Place => ({
      entry,
      buffer,
      selection: EditorSelection.single(from, to),
    });
    return {
      edits: [textEdit(buffer, changes)],
      before: placeOf(start),
      after: placeOf(select ?? start),
    };
  }

  /** Edits the text as one step of undo. With `select`, also shows it. */
  edit(spec: ChangeSpec, select?: Position): void {
    const step = this.prepare(spec, select);
    if (step) this.history.commit(step);
    if (select) this.show(select);
  }

  setText(text: string): void {
    this.edit(smallestChange(this.text(), text));
  }

  /** A fix counts in the text that was checked, so after more typing it waits for the next check. */
  async applyFix({ from, message, title }: Fix): Promise<void> {
    if (this.buffer.needsCheck) await this.check();
    if (this.buffer.needsCheck) return;
    const problem = this.#found.find((one) => one.from === from && one.message === message);
    const fix = problem?.fixes?.find(({ label }) => label === title);
    if (fix) this.edit(fix.changes);
  }

  show(position?: Position): void {
    const selection = position && EditorSelection.single(position.from, position.to);
    this.#session.reveal({ entry: this.entry, buffer: this.buffer, selection });
  }

  checkSoon(): void {
    clearTimeout(this.#timer);
    const pause = TYPING_PAUSE_MS + this.buffer.text.length / CHARACTERS_PER_MS_OF_PAUSE;
    this.#timer = setTimeout(() => void this.check(), pause);
  }

  /** Gives the problems of the text as it is when the check starts. */
  check(): Promise<Problem[]> {
    clearTimeout(this.#timer);
    return this.#checks.run(() => this.#check(this.buffer.text, this.revision));
  }

  async build(purpose: Purpose): Promise<Built> {
    const { text, revision } = this.buffer;
    const markSaved = (): void => this.buffer.markSaved(text);
    const { base, binaryName } = this.target;
    // The game's own file is good enough, even if its text has errors, such as a repeated key.
    if (base && !binaryName && !this.edited) return { ok: true, bytes: base, markSaved };
    if (purpose === "draft") {
      const built = await this.#toBinary(text, purpose, markSaved);
      return built.ok ? built : this.#toBinary(this.#lastSound, purpose, markSaved);
    }
    this.history.endStep();
    const problems = await this.#checks.run(() => this.#check(text, revision));
    if (!problems.some(isError)) return this.#toBinary(text, purpose, markSaved);
    const message = `${this.name} has errors`;
    return { ok: false, error: { kind: "has-errors", message }, at: this };
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
  }

  get #session(): Session {
    return this.entry.project.session;
  }

  async #toBinary(text: Text, purpose: Purpose, markSaved: () => void): Promise<Built> {
    const { base, version, byteOrder } = this.target;
    const target = base ? { base, bare: purpose === "draft" } : { version, byteOrder };
    // A draft is what the parents' types are read from, so it cannot wait for those.
    const built = await (purpose === "draft"
      ? this.#session.core.call("packs.toByml", this.path, stringOf(text), target)
      : this.#session.params.build(this, this.path, stringOf(text), target));
    return built.ok ? { ok: true, bytes: built.value, markSaved } : { ...built, at: this };
  }

  async #check(content: Text, revision: number): Promise<Problem[]> {
    const text = stringOf(content);
    let found: TextProblem[] = await this.#session.params.check(this, text, this.target.base);
    if (!found.some(isError)) {
      this.#lastSound = content;
      for (const check of this.#session.textChecks) found = found.concat(await check(this, text));
    }
    const problems = found.map(toProblem);
    // If typing went on meanwhile the reply is stale, and another check is already due.
    if (revision !== this.revision) return problems;
    this.#found = found;
    this.#problems.value = problems;
    this.buffer.markChecked(revision, content);
    this.buffer.diagnose(problems);
    return problems;
  }
}

function toProblem({ fixes, ...problem }: TextProblem): FixableProblem {
  const { from, to, message } = problem;
  return {
    ...problem,
    page: 0,
    fixes: fixes?.map(({ label }) => ({ from, to, message, title: label })),
  };
}

import { ChangeSet, type ChangeSpec, EditorSelection, type Text } from "@codemirror/state";
import type { Fix, FixableProblem } from "../../core/services/assist.ts";
import type { BymlFormat } from "../../core/services/packs.ts";
import type { FileProblem, Problem } from "../../core/types.ts";
import { yamlComment } from "../../model/comments.ts";
import { History } from "../../model/history.ts";
import { PageBuffer, smallestChange } from "../../model/page-buffer.ts";
import { SerialQueue } from "../../model/serial-queue.ts";
import type { DocumentContext, Position, TextProblem } from "../seam.ts";
import type { Built, Content, Entry, Purpose } from "./entry.ts";
import type { Pack } from "./pack.ts";
import { plainBuilder } from "./plain-builder.ts";

const TYPING_PAUSE_MS = 200;
/** A large text takes a while to check, so it waits for a longer pause. */
const CHARACTERS_PER_MS_OF_PAUSE = 10_000;

/** A text, and what it is built into. */
export interface YamlSource extends BymlFormat {
  text: string;
  layers: string[];
  notices: FileProblem[];
  base: Uint8Array | undefined;
  /** Set if the entry is a YAML file: the name of the binary that it builds. */
  binaryName?: string;
}

let pages = 0;

/** A BYML file as YAML. The text is the truth, whether or not it parses. */
export class YamlDocument implements Content, DocumentContext {
  readonly entry: Entry;
  readonly source: Omit<YamlSource, "text">;
  readonly buffer: PageBuffer;
  readonly history = new History();
  readonly #opened: Text;
  readonly #checks = new SerialQueue();
  #lastSound: Text;
  #edited = false;
  #found: TextProblem[] = [];
  #problems: Problem[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(entry: Entry, { text, ...source }: YamlSource) {
    this.entry = entry;
    this.source = source;
    this.buffer = new PageBuffer(++pages, text, yamlComment);
    this.#opened = this.buffer.text;
    this.#lastSound = this.#opened;
    this.buffer.changed.listen(() => {
      this.#edited = !this.buffer.text.eq(this.#opened);
      this.checkSoon();
      entry.touch();
    });
  }

  /** That of the binary, even if the entry is a YAML file. */
  get path(): string {
    const { name, fileName } = this.entry;
    return name.slice(0, name.length - fileName.length) + (this.source.binaryName ?? fileName);
  }

  get pack(): Pack | undefined {
    return this.entry.pack;
  }

  get layers(): string[] {
    return this.source.layers;
  }

  get revision(): number {
    return this.buffer.revision;
  }

  get edited(): boolean {
    return this.#edited;
  }

  get unsaved(): boolean {
    return this.buffer.unsaved;
  }

  get unsavedComments(): boolean {
    return this.buffer.unsavedComments;
  }

  /** As of the last check. */
  get problems(): Problem[] {
    return this.#problems;
  }

  get errors(): number {
    return this.#problems.filter(isError).length;
  }

  text(): string {
    return this.buffer.text.toString();
  }

  edit(spec: ChangeSpec, select?: Position): void {
    const { buffer } = this;
    const changes = ChangeSet.of(spec, buffer.text.length);
    let start = 0;
    changes.iterChangedRanges((from) => {
      start = from;
    });
    const place = (at: Position) => ({ page: buffer.page, selection: toSelection(at) });
    const [before, after] = [place({ from: start }), place(select ?? { from: start })];
    if (!changes.empty) this.history.commit({ edits: [{ buffer, changes }], before, after });
    if (select) this.show(select);
  }

  /** One step of undo, as is `revert`. */
  setText(text: string): void {
    this.edit(smallestChange(this.text(), text));
  }

  revert(): void {
    this.setText(this.#opened.toString());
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
    this.entry.project.show(this, position && toSelection(position));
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
    const { base, binaryName } = this.source;
    // The game's own file is good enough, even if its YAML has errors, such as a repeated key.
    if (base && !binaryName && !this.#edited) return { ok: true, bytes: base, markSaved };
    if (purpose === "draft") {
      const built = await this.#toByml(text, purpose, markSaved);
      return built.ok ? built : this.#toByml(this.#lastSound, purpose, markSaved);
    }
    this.history.endStep();
    const problems = await this.#checks.run(() => this.#check(text, revision));
    if (!problems.some(isError)) return this.#toByml(text, purpose, markSaved);
    const message = `${this.entry.fileName} has errors`;
    return { ok: false, error: { kind: "has-errors", message }, at: this.entry };
  }

  close(): void {
    clearTimeout(this.#timer);
    this.entry.project.forget(this);
  }

  async #toByml(text: Text, purpose: Purpose, markSaved: () => void): Promise<Built> {
    const { base, version, byteOrder } = this.source;
    const target = base ? { base, bare: purpose === "draft" } : { version, byteOrder };
    const { owner } = this.entry.project;
    // A draft is what other builders read, so it cannot wait for them.
    const builder = purpose === "draft" ? plainBuilder(owner.call) : owner.builderFor(this);
    const built = await builder.build(this.path, text.toString(), target);
    return built.ok ? { ok: true, bytes: built.value, markSaved } : { ...built, at: this.entry };
  }

  async #check(content: Text, revision: number): Promise<Problem[]> {
    const { project } = this.entry;
    const text = content.toString();
    let found = await project.owner.builderFor(this).check(text, this.source.base);
    if (!found.some(isError)) {
      this.#lastSound = content;
      found = found.concat(await project.owner.check(this, text));
    }
    const problems = found.map((problem) => toProblem(problem, this.buffer.page));
    // If typing went on meanwhile the reply is stale, and another check is already due.
    if (revision !== this.revision) return problems;
    this.#found = found;
    this.#problems = problems;
    this.buffer.markChecked(revision, content);
    this.buffer.diagnose(problems);
    project.noteChecked();
    return problems;
  }
}

function toProblem({ fixes, ...problem }: TextProblem, page: number): FixableProblem {
  const { from, to, message } = problem;
  return {
    ...problem,
    page,
    fixes: fixes?.map(({ label }) => ({ from, to, message, title: label })),
  };
}

function isError({ severity }: Pick<Problem, "severity">): boolean {
  return severity === "error";
}

function toSelection({ from, to }: Position): EditorSelection {
  return EditorSelection.single(from, to);
}

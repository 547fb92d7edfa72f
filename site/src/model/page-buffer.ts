import { type ChangeDesc, type ChangeSet, Text } from "@codemirror/state";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { Emitter } from "../base/emitter.ts";
import type { Problem } from "../platform/core/types.ts";
import { type CommentOf, hasOtherComments, xlinkComment } from "./comments.ts";
import { smallestChange } from "./text-diff.ts";

/** A page's text, or `null` while its user is removed or yet to be added. */
export type PageText = Text | null;

/** The text of one page. Once a page has been shown this is the truth, whether or not it parses. */
export class PageBuffer {
  readonly page: number;
  readonly changed = new Emitter<ChangeSet>();
  readonly diagnosed = new Emitter<Problem[]>();
  readonly #log: ChangeDesc[] = [];
  readonly #commentOf: CommentOf;
  readonly #state: Signal<{ text: Text; removed: boolean; revision: number }>;
  readonly #checked: Signal<{ revision: number; content: PageText }>;
  readonly #opened: Signal<PageText>;
  readonly #saved: Signal<PageText>;
  /** As it was opened, or last written out as text. */
  readonly #savedAsText: Signal<PageText>;
  readonly #edited = computed(() => !same(this.content, this.#opened.value));
  readonly #unsaved = computed(() => !same(this.content, this.#saved.value));
  readonly #unsavedComments = computed(() => {
    const { content } = this;
    if (!content || !this.#mayHaveComments) return false;
    return hasOtherComments(content, this.#savedAsText.value, this.#commentOf);
  });
  #mayHaveComments: boolean;
  #problems: Problem[] = [];
  #diagnosedVersion = 0;

  constructor(
    page: number,
    opened: string | null,
    commentOf = xlinkComment,
    text = Text.of((opened ?? "").split("\n")),
  ) {
    const content = opened === null ? null : text;
    this.page = page;
    this.#commentOf = commentOf;
    this.#mayHaveComments = !!opened?.includes("#");
    this.#state = signal({ text, removed: opened === null, revision: 0 });
    this.#checked = signal({ revision: 0, content });
    this.#opened = signal(content);
    this.#saved = signal(content);
    this.#savedAsText = signal(content);
  }

  get removed(): boolean {
    return this.#state.value.removed;
  }

  get content(): PageText {
    return this.removed ? null : this.text;
  }

  /** A removed page keeps its last text, for undo to bring back. */
  get text(): Text {
    return this.#state.value.text;
  }

  get opened(): PageText {
    return this.#opened.value;
  }

  /** Counts edits, undoing included. At 0 the text is the core's own. */
  get revision(): number {
    return this.#state.value.revision;
  }

  /** Counts every change of the text, so that `follow` can start from any of them. */
  get version(): number {
    return this.#log.length;
  }

  /** Where an offset into the text of an earlier version is now. */
  follow(offset: number, version: number, side: -1 | 1 = 1): number {
    return this.#log.slice(version).reduce((at, changes) => changes.mapPos(at, side), offset);
  }

  /** What the core is known to hold. */
  get checkedContent(): PageText {
    return this.#checked.value.content;
  }

  get needsCheck(): boolean {
    return this.#checked.value.revision !== this.revision;
  }

  get edited(): boolean {
    return this.#edited.value;
  }

  get unsaved(): boolean {
    return this.#unsaved.value;
  }

  /** Whether it has any that the core did not print. */
  get hasComments(): boolean {
    const { content } = this;
    return (
      !!content && this.#mayHaveComments && hasOtherComments(content, this.opened, this.#commentOf)
    );
  }

  /** Whether it has comments that are in no file. */
  get unsavedComments(): boolean {
    return this.#unsavedComments.value;
  }

  /** The problems of the present text: none from an edit until the core has seen it. */
  get problems(): Problem[] {
    return this.#problems;
  }

  /** For `textEdit`, before it applies them. */
  expect(changes: ChangeSet): void {
    changes.iterChanges((_from, _to, _start, _end, inserted) => {
      this.#mayHaveComments ||= inserted.toString().includes("#");
    });
  }

  /** `result` is what the changes make of the present text. */
  apply(changes: ChangeSet, result: { text: Text; removed: boolean }): void {
    this.#log.push(changes.desc);
    this.#problems = [];
    this.#state.value = { ...result, revision: this.revision + 1 };
    this.changed.emit(changes);
  }

  /** Takes a new printing of a page that was never edited, as when its user gains a name. */
  reprint(printed: string): void {
    if (this.revision > 0 || this.removed) return;
    const changes = smallestChange(this.text.toString(), printed);
    if (changes.empty) return;
    const text = changes.apply(this.text);
    this.#log.push(changes.desc);
    batch(() => {
      this.#state.value = { text, removed: false, revision: 0 };
      this.#opened.value = this.#saved.value = this.#savedAsText.value = text;
      this.markChecked(0, text);
    });
    this.changed.emit(changes);
  }

  markChecked(revision: number, content: PageText): void {
    this.#checked.value = { revision, content };
  }

  markSaved(content: PageText): void {
    this.#saved.value = content;
  }

  markCommentsSaved(content: PageText): void {
    this.#savedAsText.value = content;
  }

  /** Takes the problems of the checked text, unless there have been edits since. */
  diagnose(problems: Problem[]): void {
    if (this.needsCheck) return;
    // Underlining afresh would close the tooltip that someone is reading.
    const known =
      this.#diagnosedVersion === this.version &&
      JSON.stringify(problems) === JSON.stringify(this.#problems);
    if (known) return;
    this.#diagnosedVersion = this.version;
    this.#problems = problems;
    this.diagnosed.emit(problems);
  }
}

function same(a: PageText, b: PageText): boolean {
  return a && b ? a.eq(b) : a === b;
}

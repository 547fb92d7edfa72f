import { type ChangeDesc, type ChangeSet, Text } from "@codemirror/state";
import type { Problem } from "../core/types.ts";
import { type CommentOf, hasOtherComments, xlinkComment } from "./comments.ts";
import { Signal } from "./signal.ts";
import { smallestChange } from "./text-diff.ts";

export { smallestChange };

/** A page's text, or `null` while its user is removed or yet to be added. */
export type Content = Text | null;

/** The text of one page. Once a page has been shown this is the truth, whether or not it parses. */
export class PageBuffer {
  readonly page: number;
  readonly changed = new Signal<ChangeSet>();
  readonly diagnosed = new Signal<Problem[]>();
  readonly #log: ChangeDesc[] = [];
  #text: Text;
  #removed: boolean;
  #revision = 0;
  #checked: { revision: number; content: Content };
  #saved: Content;
  #unsaved = false;
  readonly #commentOf: CommentOf;
  /** As it was opened, or last written out as text. */
  #savedAsText: Content;
  #unsavedComments: boolean | undefined = false;
  #problems: Problem[] = [];
  #diagnosedVersion = 0;

  constructor(page: number, text: string | null, commentOf = xlinkComment) {
    this.page = page;
    this.#commentOf = commentOf;
    this.#text = Text.of((text ?? "").split("\n"));
    this.#removed = text === null;
    this.#saved = this.content;
    this.#savedAsText = this.content;
    this.#checked = { revision: 0, content: this.content };
  }

  get removed(): boolean {
    return this.#removed;
  }

  get content(): Content {
    return this.#removed ? null : this.#text;
  }

  /** A removed page keeps its last text, for undo to bring back. */
  get text(): Text {
    return this.#text;
  }

  /** Counts edits, undoing included. At 0 the text is the core's own. */
  get revision(): number {
    return this.#revision;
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
  get checkedContent(): Content {
    return this.#checked.content;
  }

  get needsCheck(): boolean {
    return this.#checked.revision !== this.#revision;
  }

  get unsaved(): boolean {
    return this.#unsaved;
  }

  /** Whether it has comments that are in no file. */
  get unsavedComments(): boolean {
    this.#unsavedComments ??=
      !this.#removed && hasOtherComments(this.#text, this.#savedAsText, this.#commentOf);
    return this.#unsavedComments;
  }

  /** The problems of the present text: none from an edit until the core has seen it. */
  get problems(): Problem[] {
    return this.#problems;
  }

  apply(changes: ChangeSet, removed = this.#removed): void {
    this.#text = changes.apply(this.#text);
    this.#log.push(changes.desc);
    this.#removed = removed;
    this.#revision += 1;
    this.#unsaved = !same(this.content, this.#saved);
    this.#unsavedComments = undefined;
    this.#problems = [];
    this.changed.emit(changes);
  }

  /** Takes a new printing of a page that was never edited, as when its user gains a name. */
  reprint(text: string): void {
    if (this.#revision > 0 || this.#removed) return;
    const changes = smallestChange(this.#text.toString(), text);
    if (changes.empty) return;
    this.#text = changes.apply(this.#text);
    this.#log.push(changes.desc);
    this.#saved = this.#text;
    this.#savedAsText = this.#text;
    this.#checked = { revision: 0, content: this.#text };
    this.changed.emit(changes);
  }

  markChecked(revision: number, content: Content): void {
    this.#checked = { revision, content };
  }

  markSaved(content: Content): void {
    this.#saved = content;
    this.#unsaved = !same(this.content, content);
  }

  markCommentsSaved(content: Content): void {
    this.#savedAsText = content;
    this.#unsavedComments = undefined;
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

function same(a: Content, b: Content): boolean {
  return a && b ? a.eq(b) : a === b;
}

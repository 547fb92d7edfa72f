import type { ChangeSet, EditorSelection } from "@codemirror/state";
import { batch } from "@preact/signals";
import { Revision } from "../base/revision.ts";
import type { Entry } from "./entry.ts";
import type { PageBuffer } from "./page-buffer.ts";

/** Makes one change, to a text or to a file, and gives the one that takes it back. */
export type Edit = () => Edit;

/** What to show. */
export interface Place {
  entry?: Entry;
  buffer?: PageBuffer;
  selection?: EditorSelection;
}

/** One step of undo: edits to any number of files, and what was in view on either side. */
export interface UndoStep {
  edits: Edit[];
  before: Place;
  after: Place;
  /** Set for a keystroke, which may join the step before. `composing` always does. */
  typing?: "insert" | "delete" | "composing";
}

/**
 * `removed` removes the page's user, or adds it. The work is done here, for the text as it is now,
 * so that making, undoing or redoing a step of a thousand pages takes no time.
 */
export function textEdit(buffer: PageBuffer, changes: ChangeSet, removed = buffer.removed): Edit {
  const before = { text: buffer.text, removed: buffer.removed };
  const after = { text: changes.apply(before.text), removed };
  const inverse = changes.invert(before.text);
  buffer.expect(changes);
  const redo: Edit = () => {
    buffer.apply(changes, after);
    return undo;
  };
  const undo: Edit = () => {
    buffer.apply(inverse, before);
    return redo;
  };
  return redo;
}

/** The undo history of a project: its typing, its members and its files. */
export class History {
  readonly #revision = new Revision();
  /** A step here holds the edits that take it to the other list. */
  #done: UndoStep[] = [];
  #undone: UndoStep[] = [];
  #mayJoin = false;

  can(direction: "undo" | "redo"): boolean {
    this.#revision.read();
    return (direction === "undo" ? this.#done : this.#undone).length > 0;
  }

  /** Puts the steps so far out of undo's reach: one stray key must not drop a whole visit's work. */
  startHere(): void {
    this.#done = [];
    this.#undone = [];
    this.#revision.raise();
  }

  commit(step: UndoStep): void {
    batch(() => {
      const edits = run(step.edits);
      const last = this.#done.at(-1);
      if (last && this.#mayJoin && continuesTyping(last, step)) {
        last.edits.unshift(...edits);
        last.after = step.after;
      } else {
        this.#done.push({ ...step, edits });
      }
      this.#undone = [];
      this.#mayJoin = true;
      this.#revision.raise();
    });
  }

  /** Makes the next keystroke start a step, so that undoing can come back to this very text. */
  endStep(): void {
    this.#mayJoin = false;
  }

  /** Gives the place to show, if there was anything to undo. */
  undo(): Place | undefined {
    return this.#move(this.#done, this.#undone)?.before;
  }

  redo(): Place | undefined {
    return this.#move(this.#undone, this.#done)?.after;
  }

  #move(from: UndoStep[], to: UndoStep[]): UndoStep | undefined {
    const step = from.pop();
    if (!step) return undefined;
    this.endStep();
    batch(() => {
      to.push({ ...step, edits: run(step.edits) });
      this.#revision.raise();
    });
    return step;
  }
}

function run(edits: Edit[]): Edit[] {
  return edits.map((edit) => edit()).reverse();
}

function continuesTyping({ typing, after }: UndoStep, { typing: next, before }: UndoStep): boolean {
  if (!typing || after.buffer !== before.buffer) return false;
  if (next === "composing") return true;
  return next === typing && !!before.selection && !!after.selection?.eq(before.selection);
}

import type { ChangeSet, EditorSelection } from "@codemirror/state";
import type { PageBuffer } from "./page-buffer.ts";

export interface PageEdit {
  buffer: PageBuffer;
  changes: ChangeSet;
  /** Set to remove the page's user, or to add it. */
  removed?: boolean;
}

export interface Place {
  page: number;
  selection: EditorSelection;
}

/** One step of undo: edits to any number of pages, and where the cursor was on either side. */
export interface Transaction {
  edits: PageEdit[];
  before: Place;
  after: Place;
  /** Set for a keystroke, which may join the step before. `composing` always does. */
  typing?: "insert" | "delete" | "composing";
}

interface Step extends Transaction {
  /** In the order in which they are to be applied. */
  inverses: PageEdit[];
}

/** The undo history of one file, across all of its pages. */
export class History {
  #done: Step[] = [];
  #undone: Step[] = [];
  #mayJoin = false;
  #startsEdited = false;

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** Whether the text may differ from what was opened. */
  get hasEdits(): boolean {
    return this.#startsEdited || this.canUndo;
  }

  /** Puts the steps so far out of undo's reach: one stray key must not drop a whole visit's work. */
  startHere(): void {
    this.#startsEdited = this.hasEdits;
    this.#done = [];
    this.#undone = [];
  }

  commit(transaction: Transaction): void {
    const inverses: PageEdit[] = [];
    for (const { buffer, changes, removed } of transaction.edits) {
      inverses.unshift({ buffer, changes: changes.invert(buffer.text), removed: buffer.removed });
      buffer.apply(changes, removed);
    }
    const last = this.#done.at(-1);
    if (last && this.#mayJoin && continuesTyping(last, transaction)) {
      last.edits.push(...transaction.edits);
      last.inverses.unshift(...inverses);
      last.after = transaction.after;
    } else {
      this.#done.push({ ...transaction, edits: [...transaction.edits], inverses });
    }
    this.#undone = [];
    this.#mayJoin = true;
  }

  /** Makes the next keystroke start a step, so that undoing can come back to this very text. */
  endStep(): void {
    this.#mayJoin = false;
  }

  /** Gives the place to show, if there was anything to undo. */
  undo(): Place | undefined {
    return this.#move(this.#done, this.#undone, "inverses")?.before;
  }

  redo(): Place | undefined {
    return this.#move(this.#undone, this.#done, "edits")?.after;
  }

  #move(from: Step[], to: Step[], direction: "edits" | "inverses"): Step | undefined {
    const step = from.pop();
    if (!step) return undefined;
    to.push(step);
    this.endStep();
    for (const { buffer, changes, removed } of step[direction]) buffer.apply(changes, removed);
    return step;
  }
}

function continuesTyping(last: Transaction, next: Transaction): boolean {
  if (!last.typing || last.after.page !== next.before.page) return false;
  if (next.typing === "composing") return true;
  return next.typing === last.typing && last.after.selection.eq(next.before.selection);
}

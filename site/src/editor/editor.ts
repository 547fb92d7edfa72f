import { autocompletion } from "@codemirror/autocomplete";
import { setDiagnostics } from "@codemirror/lint";
import {
  EditorSelection,
  EditorState,
  type Extension,
  type SelectionRange,
  type StateEffect,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Emitter } from "../base/emitter.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import type { FixableProblem } from "../platform/core/types.ts";
import { fixActions } from "./quick-fixes.ts";

// A completion that is answered after the view has taken another state still looks for its field.
const IN_EVERY_STATE = autocompletion();

/** How a page was left: its cursor and folds are in the state. */
interface Parked {
  state: EditorState;
  scroll?: StateEffect<unknown>;
}

/** One CodeMirror view that shows any buffer, and follows what happens to the buffers. */
export class Editor {
  /** The text on show, or its cursor, has changed. */
  readonly moved = new Emitter();
  readonly #view: EditorView;
  readonly #onEdit: (buffer: PageBuffer, edit: Transaction) => void;
  readonly #extensionsFor: (buffer: PageBuffer) => Extension;
  readonly #parked = new WeakMap<PageBuffer, Parked>();
  #shown: PageBuffer | undefined;
  #reportingEdit = false;

  /** `onEdit` must apply the edit to the buffer. */
  constructor(
    onEdit: (buffer: PageBuffer, edit: Transaction) => void,
    extensionsFor: (buffer: PageBuffer) => Extension,
  ) {
    this.#extensionsFor = extensionsFor;
    this.#onEdit = onEdit;
    this.#view = new EditorView({
      dispatchTransactions: (transactions) => this.#dispatch(transactions),
    });
  }

  get view(): EditorView {
    return this.#view;
  }

  get cursor(): { buffer: PageBuffer; range: SelectionRange } | undefined {
    return this.#shown && { buffer: this.#shown, range: this.#view.state.selection.main };
  }

  show(buffer: PageBuffer | undefined): void {
    if (buffer === this.#shown) return;
    if (this.#shown) {
      const scroll = this.#view.scrollSnapshot();
      this.#parked.set(this.#shown, { state: this.#view.state, scroll });
    }
    this.#shown = buffer;
    const parked = buffer && (this.#parked.get(buffer) ?? this.#adopt(buffer));
    this.#view.setState(parked?.state ?? EditorState.create({ extensions: IN_EVERY_STATE }));
    this.#view.dispatch({ effects: parked?.scroll ?? EditorView.scrollIntoView(0, { y: "end" }) });
    this.moved.emit();
  }

  /** Selects in the page on show. Folds around the selection open by themselves. */
  select(wanted: EditorSelection): void {
    const { length } = this.#view.state.doc;
    // A problem's place may be a moment older than the text.
    const fits = wanted.ranges.every((range) => range.to <= length);
    const selection = fits ? wanted : EditorSelection.single(length);
    // Leaves room to see the block under a heading.
    const yMargin = this.#view.scrollDOM.clientHeight * 0.4;
    const effects = EditorView.scrollIntoView(selection.main, { yMargin });
    this.#view.dispatch({ selection, effects });
  }

  focus(): void {
    this.#view.focus();
  }

  #dispatch(transactions: readonly Transaction[]): void {
    this.#view.update(transactions);
    for (const edit of transactions) {
      if (!edit.docChanged || !this.#shown) continue;
      this.#reportingEdit = true;
      try {
        this.#onEdit(this.#shown, edit);
      } finally {
        this.#reportingEdit = false;
      }
    }
    this.#noteMove(transactions);
  }

  #noteMove(transactions: readonly Transaction[]): void {
    if (transactions.some((transaction) => transaction.docChanged || transaction.selection)) {
      this.moved.emit();
    }
  }

  #adopt(buffer: PageBuffer): Parked {
    const plain = EditorState.create({
      doc: buffer.text,
      extensions: [this.#extensionsFor(buffer), IN_EVERY_STATE],
    });
    const parked = { state: plain.update(underline(plain, buffer.problems)).state };
    this.#parked.set(buffer, parked);
    buffer.changed.listen((changes) => {
      if (!this.#reportingEdit) this.#follow(buffer, () => ({ changes, filter: false }));
    });
    buffer.diagnosed.listen((problems) => {
      this.#follow(buffer, (state) => underline(state, problems));
    });
    return parked;
  }

  /** Updates a page's state, shown or not, without reporting that as an edit. */
  #follow(buffer: PageBuffer, describe: (state: EditorState) => TransactionSpec): void {
    const parked = this.#parked.get(buffer);
    if (buffer === this.#shown) {
      const { state } = this.#view;
      const transactions = [state.update(describe(state))];
      this.#view.update(transactions);
      this.#noteMove(transactions);
    } else if (parked) {
      const transaction = parked.state.update(describe(parked.state));
      parked.state = transaction.state;
      parked.scroll = parked.scroll?.map(transaction.changes);
    }
  }
}

function underline(state: EditorState, problems: FixableProblem[]): TransactionSpec {
  const { length } = state.doc;
  return setDiagnostics(
    state,
    problems.map((problem) => ({
      from: Math.min(problem.from, length),
      to: Math.min(problem.to, length),
      severity: problem.severity,
      message: problem.message,
      actions: fixActions(problem),
    })),
  );
}

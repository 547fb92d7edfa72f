import {
  EditorSelection,
  EditorState,
  type Extension,
  StateField,
  type Text,
  Transaction,
} from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Range } from "../../platform/core/types.ts";
import type { Table } from "./table.ts";

const HIDDEN = Decoration.replace({ block: true });

function wholeLines(text: Text, from: number, to: number): Range {
  return { from: text.lineAt(from).from, to: text.lineAt(to).to };
}

function holds(outer: Range, { from, to }: Range): boolean {
  return outer.from <= from && to <= outer.to;
}

/** By the keys or the mouse, and not by a search, an undo or a link. */
function isMovedByHand(transaction: Transaction): boolean {
  return /^select(\.pointer)?$/.test(transaction.annotation(Transaction.userEvent) ?? "");
}

function hideAround(shown: Range | undefined, length: number): DecorationSet {
  const { from = 0, to = length } = shown ?? {};
  return Decoration.set([
    ...(from > 0 ? [HIDDEN.range(0, from - 1)] : []),
    ...(to < length ? [HIDDEN.range(to + 1, length)] : []),
  ]);
}

/** Hides all of a table but one row. Typing stays in that row, and a jump takes the view along. */
export function oneRow(table: Table): Extension {
  const shown = StateField.define<Range | undefined>({
    create: () => undefined,
    update(former, transaction) {
      const { changes, newDoc, selection } = transaction;
      if (!table.byRow.peek()) return undefined;
      const range =
        former && transaction.docChanged
          ? wholeLines(newDoc, changes.mapPos(former.from, -1), changes.mapPos(former.to, 1))
          : former;
      if (!selection || (range && holds(range, selection.main))) return range;
      if (transaction.docChanged || isMovedByHand(transaction)) return undefined;
      const row = table.rowAt(selection.main.from);
      const lines = row === undefined ? undefined : table.rangeOf(row);
      return lines && holds(lines, selection.main)
        ? wholeLines(newDoc, lines.from, lines.to)
        : undefined;
    },
  });

  const stayInside = EditorState.transactionFilter.of((transaction) => {
    const range = transaction.startState.field(shown);
    if (!range) return transaction;
    let isInside = true;
    transaction.changes.iterChangedRanges((from, to) => {
      isInside &&= holds(range, { from, to });
    });
    if (!isInside) return transaction.isUserEvent("input.replace") ? transaction : [];
    if (!isMovedByHand(transaction)) return transaction;
    const clamp = (at: number): number => Math.max(range.from, Math.min(at, range.to));
    const { ranges, mainIndex } = transaction.newSelection;
    if (ranges.every((one) => holds(range, one))) return transaction;
    const inside = ranges.map((one) => EditorSelection.range(clamp(one.anchor), clamp(one.head)));
    return [transaction, { selection: EditorSelection.create(inside, mainIndex) }];
  });

  // Selecting afresh has the field look again.
  const follower = ViewPlugin.define((view) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = table.byRow.subscribe((byRow) => {
      timer = setTimeout(() => {
        if (byRow === !!view.state.field(shown, false)) return;
        const { selection } = view.state;
        const isAtTop = byRow && selection.main.to === 0;
        view.dispatch({
          selection: isAtTop ? { anchor: table.rangeOf(0).from } : selection,
          scrollIntoView: true,
        });
      });
    });
    return {
      destroy() {
        stop();
        clearTimeout(timer);
      },
    };
  });

  const hiding = EditorView.decorations.compute([shown, "doc"], (state) =>
    hideAround(state.field(shown), state.doc.length),
  );
  return [shown, stayInside, follower, hiding];
}

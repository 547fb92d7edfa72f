import { ChangeSet, EditorSelection } from "@codemirror/state";
import type { PageEdit as NewText } from "../core/types.ts";
import type { PageEdit, Place, Transaction } from "./history.ts";
import type { PageBuffer } from "./page-buffer.ts";
import { smallestChange } from "./text-diff.ts";

/** The one transaction that gives pages their new texts, unless they have them already. */
export function replacement(
  texts: NewText[],
  buffers: ReadonlyMap<number, PageBuffer>,
): Transaction | undefined {
  const edits = texts
    .map(({ page, text }) => {
      const buffer = buffers.get(page);
      if (!buffer) throw new Error(`page ${page} has no buffer`);
      return toEdit(buffer, text);
    })
    .filter(({ buffer, changes, removed }) => !changes.empty || removed !== buffer.removed);
  const [first] = edits;
  if (!first) return undefined;
  return {
    edits,
    before: placeOf(edits.find((edit) => !edit.buffer.removed) ?? first),
    after: placeOf(edits.find((edit) => !edit.removed) ?? first),
  };
}

function toEdit(buffer: PageBuffer, text: string | null): PageEdit {
  if (text === null) return { buffer, changes: ChangeSet.empty(buffer.text.length), removed: true };
  return { buffer, changes: smallestChange(buffer.text.toString(), text), removed: false };
}

function placeOf({ buffer, changes }: PageEdit): Place {
  let start: number | undefined;
  changes.iterChangedRanges((from) => {
    start ??= from;
  });
  return { page: buffer.page, selection: EditorSelection.single(start ?? 0) };
}

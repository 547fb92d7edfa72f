import type { Transaction as EditorTransaction } from "@codemirror/state";
import type { Entry } from "../model/entry.ts";
import { textEdit, type UndoStep } from "../model/history.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import { code } from "./language.ts";

/** What was done in the editor, as a step for the project's history. */
export function toUndoStep(
  entry: Entry | undefined,
  buffer: PageBuffer,
  edit: EditorTransaction,
): UndoStep {
  return {
    edits: [textEdit(buffer, edit.changes)],
    before: { entry, buffer, selection: edit.startState.selection },
    after: { entry, buffer, selection: edit.newSelection },
    typing: typingKind(edit),
  };
}

// A new line, a paste or a command is none of these, and so is a step of its own.
function typingKind(edit: EditorTransaction): UndoStep["typing"] {
  if (edit.isUserEvent("input.type.compose.start")) return "insert";
  if (edit.isUserEvent("input.type.compose")) return "composing";
  if (edit.isUserEvent("input.type")) return "insert";
  if (edit.isUserEvent("delete.backward") || edit.isUserEvent("delete.forward")) return "delete";
  return undefined;
}

export function addsComment(edit: EditorTransaction): boolean {
  let found = false;
  edit.changes.iterChanges((_fromBefore, _toBefore, from, _to, inserted) => {
    const sign = inserted.toString().indexOf("#");
    if (sign < 0) return;
    const { text } = edit.newDoc.lineAt(from + sign);
    found ||= code(text) !== text;
  });
  return found;
}

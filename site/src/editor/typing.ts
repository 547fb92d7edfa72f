import type { Transaction as EditorTransaction } from "@codemirror/state";
import type { Transaction } from "../model/history.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import { code } from "./language.ts";

/** What was done in the editor, as a step for the file's history. */
export function toHistory(buffer: PageBuffer, edit: EditorTransaction): Transaction {
  return {
    edits: [{ buffer, changes: edit.changes }],
    before: { page: buffer.page, selection: edit.startState.selection },
    after: { page: buffer.page, selection: edit.newSelection },
    typing: typingKind(edit),
  };
}

// A new line, a paste or a command is none of these, and so is a step of its own.
function typingKind(edit: EditorTransaction): Transaction["typing"] {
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

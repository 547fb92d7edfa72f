import type { Transaction } from "@codemirror/state";

/** Whether an edit types a `#` that starts a comment. */
export function addsYamlComment(edit: Transaction): boolean {
  let found = false;
  edit.changes.iterChanges((_fromBefore, _toBefore, from, _to, inserted) => {
    const sign = inserted.toString().indexOf("#");
    if (sign < 0) return;
    const line = edit.newDoc.lineAt(from + sign);
    const before = line.text.slice(0, from + sign - line.from).replace(/"[^"]*"|'[^']*'/g, "x");
    found ||= !/["']|\S$/.test(before);
  });
  return found;
}

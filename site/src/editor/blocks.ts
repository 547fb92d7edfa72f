// Blocks are told by indentation, which serves the text with braces and without them alike.
import { foldService, type IndentContext, indentService } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { code } from "./language.ts";

function foldRange(
  state: EditorState,
  lineStart: number,
  lineEnd: number,
): { from: number; to: number } | null {
  const heading = state.doc.lineAt(lineStart);
  const depth = heading.text.search(/\S/);
  if (depth < 0 || heading.number === state.doc.lines) return null;

  let position = lineEnd + 1;
  let end: number | undefined;
  for (const line of state.doc.iterLines(heading.number + 1)) {
    const indent = line.search(/\S/);
    if (indent > depth) {
      end = position + line.length;
    } else if (indent >= 0 && line[indent] !== "#") {
      if (end && indent === depth && line[indent] === "}") end = position + indent;
      break;
    }
    position += line.length + 1;
  }
  return end ? { from: lineEnd, to: end } : null;
}

function indentation(context: IndentContext, position: number): number {
  const closes = /^\s*\}/.test(context.textAfterPos(position));
  // When Enter is pressed, the line above is what lies before the cursor.
  let end = context.simulatedBreak === position ? position : context.lineAt(position).from - 1;
  while (end >= 0) {
    const above = context.lineAt(end, -1);
    if (above.text.trim() !== "") {
      const opens = code(above.text).trimEnd().endsWith("{");
      const levels = Number(opens) - Number(closes);
      return Math.max(0, context.lineIndent(end, -1) + levels * context.unit);
    }
    end = above.from - 1;
  }
  return 0;
}

export const foldByIndentation: Extension = foldService.of(foldRange);
export const blocks: Extension = [foldByIndentation, indentService.of(indentation)];

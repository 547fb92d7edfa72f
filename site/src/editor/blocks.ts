import { foldService, type IndentContext, indentService } from "@codemirror/language";
import type { EditorState, Extension, Line, Text } from "@codemirror/state";
import { code } from "./language.ts";

/** Where the block under a heading ends, or with `first` where its first line does. */
function blockEnd(doc: Text, heading: Line, first = false): number | undefined {
  const depth = heading.text.search(/\S/);
  if (depth < 0 || heading.number === doc.lines) return undefined;

  let position = heading.to + 1;
  let end: number | undefined;
  for (const line of doc.iterLines(heading.number + 1)) {
    const indent = line.search(/\S/);
    if (indent > depth) {
      end = position + line.length;
      if (first) break;
    } else if (indent >= 0 && line[indent] !== "#") {
      if (end && indent === depth && line[indent] === "}") end = position + indent;
      break;
    }
    position += line.length + 1;
  }
  return end;
}

// At every keystroke the gutter asks whether each line folds, but not how far, which may be
// thousands of lines.
function foldRange(
  { doc }: EditorState,
  lineStart: number,
  lineEnd: number,
): { from: number; to: number } | null {
  const heading = doc.lineAt(lineStart);
  if (blockEnd(doc, heading, true) === undefined) return null;
  let end: number | undefined;
  return {
    from: lineEnd,
    get to() {
      end ??= blockEnd(doc, heading) ?? lineEnd;
      return end;
    },
  };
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

const foldByIndentation: Extension = foldService.of(foldRange);
export const blocks: Extension = [foldByIndentation, indentService.of(indentation)];

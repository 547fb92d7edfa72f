import { foldService, type IndentContext, indentService } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { commonExtensions } from "../../editor/extensions.ts";
import { yamlLanguage } from "./yaml-language.ts";

/** The items of a list may stand right under their key, without more indentation. */
function foldRange(
  state: EditorState,
  lineStart: number,
  lineEnd: number,
): { from: number; to: number } | null {
  const heading = state.doc.lineAt(lineStart);
  if (!/^\s*[^\s#]/.test(heading.text) || heading.number === state.doc.lines) return null;
  const depth = heading.text.search(/\S/);
  const isItem = (line: string): boolean => /^\s*-(\s|$)/.test(line);
  const ownsItems = !isItem(heading.text);
  let position = lineEnd + 1;
  let end: number | undefined;
  for (const line of state.doc.iterLines(heading.number + 1)) {
    const indent = line.search(/\S/);
    if (indent > depth || (indent === depth && ownsItems && isItem(line)))
      end = position + line.length;
    else if (indent >= 0 && line[indent] !== "#") break;
    position += line.length + 1;
  }
  return end ? { from: lineEnd, to: end } : null;
}

/** Only a new line is indented: in YAML, moving any other would change what it means. */
function indentation(context: IndentContext, position: number): number | null {
  if (context.simulatedBreak !== position) return null;
  const above = context.lineAt(position, -1).text.replace(/(^|\s)#.*/, "");
  const dashes = /^ *(?:- +)*/.exec(above)?.[0].length ?? 0;
  if (/(?::(?: +!\S+)?|[[{])\s*$/.test(above)) return dashes + context.unit;
  const startsDictionary = /^[^[{"']*:\s/.test(above.slice(dashes));
  return startsDictionary ? dashes : context.lineIndent(position, -1);
}

export const yamlExtensions: Extension = [
  yamlLanguage,
  foldService.of(foldRange),
  indentService.of(indentation),
  EditorView.contentAttributes.of({ "aria-label": "YAML text" }),
  commonExtensions,
];

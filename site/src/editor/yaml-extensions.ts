import { type IndentContext, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { commonExtensions } from "./extensions.tsx";
import { yamlColours } from "./yaml-colours.ts";
import { yamlFolding } from "./yaml-folding.ts";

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
  yamlColours,
  EditorView.lineWrapping,
  EditorState.languageData.of(() => [
    { commentTokens: { line: "#" }, closeBrackets: { brackets: ["[", "{", '"', "'"] } },
  ]),
  yamlFolding,
  indentService.of(indentation),
  EditorView.contentAttributes.of({ "aria-label": "YAML text" }),
  commonExtensions,
];

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput } from "@codemirror/language";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { Icon } from "../ui/icons.tsx";
import { toElement } from "../ui/rendering.ts";
import { blocks } from "./blocks.ts";
import { find } from "./find.ts";
import { keepCursorInView } from "./keep-cursor-in-view.ts";
import { xlinkLanguage } from "./language.ts";
import { theme } from "./theme.ts";
import { typeOver } from "./type-over.ts";

/** Back, forward and the inspector have these. */
const COMMAND_KEYS = ["Alt-ArrowLeft", "Alt-ArrowRight", "Mod-i"];

function foldMarker(open: boolean): HTMLElement {
  return toElement(
    <span class={open ? "fold open" : "fold"} title={open ? "Fold" : "Unfold"}>
      <Icon name={open ? "down" : "right"} />
    </span>,
  );
}

/** What any language has. Undo is not among it, as it belongs to the file. */
export const commonExtensions: Extension = [
  theme,
  find,
  keepCursorInView,
  typeOver,
  lineNumbers(),
  foldGutter({ markerDOM: foldMarker }),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  drawSelection(),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  EditorState.allowMultipleSelections.of(true),
  // A dropped file is opened by the page, not pasted into the text.
  EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
  EditorView.contentAttributes.of({
    "aria-description": "Tab indents. To leave the editor, press Escape and then Tab.",
    tabindex: "0",
  }),
  keymap.of([
    ...closeBracketsKeymap,
    ...defaultKeymap.filter(({ key = "" }) => !COMMAND_KEYS.includes(key)),
    ...foldKeymap,
    { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
    indentWithTab,
  ]),
];

export const xlinkExtensions: Extension = [
  xlinkLanguage,
  blocks,
  EditorView.contentAttributes.of({ "aria-label": "XLink text" }),
  commonExtensions,
];

/** For messages, and any other format that has no language of its own here. */
export const plainExtensions: Extension = [
  EditorView.lineWrapping,
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
  EditorView.contentAttributes.of({ "aria-label": "Text" }),
  commonExtensions,
];

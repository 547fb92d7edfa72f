import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// Every colour is a variable of the page, so one theme serves both light and dark.
const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--code-comment)", fontStyle: "italic" },
  { tag: [tags.string, tags.content], color: "var(--code-string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--code-number)" },
  { tag: [tags.keyword, tags.typeName], color: "var(--code-keyword)" },
  { tag: tags.heading, color: "var(--code-keyword)", fontWeight: "600" },
  { tag: tags.labelName, color: "var(--text)", fontWeight: "700" },
  { tag: tags.propertyName, color: "var(--code-field)" },
  { tag: [tags.meta, tags.punctuation], color: "var(--muted)" },
]);

function squiggle(colour: string): Record<string, string> {
  return {
    backgroundImage: "none",
    textDecoration: `underline wavy ${colour}`,
    textDecorationSkipInk: "none",
    textUnderlineOffset: "3px",
  };
}

const COMPLETION_SIGNS = {
  field: "=",
  parameter: "=",
  word: "·",
  property: "~",
  table: "›",
  name: "a",
  snippet: "+",
};

const chrome = EditorView.theme({
  "&": { height: "100%", color: "var(--text)", background: "var(--surface)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "var(--code-size) / 1.6 var(--mono)" },
  ".cm-content": { padding: "8px 0" },
  ".cm-cursor, .cm-dropCursor": { borderLeft: "2px solid var(--accent)" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
    { background: "var(--code-selection)" },
  ".cm-activeLine": { background: "var(--code-line)" },
  ".cm-gutters": { color: "var(--muted)", background: "var(--surface)", border: "none" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "44px" },
  ".cm-activeLineGutter": { color: "var(--text)", background: "var(--code-line)" },
  ".cm-foldGutter .cm-gutterElement": { display: "flex", alignItems: "center", cursor: "pointer" },
  ".cm-foldPlaceholder": {
    margin: "0 4px",
    padding: "0 6px",
    color: "var(--muted)",
    background: "var(--hover)",
    border: "none",
  },
  "&.cm-focused .cm-matchingBracket": { background: "none", outline: "1px solid var(--muted)" },
  "&.cm-focused .cm-nonmatchingBracket": { background: "none" },
  ".cm-selectionMatch": { background: "var(--hover)" },
  ".cm-searchMatch": { background: "var(--code-match)" },
  ".cm-searchMatch-selected": { outline: "1px solid var(--warning)" },
  ".cm-specialChar": { color: "var(--error)" },
  ".cm-panels": { zIndex: "1", color: "inherit", background: "var(--panel)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-tooltip": {
    maxWidth: "min(36rem, 90vw)",
    background: "var(--raised)",
    border: "1px solid var(--line)",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip-hover": { overflowY: "auto" },
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--line)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    maxWidth: "min(32rem, 88vw)",
    maxHeight: "17em",
    font: "var(--code-size) var(--mono)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 10px 3px 4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    color: "inherit",
    background: "var(--accent-soft)",
  },
  ".cm-completionMatchedText": {
    color: "var(--accent)",
    fontWeight: "700",
    textDecoration: "none",
  },
  ".cm-completionDetail": { marginLeft: "1.2em", color: "var(--muted)", font: "12px var(--sans)" },
  ".cm-completionIcon": { boxSizing: "content-box", color: "var(--muted)", opacity: "1" },
  ...Object.fromEntries(
    Object.entries(COMPLETION_SIGNS).map(([kind, sign]) => [
      `.cm-completionIcon-${kind}:after`,
      { content: `"${sign}" / ""` },
    ]),
  ),
  ".cm-tooltip.cm-completionInfo": { padding: "6px 10px", font: "13px / 1.4 var(--sans)" },
  ".cm-snippetField": { background: "var(--hover)" },
  ".cm-diagnosticAction": {
    margin: "2px 0 2px 8px",
    padding: "3px 8px",
    color: "var(--on-accent)",
    background: "var(--accent)",
  },
  ".cm-diagnostic": { padding: "6px 10px", font: "13px / 1.4 var(--sans)" },
  ".cm-diagnostic-error": { borderLeft: "3px solid var(--error)" },
  ".cm-diagnostic-warning": { borderLeft: "3px solid var(--warning)" },
  ".cm-diagnostic-hint": { borderLeft: "3px solid var(--muted)" },
  ".cm-lintRange-hint": { ...squiggle("var(--muted)"), textDecorationStyle: "dotted" },
  ".cm-lintRange-error": squiggle("var(--error)"),
  ".cm-lintRange-warning": squiggle("var(--warning)"),
});

export const theme: Extension = [chrome, syntaxHighlighting(colours)];

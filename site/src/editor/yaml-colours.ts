import { highlightingFor } from "@codemirror/language";
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";
import { highlightTree } from "@lezer/highlight";
import { yamlLanguage } from "./yaml-language.ts";

function colour({ state, visibleRanges }: EditorView): DecorationSet {
  const marks = new RangeSetBuilder<Decoration>();
  for (const { from, to } of visibleRanges) {
    highlightTree(
      yamlLanguage.parser.parse(state.sliceDoc(from, to)),
      { style: (tags) => highlightingFor(state, tags) },
      (start, end, name) => marks.add(from + start, from + end, Decoration.mark({ class: name })),
    );
  }
  return marks.finish();
}

/** Reads only what is in view. As the editor's language it would also read the rows that are hidden. */
export const yamlColours = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.marks = colour(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

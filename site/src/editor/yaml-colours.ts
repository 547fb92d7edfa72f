import { yamlLanguage } from "@codemirror/lang-yaml";
import { highlightingFor } from "@codemirror/language";
import { RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin } from "@codemirror/view";
import { highlightTree } from "@lezer/highlight";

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

/**
 * Reads only what is in view. As the editor's language the parser would read all that precedes it,
 * and take seconds to reach a row of a large table.
 */
export const yamlColours = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.marks = colour(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

import { EditorView, ViewPlugin } from "@codemirror/view";

/** A panel that opens, or grows as errors appear, must not cover the line being edited. */
export const keepCursorInView = ViewPlugin.define((view) => {
  let formerBottom = 0;
  const observer = new ResizeObserver(() => {
    const { bottom } = view.scrollDOM.getBoundingClientRect();
    const { head } = view.state.selection.main;
    const cursor = view.coordsAtPos(head);
    if (cursor && cursor.bottom > bottom && cursor.top < formerBottom) {
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
    }
    formerBottom = bottom;
  });
  observer.observe(view.scrollDOM);
  return { destroy: () => observer.disconnect() };
});

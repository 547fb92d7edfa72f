import {
  closeSearchPanel,
  findNext,
  findPrevious,
  openSearchPanel,
  search,
} from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { FindPanel } from "./find-panel.tsx";

const panels = new WeakMap<EditorView, FindPanel>();

function openFind(view: EditorView): boolean {
  const { from, to } = view.state.selection.main;
  const withinLine = to <= view.state.doc.lineAt(from).to;
  const selected = withinLine ? view.state.sliceDoc(from, to) : "";
  openSearchPanel(view);
  panels.get(view)?.begin(selected);
  return true;
}

function createPanel(view: EditorView): FindPanel {
  const panel = new FindPanel(view);
  panels.set(view, panel);
  return panel;
}

const scope = "editor search-panel";

export const find: Extension = [
  search({ createPanel, regexp: true, literal: true }),
  keymap.of([
    { key: "Mod-f", run: openFind, scope },
    { key: "Ctrl-h", mac: "Mod-Alt-f", run: openFind, scope },
    { key: "F3", run: findNext, shift: findPrevious, scope, preventDefault: true },
    { key: "Escape", run: closeSearchPanel, scope },
  ]),
];

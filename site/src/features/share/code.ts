import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { blocks } from "../../editor/blocks.ts";
import { xlinkLanguage } from "../../editor/language.ts";
import { theme } from "../../editor/theme.ts";
import { typeOver } from "../../editor/type-over.ts";
import type { Snippet, SnippetProblem } from "../../platform/core/types.ts";

const wrapping = new Compartment();
const gutter = EditorView.theme({
  ".cm-gutters .cm-lineNumbers .cm-gutterElement": { minWidth: "36px", paddingRight: "8px" },
});

/** A small editor for a snippet. Tab is left to the page around it. */
export class Code {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, root: ShadowRoot, editable: boolean, onEdit: () => void) {
    this.#view = new EditorView({ parent, root });
    this.#extensions = [
      theme,
      gutter,
      wrapping.of([]),
      lineNumbers(),
      highlightSpecialChars(),
      EditorState.readOnly.of(!editable),
      EditorView.editable.of(editable),
      editable ? [history(), typeOver, indentOnInput(), bracketMatching()] : [],
      keymap.of(editable ? [...defaultKeymap, ...historyKeymap] : []),
      // The page around can read the text, so a visitor's file must never get into it.
      EditorView.domEventHandlers({ drop: (event) => (event.dataTransfer?.files.length ?? 0) > 0 }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit()),
    ];
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  show({ text, language }: Snippet): void {
    const label = language === "yaml" ? "YAML snippet" : "XLink snippet";
    const extensions = [
      this.#extensions,
      language === "yaml" ? yaml() : [xlinkLanguage, blocks],
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ];
    this.#view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** As an edit, which undo takes back. */
  replace(text: string): void {
    const changes = { from: 0, to: this.#view.state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  setWrapping(wraps: boolean): void {
    this.#view.dispatch({ effects: wrapping.reconfigure(wraps ? EditorView.lineWrapping : []) });
  }

  underline(problems: SnippetProblem[]): void {
    this.#view.dispatch(setDiagnostics(this.#view.state, problems));
  }

  /** A line beyond the text gives the nearest. */
  selectLine(number: number): void {
    const { doc } = this.#view.state;
    const { from, to } = doc.line(Math.max(1, Math.min(number, doc.lines)));
    this.select(from, to);
  }

  select(from: number, to: number): void {
    const { length } = this.#view.state.doc;
    const selection = { anchor: Math.min(from, length), head: Math.min(to, length) };
    this.#view.focus();
    this.#view.dispatch({ selection, scrollIntoView: true });
  }

  destroy(): void {
    this.#view.destroy();
  }
}

import type { EditorSelection } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { assistance } from "../assist/extensions.ts";
import { Editor } from "../editor/editor.ts";
import { xlinkExtensions } from "../editor/extensions.ts";
import { addsComment, toHistory } from "../editor/typing.ts";
import { noteCommentTyped } from "../flows/comments.ts";
import type { Session } from "../model/session.ts";
import { h, type View } from "./dom.ts";
import { caution } from "./marks.ts";

const TOUCH = matchMedia("(pointer: coarse)");

interface EditorPane extends View {
  view: EditorView;
  reveal(selection: EditorSelection | undefined): void;
}

export function createEditorPane(session: Session, breadcrumbs: HTMLElement): EditorPane {
  const host = h("div", { class: "editor-host" });
  const expertsOnly = caution(
    "For experts: every user depends on these definitions, and the game expects its own.",
  );
  const placeholder = h(
    "div",
    { class: "placeholder" },
    h("strong", {}, "Pick a user to edit"),
    h(
      "p",
      { class: "muted" },
      "A user is whatever owns a set of sounds or effects, such as a weapon or an enemy.",
    ),
  );

  const editor = new Editor(
    host,
    (buffer, edit) => {
      session.active?.history.commit(toHistory(buffer, edit));
      if (addsComment(edit)) noteCommentTyped();
    },
    (buffer) => [
      session.active ? assistance(session, session.active, buffer) : [],
      xlinkExtensions,
    ],
  );

  editor.moved.listen(() => {
    const file = session.active;
    const { cursor } = editor;
    const shown = file && cursor && cursor.buffer === file.tabs.active;
    session.navigation.report(shown ? { file, page: cursor.buffer.page, ...cursor } : undefined);
  });

  // Undo and Redo from the browser's own menu must not go behind the history's back.
  host.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    void session.travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });

  return {
    element: h("div", { class: "editor-pane" }, breadcrumbs, expertsOnly, host, placeholder),
    view: editor.view,
    render() {
      const file = session.active;
      const buffer = file?.tabs.active;
      // A hidden editor has no scroll position to keep or to restore.
      if (buffer) host.hidden = breadcrumbs.hidden = false;
      editor.show(buffer);
      host.hidden = breadcrumbs.hidden = !buffer;
      placeholder.hidden = !!buffer;
      expertsOnly.hidden = !buffer || buffer.page !== file.pages.definesId;
    },
    reveal(selection) {
      if (selection) editor.select(selection);
      // On a phone the focus would raise the keyboard over a page that is only being read.
      if (selection || !TOUCH.matches) editor.focus();
    },
  };
}

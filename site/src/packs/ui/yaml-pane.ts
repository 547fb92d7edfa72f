import type { EditorSelection } from "@codemirror/state";
import { Editor } from "../../editor/editor.ts";
import { fixHandler } from "../../editor/quick-fixes.ts";
import { toHistory } from "../../editor/typing.ts";
import { noteCommentTyped } from "../../flows/comments.ts";
import { button, type Child, h, renderer, type View } from "../../ui/dom.ts";
import { count } from "../../ui/wording.ts";
import type { Desk } from "../desk.ts";
import { addsYamlComment } from "../editor/yaml-comments.ts";
import { yamlExtensions } from "../editor/yaml-extensions.ts";
import { actionsFor } from "../flows/actions.ts";
import type { Entry } from "../model/entry.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";

const TOUCH = matchMedia("(pointer: coarse)");

interface YamlPane extends View {
  reveal(selection: EditorSelection | undefined): void;
}

interface Notice {
  title: string;
  text: string;
  actions: string[];
}

/** Steps through the history of the document in view. */
export function travel(desk: Desk, direction: "undo" | "redo"): void {
  const document = desk.active?.activeDocument;
  const place = document?.history[direction]();
  if (document && place) document.entry.project.show(document, place.selection);
}

/** The editor, or in its place a word about what is selected. */
export function createYamlPane(desk: Desk): YamlPane {
  const host = h("div", { class: "editor-host" });
  const place = h("p", { class: "place-bar muted" });
  const placeholder = h("div", { class: "placeholder" });
  const renderPlace = renderer<string>(place, (text) => [h("bdi", { title: text }, text)]);
  const renderNotice = renderer<Notice>(placeholder, buildNotice);

  const editor = new Editor(
    host,
    (buffer, edit) => {
      desk.active?.document(buffer.page)?.history.commit(toHistory(buffer, edit));
      if (addsYamlComment(edit)) noteCommentTyped();
    },
    ({ page }) => {
      const document = desk.active?.document(page);
      const added = desk.features.map((one) => (document && one.extensions?.(document)) ?? []);
      return [added, fixHandler.of((fix) => void document?.applyFix(fix)), yamlExtensions];
    },
  );

  // Undo and Redo from the browser's own menu must not go behind the history's back.
  host.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history") || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    travel(desk, event.inputType === "historyUndo" ? "undo" : "redo");
  });

  const actionsOf = (entry: Entry | undefined) =>
    entry ? actionsFor(desk, entry, entry.pack) : [];

  function buildNotice({ title, text, actions }: Notice): Child[] {
    const run = (label: string): unknown =>
      actionsOf(desk.active?.inView)
        .find((action) => action.label === label)
        ?.run();
    const buttons = actions.map((label, index) =>
      button({ class: "button small", "data-key": `action-${index}` }, () => run(label), label),
    );
    return [
      h("strong", {}, title),
      h("p", { class: "muted" }, text),
      buttons.length > 0 && h("div", { class: "offers" }, ...buttons),
    ];
  }

  return {
    element: h("div", { class: "editor-pane" }, place, host, placeholder),
    render() {
      const project = desk.active;
      const document = project?.activeDocument;
      // A hidden editor has no scroll position to keep or to restore.
      if (document) host.hidden = false;
      editor.show(document?.buffer);
      host.hidden = !document;
      placeholder.hidden = !!document;
      place.hidden = !document || !project?.tree;
      if (!project) return;
      if (document) {
        renderPlace(document.entry.steps.slice(project.kind === "folder" ? 0 : 1).join(" › "));
      } else {
        const actions = actionsOf(project.inView).map(({ label }) => label);
        renderNotice({ ...describe(project), actions });
      }
    },
    reveal(selection) {
      if (selection) editor.select(selection);
      // On a phone the focus would raise the keyboard over a page that is only being read.
      if (selection || !TOUCH.matches) editor.focus();
    },
  };
}

function describe({ inView, kind }: Project): Omit<Notice, "actions"> {
  if (!inView) {
    return {
      title: kind === "folder" ? "Pick a file to edit" : "Pick a member to edit",
      text: "Parameter files and other BYML open as YAML, and XLink databases in their own editor.",
    };
  }
  const { fileName: title, content } = inView;
  if (inView.gone) return { title, text: "It is removed, and will not be in the download." };
  if (content instanceof Pack)
    return { title, text: `A pack of ${count(content.size, "member")}.` };
  return { title, text: "Linkwright has no editor for this file, and keeps it as it is." };
}

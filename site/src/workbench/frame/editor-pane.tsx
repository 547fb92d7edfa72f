import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../../base/wording.ts";
import { Editor } from "../../editor/editor.ts";
import { plainExtensions, xlinkExtensions } from "../../editor/extensions.tsx";
import { fixHandler } from "../../editor/quick-fixes.ts";
import { addsComment, toUndoStep } from "../../editor/typing.ts";
import { addsYamlComment } from "../../editor/yaml-comments.ts";
import { yamlExtensions } from "../../editor/yaml-extensions.ts";
import type { Document } from "../../model/content.ts";
import type { Entry } from "../../model/entry.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { Button } from "../../ui/buttons.tsx";
import { classes, flush } from "../../ui/rendering.ts";
import { panes } from "../panes.ts";
import { actionsOf, registry } from "../registry.ts";
import { noteCommentTyped } from "../saving/comments.ts";

const TOUCH = matchMedia("(pointer: coarse)");

let editor: Editor;
/** The document of the page on show. */
let shown: Document | undefined;

/** The frame's one editor, for commands. */
export function editorView(): EditorView {
  return editor.view;
}

function languageOf(document: Document): Extension {
  if (document.kind === "database") return xlinkExtensions;
  return [
    fixHandler.of((fix) => void document.applyFix(fix)),
    document.isYaml ? yamlExtensions : plainExtensions,
  ];
}

export function connectEditor(session: Session): void {
  editor = new Editor(
    (buffer, edit) => {
      shown?.history.commit(toUndoStep(shown.entry, buffer, edit));
      if (shown?.kind === "database" ? addsComment(edit) : shown?.isYaml && addsYamlComment(edit))
        noteCommentTyped(session.project);
    },
    (buffer) => {
      const document = shown;
      return document
        ? [registry.editorExtensions.map((make) => make(document, buffer)), languageOf(document)]
        : [];
    },
  );
  editor.moved.listen(() => {
    const { cursor } = editor;
    session.navigation.cursor.value = shown && cursor && { document: shown, ...cursor };
  });
  // Undo and Redo from the browser's own menu must not go behind the history's back.
  editor.view.contentDOM.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    session.travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
  session.revealed.listen(({ buffer, selection }) => {
    const from = session.navigation.cursor.value;
    const isOnShow = session.buffer && (buffer ? buffer === session.buffer : session.textDocument);
    if (isOnShow) panes.closeOverlays();
    flush();
    if (!isOnShow) return;
    if (selection) editor.select(selection);
    // On a phone the focus would raise the keyboard over a page that is only being read.
    if (selection || !TOUCH.matches) editor.focus();
    session.navigation.noteJump(from);
  });
}

/** The editor, or in its place a word about what is selected. */
export function EditorPane({ session }: { session: Session }): VNode {
  const { project, document, buffer } = session;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void host.current?.append(editor.view.dom), []);
  useLayoutEffect(() => {
    shown = document;
    editor.show(buffer);
  }, [document, buffer]);
  return (
    <div class="editor-pane">
      {registry.editorBars.map((Bar) => (
        <Bar session={session} />
      ))}
      <div ref={host} class={classes("editor-host", !buffer && "vacant")} />
      {project && !buffer && <Placeholder project={project} />}
    </div>
  );
}

function Placeholder({ project }: { project: Project }): VNode {
  const entry = project.inView === project.file || project.document ? undefined : project.inView;
  const actions = entry ? actionsOf(entry) : [];
  const [title, text] = describe(project, entry);
  return (
    <div class="placeholder">
      <strong>{title}</strong>
      <p class="muted">{text}</p>
      {actions.length > 0 && (
        <div class="offers">
          {actions.map(({ label, run }) => (
            <Button key={label} look="small" onClick={run}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}

function describe({ document, folder }: Project, entry: Entry | undefined): [string, string] {
  if (document)
    return [
      "Pick a user to edit",
      "A user is whatever owns a set of sounds or effects, such as a weapon or an enemy.",
    ];
  if (!entry) {
    return [
      folder ? "Pick a file to edit" : "Pick a member to edit",
      "Parameter files, tables and messages open as text, and sounds and effects one user at a time.",
    ];
  }
  const { fileName, content, removed } = entry;
  if (removed) return [fileName, "It is removed, and will not be in the download."];
  if (content?.kind === "pack") return [fileName, `A pack of ${count(content.size, "member")}.`];
  return [fileName, "Linkwright has no editor for this file, and keeps it as it is."];
}

import { EditorView } from "@codemirror/view";
import type { Session } from "../model/session.ts";
import { deskOf } from "../packs/desk.ts";
import { type Subject, showShareDialog } from "./dialog.ts";
import { withoutMargins } from "./margins.ts";

/** The whole lines that the selection touches in the editor on show, if it is not empty. */
function selectedLines(): string | undefined {
  const editors = [...document.querySelectorAll<HTMLElement>(".cm-editor")];
  const shown = editors.find((editor) => editor.offsetParent);
  const state = shown && EditorView.findFromDOM(shown)?.state;
  if (!state || state.selection.main.empty) return undefined;
  const { from, to } = state.selection.main;
  return state.sliceDoc(state.doc.lineAt(from).from, state.doc.lineAt(to - 1).to);
}

export async function shareYaml(session: Session): Promise<void> {
  const yaml = deskOf(session).active?.activeDocument;
  if (!yaml) return showShareDialog({});
  const name = yaml.path.replace(/.*\//, "");
  const subject = (label: string, text: string): Subject => ({
    label,
    title: name,
    make: async () => ({ ok: true, value: { language: "yaml", text, name } }),
  });
  const selected = selectedLines();
  await showShareDialog({
    YAML: [
      ...(selected ? [subject("The selected lines", `${withoutMargins(selected)}\n`)] : []),
      subject(name, yaml.text()),
    ],
  });
}

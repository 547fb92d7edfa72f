import { withoutMargins } from "../../base/margins.ts";
import { fileNameOf } from "../../base/paths.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import { addCommandsOn } from "../../workbench/commands.ts";
import { editorView } from "../../workbench/frame/editor-pane.tsx";
import { type Shareable, showShareDialog } from "./dialog.tsx";
import { shareDatabase } from "./share-database.ts";

export function registerShare(session: Session): void {
  addCommandsOn(
    () => session.project,
    [
      {
        id: "file.share",
        title: "Share…",
        inMore: "A link, or an embed for a wiki",
        run: ({ document }) =>
          document?.kind === "database" ? shareDatabase(session, document) : shareText(document),
      },
    ],
  );
}

/** The whole lines that the selection touches, if it is not empty. */
function selectedLines(): string | undefined {
  const { state } = editorView();
  const { from, to, empty } = state.selection.main;
  return empty
    ? undefined
    : state.sliceDoc(state.doc.lineAt(from).from, state.doc.lineAt(to - 1).to);
}

function shareText(document: TextDocument | undefined): Promise<void> {
  if (!document?.isYaml) return showShareDialog({});
  const name = fileNameOf(document.path);
  const subject = (label: string, text: string): Shareable => ({
    label,
    title: name,
    make: async () => ({ ok: true, value: { language: "yaml", text, name } }),
  });
  const selected = selectedLines();
  return showShareDialog({
    YAML: [
      ...(selected ? [subject("The selected lines", `${withoutMargins(selected)}\n`)] : []),
      subject(name, document.text()),
    ],
  });
}

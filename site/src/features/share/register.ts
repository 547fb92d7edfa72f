import { withoutMargins } from "../../base/margins.ts";
import { fileNameOf } from "../../base/paths.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import { addCommandsOn } from "../../workbench/commands.ts";
import { editorView } from "../../workbench/frame/editor-pane.tsx";
import { takeTyping } from "../../workbench/saving/take-typing.ts";
import { type Shareable, showShareDialog } from "./dialog.tsx";
import { shareDatabase } from "./share-database.ts";
import { wholeMod } from "./share-mod.ts";

export function registerShare(session: Session): void {
  addCommandsOn(
    () => session.project,
    [
      {
        id: "file.share",
        title: "Share…",
        inMore: "A link, or an embed for a wiki",
        async run(project) {
          if (!(await takeTyping(session))) return;
          const { document } = project;
          const mod = wholeMod(project);
          await (document?.kind === "database"
            ? shareDatabase(document, mod)
            : shareText(document, mod));
        },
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

function shareText(document: TextDocument | undefined, mod: Shareable[]): Promise<void> {
  if (!document?.isYaml) return showShareDialog({ "Your changes": mod });
  const name = fileNameOf(document.path);
  const subject = (label: string, text: string): Shareable => ({
    label,
    title: name,
    make: async () => ({ ok: true, value: { language: "yaml", text, name } }),
  });
  const selected = selectedLines();
  return showShareDialog({
    Selection: selected ? [subject("The selected lines", `${withoutMargins(selected)}\n`)] : [],
    "Your changes": mod,
    YAML: [subject(name, document.text())],
  });
}

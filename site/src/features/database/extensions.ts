import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fixHandler } from "../../editor/quick-fixes.ts";
import type { Database } from "../../model/database.ts";
import { Mark } from "../../model/mark.ts";
import type { PageBuffer } from "../../model/page-buffer.ts";
import type { Session } from "../../model/session.ts";
import { completion } from "./completion.ts";
import { hover } from "./hover.tsx";
import { applyFix, goToDefinition } from "./text-commands.ts";

/** What the editor knows of one page by asking the core. */
export function assistance(session: Session, file: Database, buffer: PageBuffer): Extension {
  const mark = (): Mark => new Mark({ file, buffer });
  return [
    completion(mark),
    hover(mark),
    fixHandler.of((fix) => void applyFix(session, file, buffer.page, fix)),
    EditorView.clickAddsSelectionRange.of((event) => event.altKey),
    EditorView.domEventHandlers({
      click(event, view) {
        const { empty, head } = view.state.selection.main;
        if ((event.ctrlKey || event.metaKey) && empty) void goToDefinition(session, mark(), head);
      },
    }),
  ];
}

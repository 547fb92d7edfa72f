import { download } from "../flows/download.ts";
import type { Session } from "../model/session.ts";
import { isShortcut } from "./shortcuts.ts";

export function bindWorkbenchKeys(session: Session, focusFilter: () => void): void {
  addEventListener("keydown", (event) => {
    const file = session.active;
    if (!file) return;
    // A text field keeps its own undo.
    const inField = event.target instanceof HTMLInputElement;
    const redo = isShortcut(event, "y") || isShortcut(event, "z", { shift: true });

    if (isShortcut(event, "s")) void download(session, file);
    else if (isShortcut(event, "p")) focusFilter();
    else if (!inField && isShortcut(event, "z")) void session.travel("undo");
    else if (!inField && redo) void session.travel("redo");
    else return;
    event.preventDefault();
  });
}

import { download } from "../flows/download.ts";
import { canSave, saveDatabase, savesInPlace } from "../keeping/save-database.ts";
import type { Session } from "../model/session.ts";
import { commands } from "./registry.ts";

export function addFileCommands(session: Session): void {
  const enabled = (): boolean => !!session.active;
  const save = (): unknown => session.active && saveDatabase(session, session.active);
  const { navigation } = session;
  commands.add(
    {
      id: "file.download",
      title: "Download",
      shortcut: "Mod+S",
      enabled: () => !!session.active && !savesInPlace(session.active),
      run: () => session.active && download(session, session.active),
    },
    {
      id: "file.save",
      title: "Save over the opened file…",
      enabled: () => !!session.active && canSave(session.active) && !savesInPlace(session.active),
      run: save,
    },
    {
      id: "file.saveAgain",
      title: "Save",
      shortcut: "Mod+S",
      enabled: () => !!session.active && savesInPlace(session.active),
      run: save,
    },
    {
      id: "edit.undo",
      title: "Undo",
      shortcut: "Mod+Z",
      yieldsToFields: true,
      enabled,
      run: () => session.travel("undo"),
    },
    {
      id: "edit.redo",
      title: "Redo",
      shortcut: ["Mod+Y", "Mod+Shift+Z"],
      yieldsToFields: true,
      enabled,
      run: () => session.travel("redo"),
    },
    // These stay enabled with nowhere to go, or the browser would take the keys and leave the page.
    {
      id: "go.back",
      title: "Go back",
      shortcut: { usual: "Alt+ArrowLeft", mac: "Ctrl+-" },
      enabled,
      run: () => navigation.travel("back"),
    },
    {
      id: "go.forward",
      title: "Go forward",
      shortcut: { usual: "Alt+ArrowRight", mac: "Ctrl+Shift+_" },
      enabled,
      run: () => navigation.travel("forward"),
    },
  );
}

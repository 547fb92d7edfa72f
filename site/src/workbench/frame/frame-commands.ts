import { effect } from "@preact/signals";
import type { Session } from "../../model/session.ts";
import { quickPick } from "../../ui/quick-pick.tsx";
import { addCommandsOn, commandChoices, commands } from "../commands.ts";
import { closeProject } from "../opening/projects.ts";
import { downloadMod, downloadSource } from "../saving/download-mod.ts";
import { saveOrDownload } from "../saving/menu.ts";
import { canSave, saveProject } from "../saving/save.ts";

export function addFrameCommands(session: Session): void {
  const enabled = (): boolean => !!session.project;
  const { navigation } = session;
  effect(() => {
    // This follows each step, whatever the answer.
    session.project?.history.can("undo");
    commands.noteEdit();
  });
  addCommandsOn(
    () => session.project,
    [
      {
        id: "file.download",
        title: "Download, or save again",
        shortcut: "Mod+S",
        run: saveOrDownload,
      },
      { id: "file.mod", title: "Download as mod (.zip)…", run: downloadMod },
      { id: "file.save", title: "Save to the disk…", when: canSave, run: saveProject },
      {
        id: "file.source",
        title: "Download the mod’s source",
        when: ({ folder }) => !!folder,
        run: downloadSource,
      },
      { id: "file.close", title: "Close", run: closeProject },
    ],
  );
  commands.add(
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
    {
      id: "show.commands",
      title: "All commands…",
      // Firefox keeps the second for itself.
      shortcut: ["F1", "Mod+Shift+P"],
      run: () =>
        quickPick({ label: "Commands", placeholder: "Type a command", choices: commandChoices }),
    },
  );
}

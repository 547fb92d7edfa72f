import { type Command, commands } from "../../commands/registry.ts";
import type { Desk } from "../desk.ts";
import { actionsFor } from "../flows/actions.ts";
import { downloadAsMod } from "../flows/download-entry.ts";
import { saveOrDownload } from "../flows/save-entry.ts";
import { travel } from "./yaml-pane.ts";

/** Titles in the palette for what can be done to the file in view, by their labels in its menu. */
const FILE_ACTIONS = {
  "Rename…": "Rename this member…",
  "Copy…": "Copy this member…",
  "Replace…": "Replace this member…",
  Extract: "Extract this member",
  Remove: "Remove this member",
  Revert: "Revert this file",
  "Download as YAML": "Download as YAML",
};

export function addProjectCommands(desk: Desk, focusFilter: () => void): void {
  const enabled = (): boolean => !!desk.active;
  const actionCommand = ([label, title]: [string, string]): Command => {
    const find = () => {
      const entry = desk.active?.inView;
      return entry && actionsFor(desk, entry, entry.pack).find((one) => one.label === label);
    };
    return { id: `project.${label}`, title, enabled: () => !!find(), run: () => find()?.run() };
  };
  commands.add(
    {
      id: "project.download",
      title: "Download",
      shortcut: "Mod+S",
      enabled,
      run: () => desk.active && saveOrDownload(desk, desk.active),
    },
    {
      id: "project.mod",
      title: "Download as mod (.zip)…",
      enabled,
      run: () => desk.active && downloadAsMod(desk, desk.active),
    },
    {
      id: "project.undo",
      title: "Undo",
      shortcut: "Mod+Z",
      yieldsToFields: true,
      enabled,
      run: () => travel(desk, "undo"),
    },
    {
      id: "project.redo",
      title: "Redo",
      shortcut: ["Mod+Y", "Mod+Shift+Z"],
      yieldsToFields: true,
      enabled,
      run: () => travel(desk, "redo"),
    },
    {
      id: "project.filter",
      title: "Filter the files",
      shortcut: ["Mod+P", "Mod+Shift+E"],
      enabled: () => !!desk.active?.tree,
      run: focusFilter,
    },
    ...Object.entries(FILE_ACTIONS).map(actionCommand),
  );
}

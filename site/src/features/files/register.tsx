import type { VNode } from "preact";
import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { MenuEntry } from "../../ui/menu.tsx";
import { addCommandsOn, commands } from "../../workbench/commands.ts";
import { panes } from "../../workbench/panes.ts";
import { actionsOf, registry } from "../../workbench/registry.ts";
import { downloadEntry, downloadText } from "../../workbench/saving/download.ts";
import {
  copyAlone,
  copyEntry,
  directoryActions,
  extractMember,
  renameEntry,
  replaceEntry,
  restoreEntry,
  restoreName,
  revertAll,
  revertEntry,
} from "./members.ts";
import { TreeSection } from "./tree-panel.tsx";
import { trailOf } from "./tree-row.tsx";

/** Titles in the palette for what can be done to the file in view, by their labels in its menu. */
const IN_PALETTE = {
  "Rename…": "Rename this file…",
  "Copy…": "Copy this file…",
  "Replace…": "Replace this file…",
  Extract: "Extract this member",
  Remove: "Remove this file",
  Revert: "Revert this file",
};

/** The tree, and adding, copying, renaming, replacing and removing what is in it. */
export function registerFiles(session: Session): void {
  registry.sidebar.push(TreeSection);
  registry.editorBars.push(PlaceBar);
  registry.entryActions.push(entryActions);
  registry.packActions.push((pack) => directoryActions(pack.entry.project, pack, ""));
  commands.add({
    id: "files.filter",
    title: "Filter the files",
    shortcut: "Mod+Shift+E",
    enabled: () => !!session.project?.tree && !session.database,
    run: () => panes.focusSidebar("input"),
  });
  addCommandsOn(
    () => session.project?.file,
    [
      {
        id: "files.revertAll",
        title: "Revert all changes",
        inMore: "Back to the file as it was opened",
        when: ({ edited }) => edited,
        run: revertAll,
      },
      {
        id: "files.copyAlone",
        title: "Make a copy…",
        inMore: "Under another name, with your edits",
        run: copyAlone,
      },
    ],
  );
  for (const [label, title] of Object.entries(IN_PALETTE)) {
    const find = (): MenuEntry | undefined => {
      const entry = session.project?.inView;
      return entry && actionsOf(entry).find((one) => one.label === label);
    };
    addCommandsOn(find, [{ id: `files.${label}`, title, run: (action) => action.run() }]);
  }
}

function PlaceBar({ session: { textDocument, project } }: { session: Session }): VNode | null {
  const trail = textDocument && project?.tree && trailOf(textDocument.entry);
  return trail ? (
    <p class="place-bar muted">
      <bdi title={trail}>{trail}</bdi>
    </p>
  ) : null;
}

function entryActions(entry: Entry): MenuEntry[] {
  const { content, pack, project } = entry;
  if (entry.removed) return [{ label: "Restore", run: () => restoreEntry(entry) }];
  const isInTree = entry !== project.file;
  // A mod cannot take a file away from the game.
  const isOwn = !!pack || entry.added || project.folder?.layerOf(entry)?.role === "mod";
  const actions = [
    ...(content?.kind === "pack" ? registry.packActions.flatMap((ofPack) => ofPack(content)) : []),
    (pack || entry.added) && { label: "Rename…", shortcut: "F2", run: () => renameEntry(entry) },
    isInTree && { label: "Copy…", run: () => copyEntry(entry) },
    isInTree && { label: "Replace…", run: () => replaceEntry(entry) },
    pack
      ? { label: "Extract", run: () => extractMember(entry) }
      : { label: "Download this file", run: () => downloadEntry(entry) },
    content?.kind === "text" && {
      label: `Download as ${content.isYaml ? "YAML" : "text"}`,
      run: () => downloadText(content),
    },
    entry.renamed && !entry.added && { label: "Restore its name", run: () => restoreName(entry) },
    entry.rewritten && { label: "Revert", run: () => revertEntry(entry) },
    isOwn && {
      label: "Remove",
      shortcut: "Delete",
      run: () => project.commit([entry.setRemoved(true)], entry),
    },
  ];
  return actions.filter((action) => !!action);
}

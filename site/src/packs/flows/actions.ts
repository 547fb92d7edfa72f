import type { Desk } from "../desk.ts";
import type { Directory } from "../model/directory.ts";
import { Entry } from "../model/entry.ts";
import { Pack } from "../model/pack.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import { downloadEntry, downloadYaml } from "./download-entry.ts";
import {
  addMembers,
  duplicateMember,
  extractAll,
  extractMember,
  removeMember,
  renameMember,
  replaceMember,
  restoreMember,
  revertEntry,
} from "./members.ts";

export interface Action {
  label: string;
  /** A key, as `KeyboardEvent.key` names it, that does this in the tree. */
  key?: string;
  detail?: string;
  run(): unknown;
}

/** What can be done to a row of the tree, which is in `pack` if that is given. */
export function actionsFor(desk: Desk, item: Entry | Directory, pack: Pack | undefined): Action[] {
  if (!(item instanceof Entry)) return pack ? directoryActions(desk, pack, item.path) : [];
  if (item.removed && pack) return [{ label: "Restore", run: () => restoreMember(pack, item) }];
  const { content } = item;
  const changed = item.name !== item.originalName || item.replacement || content?.edited;
  return present([
    ...(content instanceof Pack ? packActions(desk, content) : []),
    ...(pack ? memberActions(desk, pack, item) : []),
    !pack && { label: "Download this file", run: () => downloadEntry(desk, item) },
    content instanceof YamlDocument && {
      label: "Download as YAML",
      run: () => downloadYaml(content),
    },
    !!changed && { label: "Revert", run: () => revertEntry(desk, item) },
    pack && { label: "Remove", key: "Delete", run: () => removeMember(item) },
  ]);
}

export function packActions(desk: Desk, pack: Pack): Action[] {
  return [
    ...desk.features.flatMap((feature) => feature.packActions?.(pack) ?? []),
    ...directoryActions(desk, pack, ""),
  ];
}

function directoryActions(desk: Desk, pack: Pack, folder: string): Action[] {
  return [
    { label: folder ? "Add files here…" : "Add files…", run: () => addMembers(desk, pack, folder) },
    {
      label: folder ? "Extract as a zip" : "Extract all as a zip",
      run: () => extractAll(desk, pack, folder),
    },
  ];
}

function memberActions(desk: Desk, pack: Pack, member: Entry): Action[] {
  return [
    { label: "Rename…", key: "F2", run: () => renameMember(pack, member) },
    { label: "Copy…", run: () => duplicateMember(desk, pack, member) },
    { label: "Replace…", run: () => replaceMember(desk, member) },
    { label: "Extract", run: () => extractMember(desk, member) },
  ];
}

function present(actions: (Action | false | undefined)[]): Action[] {
  return actions.filter((action) => !!action);
}

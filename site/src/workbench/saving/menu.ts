import type { Entry } from "../../model/entry.ts";
import type { Project } from "../../model/project.ts";
import type { SaveKind } from "../../platform/core/types.ts";
import type { MenuEntry } from "../../ui/menu.tsx";
import { downloadEntry, downloadPatch, downloadText } from "./download.ts";
import { downloadMod, downloadSource } from "./download-mod.ts";
import { canSave, saveProject, savesInPlace } from "./save.ts";

const KINDS: Record<SaveKind, string> = {
  original: "Packed like the original",
  bare: "Uncompressed binary",
  yaz0: "Yaz0-compressed binary",
  zstd: "Zstandard-compressed binary",
  text: "Text",
};

/** What Ctrl+S and the main button do. */
export function saveOrDownload(project: Project): Promise<boolean> {
  if (savesInPlace(project)) return saveProject(project);
  return project.file ? downloadEntry(project.file) : downloadMod(project);
}

/** Every way in which the project, or the file in view, can leave the browser. */
export function downloadEntries(project: Project): MenuEntry[] {
  const { document, folder } = project;
  const file = project.inView?.outermost;
  const entries = [
    ...(file?.present ? binaryEntries(file) : []),
    document && {
      label: document.kind === "text" && document.isYaml ? "YAML" : "Text",
      detail: "As it stands, with its comments",
      run: () => downloadText(document),
    },
    file?.content && {
      label: "Patch",
      detail: "Only your changes, to share or combine",
      run: () => downloadPatch(file),
    },
    {
      label: "Mod (.zip)…",
      detail: "The whole mod, with its size table, ready to install",
      run: () => downloadMod(project),
    },
    folder && {
      label: "Source (.zip)",
      detail: "The mod as patches, for git or for any version of the game",
      run: () => downloadSource(project),
    },
    canSave(project) && {
      label: folder ? "Save into the mod’s folder" : "Save over the opened file",
      detail: folder ? (folder.mod?.name ?? "One that you pick") : project.name,
      run: () => saveProject(project),
    },
  ];
  return entries.filter((entry) => !!entry);
}

function binaryEntries(file: Entry): MenuEntry[] {
  const { content, builtName } = file;
  if (content?.kind === "database") {
    return content.saveChoices
      .filter(({ kind }) => kind !== "text")
      .map((choice, index) => ({
        label: KINDS[choice.kind],
        detail: choice.name,
        run: () => downloadEntry(file, index > 0 ? choice : {}),
      }));
  }
  const packed = { label: KINDS.original, detail: builtName, run: () => downloadEntry(file) };
  if (!content?.layers.length) return [packed];
  return [
    packed,
    {
      label: KINDS.bare,
      detail: `Without ${content.layers.join(" and ")}`,
      run: () => downloadEntry(file, { kind: "bare" }),
    },
  ];
}

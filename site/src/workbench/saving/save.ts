// Saving to the disk, where the browser allows it: over the opened file, or into the mod's folder.

import { Revision } from "../../base/revision.ts";
import type { Project } from "../../model/project.ts";
import { buildEntry, buildOrExplain, growthOf, saving } from "./build.ts";
import { warnOfGrowth } from "./download.ts";
import { FileHome } from "./file-home.ts";
import { FolderHome } from "./folder-home.ts";

const homes = new WeakMap<Project, FileHome | FolderHome>();
const saves = new Revision();

/** A text with a base may be a fragment, and one that builds another file is not that file. */
export function canSave({ file, folder }: Project): boolean {
  if (window.top !== window) return false;
  if (folder) return !!window.showDirectoryPicker;
  const content = file?.content;
  const buildsAnother =
    content?.kind === "database"
      ? content.source.base
      : content?.kind === "text" && content.target.binaryName;
  return !!window.showOpenFilePicker && !buildsAnother;
}

/** Whether it has been saved, so that saving again asks nothing. */
export function savesInPlace(project: Project): boolean {
  saves.read();
  return homes.get(project)?.established ?? false;
}

export async function saveProject(project: Project): Promise<boolean> {
  const { file, loose, session } = project;
  const home =
    homes.get(project) ?? (loose ? new FileHome(loose.name, loose.bytes) : new FolderHome(project));
  homes.set(project, home);
  const text =
    file?.content?.kind === "database" && file.content.info.source === "text"
      ? file.content
      : undefined;
  let built: { bytes: Uint8Array; markSaved(): void } | undefined;
  let growth: string | undefined;
  const saved = await saving(project, async () => {
    if (home instanceof FolderHome) return home.save();
    const written = await home.save(async () => {
      built = text
        ? await buildOrExplain(session, text.name, () => text.buildAs("text"))
        : file && (await buildEntry(file));
      if (file && built && !text) growth = await growthOf(file, built.bytes);
      return built?.bytes;
    });
    if (written) built?.markSaved();
    return written;
  });
  saves.raise();
  if (saved && file) await warnOfGrowth(file, growth);
  return saved;
}

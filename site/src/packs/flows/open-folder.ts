import { showFailure } from "../../dialogs/failure.ts";
import { offerEditsToFolder } from "../../keeping/restore.ts";
import type { Session } from "../../model/session.ts";
import type { PickedFolder } from "../../ui/file-input.ts";
import { withProgress } from "../../ui/progress.ts";
import { toast } from "../../ui/toasts.ts";
import { type Desk, deskOf } from "../desk.ts";
import { askHowToLayer } from "../dialogs/layering.ts";
import { Folder } from "../model/folder.ts";
import { type Layer, layerOf } from "../model/folder-source.ts";
import { Project } from "../model/project.ts";
import { readEntry } from "./attempt.ts";
import { closeProject } from "./close-project.ts";

const DICTIONARY = "Pack/ZsDic.pack.zs";

/** Opens the game's folder or a mod's. A second one can lie over the first, or under it. */
export async function openFolder(session: Session, picked: PickedFolder): Promise<void> {
  const layer = await withProgress("Opening the folder", readLayer(picked));
  if (layer && (await useLayer(deskOf(session), layer))) await offerEditsToFolder(layer.name);
}

/** Says whether the user went through with it. */
export async function useLayer(desk: Desk, layer: Layer): Promise<boolean> {
  const open = desk.projects.find(({ root }) => root instanceof Folder);
  const how = open ? await askHowToLayer(layer.name, open.name) : "instead";
  if (!how) return false;
  if (open?.root instanceof Folder && how !== "instead") {
    const kept = await open.root.add(layer, how);
    await useDictionary(desk, open.root);
    desk.session.activateOther(open);
    desk.files.changed.emit();
    const names = kept.map(({ fileName }) => fileName).join(", ");
    const warning = `You have edited ${names}, so your version is used, not the one in ${layer.name}.`;
    if (kept.length > 0) toast(warning, { tone: "warning" });
    return true;
  }
  if (open && !(await closeProject(desk, open))) return false;
  const project = new Project(desk, layer);
  if (project.root instanceof Folder) await useDictionary(desk, project.root);
  desk.list(project);
  return true;
}

async function readLayer(picked: PickedFolder): Promise<Layer | undefined> {
  try {
    const layer = await layerOf(picked);
    await layer.source.list();
    return layer;
  } catch {
    void showFailure("Cannot open the folder", { message: "The browser could not list it." });
    return undefined;
  }
}

async function useDictionary({ session }: Desk, folder: Folder): Promise<void> {
  const entry = await folder.entry(DICTIONARY);
  const bytes = entry && (await readEntry(entry));
  if (!bytes) return;
  const file = { name: entry.fileName, bytes };
  const added = await session.library.addDictionary(file);
  if (added.ok) await session.library.remember("dictionary", file);
  else await showFailure(`Cannot use ${DICTIONARY}`, added.error);
}

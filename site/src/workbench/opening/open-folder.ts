import { effect } from "@preact/signals";
import type { Layer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { type PickedFolder, pickFolder } from "../../platform/files/picking.ts";
import { dismissToast, toast } from "../../ui/notices.tsx";
import { offerEditsToFolder } from "./draft-offers.ts";
import {
  gameFor,
  gameLayerOf,
  layerOf,
  rememberedGame,
  rememberGame,
  useLayers,
} from "./layers.ts";
import { closeProject } from "./projects.ts";
import { askHowToLayer } from "./questions.tsx";
import { takeSchemaFolder } from "./schema.ts";

const OFFER = "may-be-game";

/** Opens a game or a mod, as a folder or a zip. A second one can lie over the first, or under it. */
export async function openFolder(session: Session, given: PickedFolder | File): Promise<void> {
  const layer = await layerOf(session, given);
  if (!layer || (!layer.layout.isLaidOut && (await takeSchemaFolder(session, layer.source))))
    return;
  const open = session.folderProject;
  const doubtful = open && doubtfulMod(open);
  const how = open ? await askHowToLayer(layer, open.name, !!doubtful) : "instead";
  if (!how || (open && how === "instead" && !(await closeProject(open)))) return;
  if (how === "under" || (how === "instead" && layer.role === "game"))
    return useGame(session, layer);
  if (how === "of" && open) await takeForGame(open);
  const below = session.folderProject?.folder?.layers ?? (await gameFor(session, layer));
  const project = await useLayers(session, [...below, { ...layer, role: "mod" }]);
  if (doubtfulMod(project)) offerAsGame(project);
  await offerEditsToFolder(session, layer.name);
}

/** The one mod that is open, if nothing in it tells it from a part of a dump. */
function doubtfulMod({ folder }: Project): Layer | undefined {
  const [only, ...more] = folder?.mods ?? [];
  return only?.layout.mayBeGame && !only.isPartial && more.length === 0 && !folder?.game.length
    ? only
    : undefined;
}

/** Makes the open mod the game, with the edits so far as the mod. */
export async function takeForGame(project: Project): Promise<void> {
  const { session, folder } = project;
  const mod = folder?.mod;
  const game = mod && (await gameLayerOf(session, mod));
  if (!game) return;
  await rememberGame(game);
  await folder.setLayers([game, ...folder.mods.filter((one) => one !== mod)]);
}

function offerAsGame(project: Project): void {
  const { session, name } = project;
  toast(`${name} is open as a mod, with no game under it.`, {
    id: OFFER,
    actions: [
      { label: "It is the game", look: "primary", run: () => takeForGame(project) },
      { label: "It is a mod", run: () => dismissToast(OFFER) },
    ],
  });
  const stop = effect(() => {
    if (session.project === project && doubtfulMod(project) && project.touched.length === 0) return;
    dismissToast(OFFER);
    queueMicrotask(() => stop());
  });
}

/** Puts a game under the open mod, or opens it alone. */
async function useGame(session: Session, layer: Layer): Promise<void> {
  const game = layer.role === "game" ? layer : await gameLayerOf(session, layer);
  if (!game) return;
  await rememberGame(game);
  await useLayers(session, [game, ...(session.folderProject?.folder?.layers ?? [])]);
  await offerEditsToFolder(session, game.name);
}

export async function chooseFolder(session: Session): Promise<void> {
  const picked = await pickFolder();
  if (picked) await openFolder(session, picked);
}

/** The remembered game, or else the one that the user picks. */
export async function obtainGame(session: Session): Promise<Layer | undefined> {
  const remembered = await rememberedGame(session, true);
  const picked = remembered ? undefined : await pickFolder();
  return picked ? layerOf(session, picked, "game") : remembered;
}

export async function openGame(session: Session): Promise<void> {
  const open = session.folderProject;
  if (open?.folder?.game.length) return session.activate(open);
  const game = await obtainGame(session);
  if (game) await useGame(session, game);
}

import type { Layer } from "../../model/layer.ts";
import type { Session } from "../../model/session.ts";
import { type PickedFolder, pickFolder } from "../../platform/files/picking.ts";
import { offerEditsToFolder } from "./draft-offers.ts";
import { gameFor, layerOf, rememberedGame, rememberGame, useLayers } from "./layers.ts";
import { closeProject } from "./projects.ts";
import { askHowToLayer } from "./questions.tsx";
import { takeSchemaFolder } from "./schema.ts";

/** Opens a game or a mod, as a folder or a zip. A second one can lie over the first, or under it. */
export async function openFolder(session: Session, given: PickedFolder | File): Promise<void> {
  const layer = await layerOf(session, given);
  if (!layer || (!layer.layout.isLaidOut && (await takeSchemaFolder(session, layer.source))))
    return;
  const open = session.folderProject;
  const how = open ? await askHowToLayer(layer.name, open.name) : "instead";
  if (!how || (open && how === "instead" && !(await closeProject(open)))) return;
  if (how === "under" || (how === "instead" && layer.role === "game"))
    return useGame(session, { ...layer, role: "game" });
  const below = session.folderProject?.folder?.layers ?? (await gameFor(session, layer));
  await useLayers(session, [...below, { ...layer, role: "mod" }]);
  await offerEditsToFolder(session, layer.name);
}

/** Puts a game under the open mod, or opens it alone. */
export async function useGame(session: Session, game: Layer): Promise<void> {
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

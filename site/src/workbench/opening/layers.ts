// The game and the mod of a folder project: reading them, remembering the game, putting them together.

import { asGame, fileOfLayer, type Layer, readLayer } from "../../model/layer.ts";
import { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { folderOfOutput, ship } from "../../model/shipment.ts";
import { sourceOf, walk } from "../../platform/files/folder-source.ts";
import { folderHandleOf, hasLeave, obtainLeave } from "../../platform/files/handles.ts";
import type { PickedFolder } from "../../platform/files/picking.ts";
import { putGameHandle, readGameHandle } from "../../platform/storage/game-store.ts";
import { showFailure } from "../../ui/failure.tsx";
import { dismissToast, toast } from "../../ui/notices.tsx";
import { asJob } from "../jobs.ts";
import { attempt } from "./attempt.ts";
import { readFile } from "./read-file.ts";

export function isZip({ name }: File): boolean {
  return /\.zip$/i.test(name);
}

/** Gives nothing, having said why, if it cannot be read. */
export async function layerOf(
  session: Session,
  given: PickedFolder | File,
  role?: Layer["role"],
): Promise<Layer | undefined> {
  const source = given instanceof File ? given : sourceOf(given);
  const origin = await folderHandleOf(given);
  const known = role ?? ((await isRememberedGame(origin)) ? "game" : undefined);
  const layer = await attempt(session, "open", source.name, () =>
    readLayer(session.core.call, source, known),
  );
  if (!layer) return undefined;
  // A handle gives files four times as quickly as a drop, but hides some that a mod may have.
  if (layer.role === "game" && origin && given !== origin) return layerOf(session, origin, "game");
  // A part of a mod is not laid out as its folder on the disk is.
  if (layer.source === source) layer.origin = origin;
  const dictionary = layer.layout.landmarks.dictionary;
  const picked = dictionary && (await (await fileOfLayer(layer, dictionary))?.());
  const file = picked && (await readFile(picked));
  if (!file) return layer;
  const added = await session.library.addDictionary(file);
  if (added.ok) await session.library.remember("dictionary", file);
  else await showFailure(`Cannot use ${dictionary}`, added.error);
  return layer;
}

/** The same folder as a game. Gives nothing, having said why, if it cannot be one. */
export function gameLayerOf(session: Session, layer: Layer): Promise<Layer | undefined> {
  return attempt(session, "use", layer.name, () => asGame(session.core.call, layer));
}

/** A part of a dump has no sign of a game, but the user has said so once. */
async function isRememberedGame(folder: FileSystemDirectoryHandle | undefined): Promise<boolean> {
  const game = folder && (await readGameHandle().catch(() => undefined));
  return !!game && folder.isSameEntry(game).catch(() => false);
}

/** Storage that is blocked costs only a convenience here. */
export async function rememberGame({ origin }: Layer): Promise<void> {
  if (origin && !(origin instanceof File)) await putGameHandle(origin).catch(() => {});
}

/** With `mayAsk`, the browser may ask the user whether the folder can be read again. */
export async function rememberedGame(
  session: Session,
  mayAsk: boolean,
): Promise<Layer | undefined> {
  const handle = await readGameHandle().catch(() => undefined);
  if (!handle || !(await (mayAsk ? obtainLeave : hasLeave)(handle, "read"))) return undefined;
  return layerOf(session, handle, "game");
}

/** The remembered game, unless the mod is of another. */
export async function gameFor(session: Session, mod: Layer): Promise<Layer[]> {
  const game = await rememberedGame(session, navigator.userActivation?.isActive);
  if (!game) return [];
  const { call } = session.core;
  const [ours, theirs] = [
    await call("mods.edition", mod.path, false),
    await call("mods.edition", game.path, true),
  ];
  if (!ours.ok || !theirs.ok) return [];
  const differ = (key: "game" | "platform"): boolean =>
    !!ours.value[key] && !!theirs.value[key] && ours.value[key] !== theirs.value[key];
  return differ("game") || differ("platform") ? [] : [game];
}

/** A source is edited as the files that it builds, which needs the game. */
async function withSourcesBuilt(session: Session, layers: Layer[]): Promise<Layer[]> {
  const game = layers.filter(({ role }) => role === "game").map(({ path }) => path);
  const built: Layer[] = [];
  for (const layer of layers) {
    const needsBuilding = layer.role === "mod" && layer.layout.isSource;
    if (needsBuilding && game.length === 0)
      toast(`${layer.name} is a mod’s source. To build it, open the game too.`, {
        tone: "warning",
        id: "source",
      });
    built.push(
      (needsBuilding && game.length > 0 && (await buildSource(session, game, layer))) || layer,
    );
  }
  return built;
}

async function buildSource(
  session: Session,
  game: string[],
  layer: Layer,
): Promise<Layer | undefined> {
  dismissToast("source");
  const { name } = layer;
  const shipment = { title: name, game, files: new Map(await walk(layer.source)) };
  // What a check finds is listed under Problems, where it can be mended.
  const order = { form: "folder", checking: "none" } as const;
  const built = await asJob(session, `Building ${name}`, ship(session, shipment, order));
  if (!built) return undefined;
  if (!built.ok || !built.value.written) {
    const reason = built.ok
      ? { message: "It is opened as it is.", problems: built.value.problems }
      : built.error;
    await showFailure(`Cannot build ${name}`, reason, true);
    return undefined;
  }
  const read = await readLayer(session.core.call, folderOfOutput(name, built.value.output), "mod");
  return read.ok
    ? { ...read.value, origin: layer.origin, isBuilt: true, sourcePath: layer.path }
    : undefined;
}

/** Gives the open folder project these layers, or lists a new one. */
export async function useLayers(session: Session, given: Layer[]): Promise<Project> {
  const layers = await withSourcesBuilt(session, given);
  const open = session.folderProject;
  if (!open?.folder) {
    const project = new Project(session, layers);
    session.add(project);
    return project;
  }
  const kept = await open.folder.setLayers(layers);
  open.browse();
  session.activate(open);
  const names = kept.map(({ fileName }) => fileName).join(", ");
  if (names)
    toast(`You have edited ${names}, so your version is used, not the one in the new folder.`, {
      tone: "warning",
    });
  return open;
}

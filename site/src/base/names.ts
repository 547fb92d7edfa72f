// What a name says, by the core's conventions.

import conventions from "virtual:conventions";

export const { manifest: MANIFEST, databasePatchEnding: DATABASE_PATCH_ENDING } = conventions;

const { kinds, patchEndings, paramEnding, actorPack, actorParam } = conventions;

/** A guess: only its bytes tell for sure. */
export function kindOfName(name: string): (typeof kinds)[string] | undefined {
  const folded = name.toLowerCase();
  const last = folded.lastIndexOf(".");
  return kinds[folded.slice(folded.lastIndexOf(".", last - 1))] ?? kinds[folded.slice(last)];
}

/** The file that a patch of this name is for. */
export function patchedName(name: string): string | undefined {
  const ending = patchEndings.find((one) => name.endsWith(one));
  return ending && name.slice(0, -ending.length);
}

/** Takes the path of a binary. */
export function isParamPath(path: string): boolean {
  return path.endsWith(paramEnding);
}

export function packOfActor(actor: string): string {
  return actorPack.join(actor);
}

/** That of its own parameters, in its pack. */
export function placeOfActor(actor: string): string {
  return `${packOfActor(actor)}//${actorParam.join(actor)}`;
}

/** Takes a game path. */
export function actorOfPack(path: string): string | undefined {
  const actor = path.slice(actorPack[0].length, -actorPack[1].length);
  return packOfActor(actor) === path ? actor : undefined;
}

/** An actor's files all start alike, and differ only far to the right. */
export function shortName(fileName: string): string {
  return isParamPath(fileName) ? fileName.replace(/\.[^.]*__([^.]+)\.[^.]+$/, " · $1") : fileName;
}

// The game's files among all that is open: those opened alone, then the mod's, then the game's.

import type { LandmarkName } from "../platform/core/types.ts";
import type { Entry } from "./entry.ts";
import type { Session } from "./session.ts";

/** A file that is alone, and whose folder cannot be guessed, goes by its name. */
export async function findGameFile(session: Session, path: string): Promise<Entry | undefined> {
  const alone = session.projects.findLast(({ file, loose }) => {
    if (!file || !loose) return false;
    const own =
      file.content?.kind === "text" && file.content.target.binaryName
        ? file.content.path
        : loose.place.path;
    return own === path || (!own.includes("/") && path.endsWith(`/${own}`));
  });
  const entry = alone?.file ?? (await session.folderProject?.folder?.entry(path));
  return entry?.removed ? undefined : entry;
}

/** The path of one of the files that a game has only one of. */
export function findLandmark(session: Session, name: LandmarkName): string | undefined {
  const alone = session.projects.findLast(({ loose }) => loose?.place.landmark === name);
  return alone?.loose?.place.path ?? session.folderProject?.folder?.landmark(name);
}

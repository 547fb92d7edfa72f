import { faultOfZipPath } from "../../base/zip-path.ts";
import type { Folder } from "../../model/folder.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { readGameHandle } from "../../platform/storage/game-store.ts";
import { askName } from "../../ui/ask-name.tsx";
import { commands } from "../../workbench/commands.ts";
import { rememberGame, useLayers } from "../../workbench/opening/layers.ts";
import {
  chooseFolder,
  obtainGame,
  openGame,
  takeForGame,
} from "../../workbench/opening/open-folder.ts";
import { closeProject } from "../../workbench/opening/projects.ts";

/** Opening the game, and starting a mod of it. */
export function registerMod(session: Session): void {
  const folder = (): Folder | undefined => session.project?.folder;
  commands.add(
    { id: "mod.start", title: "Start a mod…", run: () => startMod(session) },
    {
      id: "game.open",
      title: "Open the game…",
      inMore: "The mod is then checked against it",
      enabled: () => !session.folderProject?.folder?.game.length,
      run: () => openGame(session),
    },
    {
      id: "game.take",
      title: "Take this folder for the game",
      inMore: "It is a part of a dump, and no mod",
      enabled: () => !!folder()?.mod?.layout.mayBeGame && !folder()?.mod?.isPartial,
      run: () => session.project && takeForGame(session.project),
    },
    {
      id: "mod.name",
      title: "Name the mod…",
      inMore: "For its zip, and for mod managers",
      enabled: () => !!folder(),
      run: () => session.project && nameMod(session.project),
    },
    {
      id: "folder.open",
      title: "Open a folder…",
      inMore: "A mod over the game, or the game under a mod",
      run: () => chooseFolder(session),
    },
  );
}

function askModName(
  title: string,
  initial: string,
  action: string,
  note?: string,
): Promise<string | undefined> {
  const faultOf = (name: string): string | undefined =>
    name === ""
      ? "Give a name."
      : /[\\/]/.test(name)
        ? "A name cannot hold a slash."
        : faultOfZipPath(`mods/${name}`, []);
  return askName({
    title,
    label: "Name of the mod",
    initial,
    action,
    note,
    faultOf,
    attempt: async (done) => ({ done }),
  });
}

async function nameMod(project: Project): Promise<void> {
  project.givenName.value =
    (await askModName("Name the mod", project.title, "Rename")) ?? project.givenName.value;
}

async function startMod(session: Session): Promise<void> {
  const open = session.folderProject;
  const known = open?.folder?.game ?? [];
  const isKnown = known.length > 0 || !!(await readGameHandle().catch(() => undefined));
  const note = `${isKnown ? "" : "Next, pick the game’s romfs or content folder. "}Whatever you edit in the game goes into the mod. The game’s own files are never changed.`;
  const name = await askModName("Start a mod", "My mod", "Start", note);
  if (name === undefined) return;
  const game = known.length > 0 ? known : [(await obtainGame(session)) ?? []].flat();
  const [top] = game.slice(-1);
  // Edits that were made to the bare game become the mod's.
  const isBareGame = open && !open.folder?.mod && !open.givenName.value;
  if (!top || (open && !isBareGame && !(await closeProject(open)))) return;
  await rememberGame(top);
  (await useLayers(session, game)).givenName.value = name;
}

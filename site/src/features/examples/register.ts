import exampleGame from "virtual:example-game";
import effects from "../../../examples/effects.txt?url";
import sounds from "../../../examples/sounds.txt?url";
import type { Layer } from "../../model/layer.ts";
import type { Session } from "../../model/session.ts";
import { withProgress } from "../../ui/notices.tsx";
import { commands } from "../../workbench/commands.ts";
import { offerEditsToFolder } from "../../workbench/opening/draft-offers.ts";
import { layerOf, useLayers } from "../../workbench/opening/layers.ts";
import { showPath } from "../../workbench/opening/load-entry.ts";
import { offerPatches } from "../../workbench/opening/open-files.ts";
import { closeProject, openAlone } from "../../workbench/opening/projects.ts";

const DATABASES = { effects, sounds };

/** Both databases begin their tour at this user, and the game at its actor. */
const FIRST_USER = "Teapot";
const FIRST_FILE =
  "Pack/Actor/Teapot.pack.zs//Component/Brew/Teapot.example__component__BrewParam.bgyml";

export function registerExamples(session: Session): void {
  commands.add(
    { id: "example.game", title: "Open the example game", run: () => openExampleGame(session) },
    {
      id: "example.effects",
      title: "Open the effects example",
      run: () => openExample(session, "effects"),
    },
    {
      id: "example.sounds",
      title: "Open the sounds example",
      run: () => openExample(session, "sounds"),
    },
  );
}

async function openExample(session: Session, example: keyof typeof DATABASES): Promise<void> {
  const bytes = new Uint8Array(await (await fetch(DATABASES[example])).arrayBuffer());
  const project = await openAlone(
    session,
    { name: `${example}.txt`, bytes },
    { game: "EXKing", platform: "NX" },
  );
  const file = project?.document;
  const page = file?.kind === "database" ? await file.findUser(FIRST_USER) : null;
  if (file && page !== null) await session.goTo(file, page);
  await offerPatches(session);
}

async function openExampleGame(session: Session): Promise<void> {
  const open = session.folderProject;
  if (open && !(await closeProject(open))) return;
  const game = await exampleLayer(session);
  if (!game) return;
  await useLayers(session, [game]);
  await showPath(session, FIRST_FILE);
  await offerEditsToFolder(session, game.name);
}

async function exampleLayer(session: Session): Promise<Layer | undefined> {
  const zip = await withProgress(
    "Fetching the example",
    fetch(exampleGame).then((reply) => reply.blob()),
  );
  return layerOf(session, new File([zip], "Example game.zip"), "game");
}

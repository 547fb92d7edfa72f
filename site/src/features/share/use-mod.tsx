import { type Layer, readLayer } from "../../model/layer.ts";
import { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { asFile } from "../../model/shipment.ts";
import { folderOfFiles } from "../../platform/files/folder-source.ts";
import { type PickedFolder, pickFolder } from "../../platform/files/picking.ts";
import { Button, Card } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { attempt } from "../../workbench/opening/attempt.ts";
import { gameFor, layerOf, rememberGame } from "../../workbench/opening/layers.ts";
import { downloadMod } from "../../workbench/saving/download-mod.ts";
import { bytesOf, type LinkedMod } from "./linked-mod.ts";

/** Builds a shared mod over the reader's game. Says whether it was downloaded. */
export async function buildLinkedMod(
  session: Session,
  { name, files }: LinkedMod,
): Promise<boolean> {
  const source = folderOfFiles(
    name,
    files.map((file) => [file.path, asFile(file.path, bytesOf(file))]),
  );
  const mod = await attempt(session, "use", name, () =>
    readLayer(session.core.call, source, "mod"),
  );
  const game = mod && (await askForGame(session, mod));
  if (!mod || !game) return false;
  const project = new Project(session, [...game, mod]);
  return downloadMod(project).finally(() => project.close());
}

async function askForGame(session: Session, mod: Layer): Promise<Layer[] | undefined> {
  const open = session.folderProject?.folder?.game ?? [];
  const known = open.length > 0 ? open : await gameFor(session, mod);
  const given = await ask<PickedFolder | File | "known">("Where is your game?", (answer) => {
    async function pick(): Promise<void> {
      const picked = await pickFolder();
      if (picked) answer(picked);
    }
    return {
      body: (
        <>
          <p>
            The mod is built from your own dump: give its romfs or content folder. It is only read,
            and nothing is uploaded.
          </p>
          {known.length > 0 && (
            <Card label={`Use ${known.at(-1)?.name}`} onClick={() => answer("known")} />
          )}
          <div class="drop-zone">
            <Button onClick={pick}>Choose the folder…</Button>
            <span class="muted">or drop it, or its zip, here</span>
          </div>
        </>
      ),
      dismiss: "Cancel",
      onDrop: (file) => answer(file),
      onFolder: answer,
    };
  });
  if (given === "known") return known;
  const game = given && (await layerOf(session, given, "game"));
  if (game) await rememberGame(game);
  return game && [game];
}

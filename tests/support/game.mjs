// The invented game of site/examples/game, as binaries.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildExampleGame } from "../../scripts/lib/example-game.ts";

let built;

/** Gives a sandbox a copy of its own, as the folder game/romfs. */
export function addGame(box) {
  if (!built) {
    const folder = mkdtempSync(join(tmpdir(), "xlink-game-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    buildExampleGame(folder);
    built = folder;
  }
  cpSync(built, box.path("game/romfs"), { recursive: true });
}

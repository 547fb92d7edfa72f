import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import type { Plugin } from "vite";
import { gatherExampleGame, SIZE_TABLE } from "../../scripts/lib/example-game.ts";
import { loadCore, loadNodeFiles } from "./core.ts";
import { virtualModule } from "./virtual-module.ts";

/** Builds the invented game with the core that the site is built on, and adds it as a zip. */
export function exampleGame(): Plugin {
  return virtualModule("example-game", async (build) => {
    const source = await buildZip();
    const file = build.emitFile({ type: "asset", name: "example-game.zip", source });
    return `import.meta.ROLLUP_FILE_URL_${file}`;
  });
}

async function buildZip(): Promise<Uint8Array> {
  const { must, openProject } = await loadCore();
  const { nodeFiles } = await loadNodeFiles();
  const work = fs.mkdtempSync(join(tmpdir(), "linkwright-game-"));
  try {
    gatherExampleGame(work);
    const project = must(await openProject({ files: nodeFiles(work), dictionary: false }));
    must(project.convert("tree", "romfs", { base: "empty", game: "totk" }));
    must(project.raiseSizes("empty.rsizetable.zs", `romfs/${SIZE_TABLE}`, "romfs"));
    const paths = fs
      .globSync("romfs/**/*", { cwd: work })
      .filter((path) => fs.statSync(join(work, path)).isFile());
    const files = paths
      .sort()
      .map((path) => [path.replaceAll("\\", "/"), fs.readFileSync(join(work, path))]);
    return zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0) });
  } finally {
    fs.rmSync(work, { recursive: true });
  }
}

// Builds the invented game in site/examples/game, whose databases are the two texts beside it.
// Usage: node scripts/lib/example-game.ts [FOLDER]    (default: build/game)
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zstdCompressSync } from "node:zlib";

const ROOT = join(import.meta.dirname, "../..");
const EXAMPLES = join(ROOT, "site/examples");
const DATABASES = {
  "ELink2/elink2.Product.100.belnk.zs.txt": "effects.txt",
  "SLink2/slink2.Product.100.bslnk.zs.txt": "sounds.txt",
};
export const SIZE_TABLE = "System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";
const LONGEST_NAME = 160;

function emptySizeTable(): Buffer {
  const header = Uint32Array.of(1, LONGEST_NAME, 0, 0);
  return zstdCompressSync(Buffer.concat([Buffer.from("RESTBL"), Buffer.from(header.buffer)]));
}

function gatherTree(tree: string): void {
  fs.cpSync(join(EXAMPLES, "game"), tree, { recursive: true });
  for (const [path, text] of Object.entries(DATABASES)) {
    fs.cpSync(join(EXAMPLES, text), join(tree, path));
  }
  for (const name of fs.readdirSync(join(tree, "Sound/Resource"))) {
    const bank = join(tree, "Sound/Resource", name);
    fs.writeFileSync(`${bank}.zs`, zstdCompressSync(fs.readFileSync(bank)));
    fs.rmSync(bank);
  }
}

/** Fills a folder with the game's `tree` of texts, an `empty` base and an empty size table. */
export function gatherExampleGame(work: string): void {
  gatherTree(join(work, "tree"));
  fs.mkdirSync(join(work, "empty"));
  fs.writeFileSync(join(work, "empty.rsizetable.zs"), emptySizeTable());
}

/** Puts the game's files into the folder `romfs`. They need no dictionary. */
export function buildExampleGame(romfs: string): void {
  const work = fs.mkdtempSync(join(tmpdir(), "linkwright-game-"));
  const xlink = (command: string) =>
    execFileSync(join(ROOT, "build/bin/xlink"), command.split(" "), { cwd: work, stdio: "pipe" });
  try {
    gatherExampleGame(work);
    xlink("-i tree --base empty --game totk --no-dict -o romfs");
    xlink(`sizes empty.rsizetable.zs romfs -o romfs/${SIZE_TABLE}`);
    fs.cpSync(join(work, "romfs"), romfs, { recursive: true });
  } finally {
    fs.rmSync(work, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) {
  buildExampleGame(join(process.argv[2] ?? join(ROOT, "build/game"), "romfs"));
}

// Real game files cannot be part of the project. Tests that want them look in a folder named
// `shared` beside it, and are skipped where there is none.
import { createHash } from "node:crypto";
import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export const projectRoot = join(import.meta.dirname, "../..");

export function sharedPath(path) {
  return join(projectRoot, "../shared", path);
}

export function readShared(path) {
  return readFileSync(sharedPath(path));
}

/** Options for a test. */
export const needsShared = {
  skip: !existsSync(sharedPath("corpus")) && "the folder of real game files is absent",
};

export function sha256(bytes) {
  return createHash("sha256").update(bytes).digest("hex");
}

const elinkText = "0f46c7db1c55ebba83a9f64163ad7243de982fe5837882fa19d76a956f07ce9d";
const slinkText = "f4a7735d1a8d7c340bc735fb2961bcea6ec3e071a82ef1903d2b6d59d71357e5";

/** Databases, each with the SHA-256 of the reference tool's text for it. */
export const realDatabases = [
  ["corpus/botw/ELink2DB.sbelnk", elinkText],
  ["corpus/botw/SLink2DB.sbslnk", slinkText],
  ["corpus/totk/romfs/ELink2/elink2.Product.110.belnk.zs", elinkText],
  ["corpus/totk/romfs/SLink2/slink2.Product.110.bslnk.zs", slinkText],
];

export const realDictionaries = "corpus/totk/romfs/Pack/ZsDic.pack.zs";

export function conformanceCases() {
  return globSync("conformance/*/*.bin", { cwd: sharedPath("") })
    .sort()
    .map((path) => {
      const stem = path.replace(/\.bin$/, "");
      const [game, platform] = basename(dirname(path)).split("-");
      return { stem, game, platform, read: (ending) => readShared(stem + ending) };
    });
}

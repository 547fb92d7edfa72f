// A modder's build script, which knows Linkwright only as installed.
import { readFileSync } from "node:fs";
import { createWorkspace, type Document, type Result } from "linkwright";

function must<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(result.error.message);
  return result.value;
}

const VOLUME = "Teapot/Whistle:Volume";
const workspace = await createWorkspace();
const text = readFileSync(process.argv[2]);
const game = must(must(workspace.open("sounds.txt", text, { game: "totk" })).save("bare"));
const open = (): Document => must(workspace.open("game.bslnk", game));
const get = (database: Document, path: string): string => must(database.get(path))[0].value;

const [quiet, loud, patched, merged] = [open(), open(), open(), open()];
must(quiet.set(VOLUME, "0.25"));
must(loud.set(VOLUME, "2"));
const set: number = must(quiet.set("Teapot/*:RuntimeAssetName", "@Blank"));
must(patched.apply(must(open().diff(quiet))));

const { conflicts } = must(merged.merge([quiet, loud]));
must(merged.merge([quiet, loud], { prefer: "last" }));
const saved = must(workspace.open("mod.bslnk", must(merged.save("original"))));

console.log(
  JSON.stringify({
    set,
    patched: get(patched, VOLUME),
    conflicts: conflicts.map((conflict) => conflict.path),
    merged: [get(saved, VOLUME), get(saved, "Teapot/Simmer:RuntimeAssetName")],
  }),
);

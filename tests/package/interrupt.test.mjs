// What the command for Node does in JavaScript, where the native one asks the system.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import { programs, Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";

const [node, xlink] = programs.npm;

/** Presses Ctrl+C after the given number of renames, or with 0 after the first write. */
const interruptAfter = (renames) => `
  const fs = require("node:fs");
  const name = ${renames} === 0 ? "writeSync" : "renameSync";
  const inner = fs[name];
  let calls = 0;
  fs[name] = (...values) => {
    const result = inner(...values);
    if (++calls !== Math.max(${renames}, 1)) return result;
    process.kill(process.pid, "SIGINT");
    for (;;);
  };`;

function contents(box) {
  const paths = readdirSync(box.path("out"), { recursive: true }).sort();
  const isFile = (path) => statSync(box.path(`out/${path}`)).isFile();
  return paths.map((path) => [path, isFile(path) && box.read(`out/${path}`).toString()]);
}

test("Ctrl+C at any step leaves the old files or the new ones, and nothing else", (t) => {
  const box = new Sandbox(t);
  for (const name of ["a.bin", "b.bin"]) box.write(`old/${name}`, "\0old");
  for (const name of ["a.bin", "b.bin", "c/d.bin"]) box.write(`new/${name}`, "\0new");
  mkdirSync(box.path("empty"));
  box.convert("-i old --base empty -o out/");
  const old = contents(box);
  let renames = 0;
  for (; isDeepStrictEqual(contents(box), old); renames++) {
    box.write("interrupt.cjs", interruptAfter(renames));
    const words = [
      "--require=./interrupt.cjs",
      xlink,
      "-i",
      "new",
      "--base",
      "empty",
      "-o",
      "out/",
    ];
    const { status, stderr } = spawnSync(node, words, { cwd: box.folder, encoding: "utf8" });
    assert.equal(status, 130, stderr);
  }
  assert.ok(renames > 3);
  const interrupted = contents(box);
  box.convert("-i new --base empty -o out/");
  assert.deepEqual(interrupted, contents(box));
  assert.ok(!interrupted.some(([path]) => path.endsWith(".tmp")));
});

test("XLINK_ROMFS names the game, and a watch builds again until Ctrl+C", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const sounds = "romfs/SLink2/slink2.Product.100.bslnk.zs";
  const volume = "Teapot/Whistle:Volume";
  const set = (value) => box.convert(`set game/${sounds} ${volume} ${value} -o mod/${sounds}`);
  set("0.25");
  const env = { ...process.env, XLINK_ROMFS: "game" };
  const run = spawn(node, [xlink, "build", "mod", "-o", "out", "--watch"], {
    cwd: box.folder,
    env,
  });
  t.after(() => run.kill());
  const ended = once(run, "exit");
  const built = async () => {
    assert.match(String(await Promise.race([once(run.stdout, "data"), ended])), /^built/);
    return box.print(`get out/${sounds} ${volume}`).toString();
  };
  assert.equal(await built(), "0.25\n");
  set("0.5");
  assert.equal(await built(), "0.5\n");
  run.kill("SIGINT");
  assert.deepEqual(await ended, [130, null]);
});

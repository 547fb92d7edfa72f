import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Sandbox } from "../cli/sandbox.mjs";
import { projectRoot } from "../support/shared.mjs";

// `scripts/test system` names a folder that the system's own compiler built.
const built = process.env.LINKWRIGHT_BUILD ?? join(projectRoot, "build/native");
const compiler = process.env.LINKWRIGHT_BUILD ? [] : ["-DCMAKE_CXX_COMPILER=clang++"];

test("another CMake project finds and links the installed library", (t) => {
  const box = new Sandbox(t);
  // CMake would take this for a hint of where the package is.
  const env = { ...process.env, LINKWRIGHT_ROOT: undefined };
  const run = (program, words, input) =>
    execFileSync(program, words, { cwd: box.folder, encoding: "utf8", env, input });
  run("cmake", ["--install", built, "--prefix", box.path("prefix")]);
  assert.match(run(box.path("prefix/bin/xlink"), ["--version"]), /^xlink \(Linkwright\)/);

  const source = join(import.meta.dirname, "consumer");
  const options = [`-DCMAKE_PREFIX_PATH=${box.path("prefix")}`, ...compiler];
  run("cmake", ["-S", source, "-B", "out", "-G", "Ninja", ...options]);
  run("cmake", ["--build", "out"]);
  const sounds = readFileSync(join(projectRoot, "site/examples/sounds.txt"));
  const lines = run(box.path("out/consumer"), [], sounds).trimEnd().split("\n");
  const expected = [
    /^0.25$/,
    /^conflict at Teapot\/Whistle:Volume/,
    /^2.0$/,
    /error: .*did you mean 'Volume'/,
    /^bad.txt:1:25: error: /,
  ];
  assert.equal(lines.length, expected.length, lines.join("\n"));
  for (const [index, line] of lines.entries()) assert.match(line, expected[index]);
});

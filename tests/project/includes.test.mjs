import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { projectRoot } from "../support/shared.mjs";

// A folder may include itself and those on lower levels, but not its neighbours.
const levels = [
  ["base"],
  ["game"],
  ["formats"],
  ["vfs"],
  ["project"],
  ["features"],
  ["api"],
  ["cli", "library", "wasm"],
];

function levelOf(folder) {
  const level = levels.findIndex((folders) => folders.includes(folder));
  assert.notEqual(level, -1, `${folder} has no place among the levels`);
  return level;
}

function matchesIn(files, pattern) {
  const found = globSync(files, { cwd: projectRoot }).flatMap((file) =>
    [...readFileSync(join(projectRoot, file), "utf8").matchAll(pattern)].map(([, target]) => ({
      file,
      target,
    })),
  );
  assert.ok(found.length > 0, `nothing in ${files} matches ${pattern}`);
  return found;
}

const cppFiles = ["core/**/*.{h,cpp}", "wasm/bindings/**/*.{h,cpp}"];

function folderOf(file) {
  return file.replace(/^core\//, "").split("/")[0];
}

test("includes point one way", () => {
  const wrong = matchesIn(cppFiles, /^#include "(.+\/.+)"/gm).filter(({ file, target }) => {
    const [from, to] = [folderOf(file), folderOf(target)];
    return from !== to && levelOf(to) >= levelOf(from);
  });
  assert.deepEqual(wrong, []);
});

test("the formats know nothing of each other", () => {
  const formatOf = (path) => /^(?:core\/)?formats\/([^/]+)\//.exec(path)?.[1];
  const wrong = matchesIn("core/formats/**/*.{h,cpp}", /^#include "(.+)"/gm).filter(
    ({ file, target }) =>
      file !== "core/formats/list.cpp" && formatOf(target) && formatOf(target) !== formatOf(file),
  );
  assert.deepEqual(wrong, []);
});

test("an include names its folder from the top, so that the levels see it", () => {
  const wrong = matchesIn(cppFiles, /^#include "(.+)"/gm).filter(({ target }) =>
    target.includes("../"),
  );
  assert.deepEqual(wrong, []);
});

test("only the command knows of files, and only the bindings of Emscripten", () => {
  const wrong = matchesIn(cppFiles, /^#include <(.+)>/gm).filter(
    ({ file, target }) =>
      (/^(filesystem|fstream|iostream|cstdio|unistd\.h)$/.test(target) &&
        folderOf(file) !== "cli") ||
      (target.startsWith("emscripten") && folderOf(file) !== "wasm"),
  );
  assert.deepEqual(wrong, []);
});

test("the package knows nothing of the site, nor the site of the generated module", () => {
  const importsOf = (files, folder) =>
    matchesIn(files, /\bfrom "(.+?)"/g).filter(({ target }) => target.includes(folder));
  assert.deepEqual(importsOf("wasm/src/**/*.ts", "site/"), []);
  assert.deepEqual(importsOf("site/src/**/*.ts", "wasm/generated/"), []);
});

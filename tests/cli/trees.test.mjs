// Building an unpacked folder gives the whole mod, or nothing.
import assert from "node:assert/strict";
import { mkdirSync, rmSync } from "node:fs";
import test from "node:test";
import { sarc } from "../support/invented.mjs";
import { Sandbox } from "./sandbox.mjs";

const TABLE = "Data/Cups.Product.140.byml";

/** A Wii U dump under a name that says nothing, and its tree with one edit. */
function sandbox(t) {
  const box = new Sandbox(t);
  box.write("cup.yml", "Name: Cup\nWeight: 2.0\n");
  box.convert(`-i cup.yml -g botw -p wiiu -o games/dump/${TABLE}`);
  box.write("games/dump/Pack/A.pack", sarc({ "cup.byml": box.read(`games/dump/${TABLE}`) }, "big"));
  box.convert("-i games/dump -o tree");
  box.edit("tree/Pack/A.pack/cup.byml.yml", "2.0", "3");
  return box;
}

const BUILD = "-i tree --base games/dump -o mod";

test("a new file is built as the base's files are", (t) => {
  const box = sandbox(t);
  for (const path of ["Map/new.byml", "Pack/A.pack/new.byml", "Pack/New.pack/new.byml"])
    box.write(`tree/${path}.yml`, "A: 1\n");
  box.convert(BUILD);
  for (const path of ["Map/new.byml", "Pack/A.pack//new.byml", "Pack/New.pack//new.byml"])
    assert.partialDeepStrictEqual(box.info(`mod/${path}`), { version: 2, byteOrder: "big" }, path);
  assert.equal(box.info("mod/Pack/New.pack").byteOrder, "big");
});

test("a base that is a level off is found or refused", (t) => {
  const box = sandbox(t);
  box.refuses("-i tree --base games -o mod", /games\/dump has; give that/);
  box.refuses("-i tree --base games/dump/Pack -o mod", /games\/dump has; give that/);
  box.write("other/Sound/a.bin", "\0");
  box.refuses("-i tree --base other -o mod", /none of the tree's files/);

  for (const [path, bytes] of Object.entries(box.snapshot("games/dump")))
    box.write(`above/content/${path}`, bytes);
  box.convert("-i tree --base above -o mod");
  assert.deepEqual(box.filesIn("mod"), ["Pack/A.pack"]);
});

test("what the game would never read is left out or refused", (t) => {
  const box = sandbox(t);
  for (const name of ["notes.txt", "cup.byml.yml.orig", "cup.byml.yml.rej"])
    box.write(`tree/Pack/A.pack/${name}`, "words");
  box.write("tree/Pack/A.pack/script%2Etxt", "words");
  box.fails(BUILD, 0, /^tree\/Pack\/A\.pack\/notes\.txt: warning: this is left out[^\n]*\n$/);
  assert.deepEqual(box.info("mod/Pack/A.pack").members, ["cup.byml", "script.txt"]);

  for (const [path, message] of [
    ["Data/Cups.Product.121.byml.yml", /for version 121 .*Cups\.Product\.140/],
    ["Data/Mugs.yml", /nothing is built from this/],
    ["Pack/A.pack/mug.yml", /nothing is built from this/],
    ["Data/Mugs.byml.patch.yml", /the game has no/],
    [`${TABLE}.patch.yml`, /stand for the same file/],
  ]) {
    box.write(`tree/${path}`, "A: 1\n");
    box.refuses(BUILD, message);
    rmSync(box.path(`tree/${path}`));
  }
  box.refuses("-i tree --base games/dump -o out.zip", /xlink build/);
});

test("a patch in a tree is applied", (t) => {
  const box = sandbox(t);
  rmSync(box.path(`tree/${TABLE}.yml`));
  box.write(`tree/${TABLE}.patch.yml`, "BymlPatch: 1\nSteps:\n- {set: /Name, to: Mug}\n");
  box.convert(BUILD);
  assert.deepEqual(box.filesIn("mod"), [TABLE, "Pack/A.pack"]);
  assert.equal(box.get(`mod/${TABLE}`, "/Name"), "Mug");
});

test("a rebuild removes what it no longer makes, and nothing else", (t) => {
  const box = sandbox(t);
  box.write("tree/Map/new.byml.yml", "A: 1\n");
  box.write("tree/Map/touched.byml.yml", "A: 1\n");
  box.convert(BUILD);
  box.write("mod/Model/mine.bfres", "\0");
  box.convert("set mod/Map/touched.byml /A 2 -o mod/Map/touched.byml");
  rmSync(box.path("tree/Map"), { recursive: true });
  box.edit("tree/Pack/A.pack/cup.byml.yml", "3", "2.0");
  box.fails(BUILD, 0, /touched\.byml: warning: .*changed since, so it is kept/);
  assert.deepEqual(box.filesIn("mod"), ["Map/touched.byml", "Model/mine.bfres"]);

  box.convert(`set games/dump/${TABLE} /Name Mug -o mod/${TABLE}`);
  box.refuses(BUILD, /differs from the game's file/);
});

test("a build that cannot write one file writes none", (t) => {
  const box = sandbox(t);
  box.edit(`tree/${TABLE}.yml`, "Cup", "Mug");
  mkdirSync(box.path("mod/Pack/A.pack"), { recursive: true });
  box.refuses(BUILD, /cannot write/);
  assert.ok(!box.has("mod/Data"));
});

// `xlink FILE...`, which is what dropping files on the program runs.
import assert from "node:assert/strict";
import test from "node:test";
import { addGame } from "../support/game.mjs";
import { editedText, effectsText, sarc, storedYaz0 } from "../support/invented.mjs";
import { Sandbox } from "./sandbox.mjs";

function withDatabase(t) {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g botw -p wiiu -o dump/DB.sbelnk");
  return [box, box.read("dump/DB.sbelnk")];
}

const drop = (box, command) => box.print(command).toString();

test("a binary becomes a text, and the text a binary of the same name and kind", (t) => {
  const [box, original] = withDatabase(t);
  box.convert("dump/DB.sbelnk");
  assert.equal(box.read("dump/DB.sbelnk.txt").toString(), effectsText);
  assert.equal(drop(box, "dump/DB.sbelnk.txt"), "wrote dump/edited/DB.sbelnk\n");
  assert.deepEqual(box.read("dump/edited/DB.sbelnk"), original);

  box.write("dump/DB.sbelnk.txt", editedText);
  drop(box, "dump/DB.sbelnk.txt");
  box.convert("-i edited.txt --base dump/DB.sbelnk -o expected.sbelnk");
  assert.deepEqual(box.read("dump/edited/DB.sbelnk"), box.read("expected.sbelnk"));
  assert.deepEqual(box.read("dump/DB.sbelnk"), original);
  assert.deepEqual(box.filesIn("dump"), ["DB.sbelnk", "DB.sbelnk.txt", "edited/DB.sbelnk"]);
});

test("dropping the binary again loses no edit", (t) => {
  const [box] = withDatabase(t);
  box.write("dump/DB.sbelnk.txt", editedText);
  drop(box, "dump/DB.sbelnk dump/DB.sbelnk.txt");
  assert.equal(box.textOf("dump/edited/DB.sbelnk"), editedText);
  assert.equal(box.read("dump/DB.sbelnk.txt").toString(), editedText);
  box.convert("dump/DB.sbelnk");
  assert.equal(box.read("dump/DB.sbelnk.txt.bak").toString(), editedText);
});

test("a text with a short name finds its binary, unless there are two", (t) => {
  const [box, original] = withDatabase(t);
  box.write("dump/DB.txt", editedText);
  assert.equal(drop(box, "dump/DB.txt"), "wrote dump/edited/DB.sbelnk\n");
  assert.equal(box.info("dump/edited/DB.sbelnk").byteOrder, "big");
  box.write("dump/DB.belnk", original);
  box.refuses("dump/DB.txt", /could be the text of DB.belnk.* DB.sbelnk.*\.txt added/);
});

test("a text without an original is built as its name and its neighbours say", (t) => {
  const box = new Sandbox(t);
  box.write("cup.yml", "Name: Cup\n");
  box.convert("-i cup.yml -g botw -p wiiu -o mod/cup.sbyml");
  box.write("mod/mug.sbyml.yml", "Name: Mug\n");
  assert.equal(drop(box, "mod/mug.sbyml.yml"), "wrote mod/mug.sbyml\n");
  const { byteOrder, layers } = box.info("mod/mug.sbyml");
  assert.deepEqual([byteOrder, layers], ["big", ["Yaz0"]]);

  box.convert("a.txt");
  assert.equal(box.textOf("a.txt.bin"), effectsText);
  box.write("lone/DB.sbelnk.txt", effectsText);
  box.fails("lone/DB.sbelnk.txt", 2, /does not say which game/);
});

test("a pack's database goes back into a copy of the whole pack", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g botw -p wiiu -o a.belnk");
  const members = {
    "ELink2/DB.sbelnk": storedYaz0(box.read("a.belnk")),
    b: Buffer.from("\0untouched"),
  };
  box.write("Bootup.pack", sarc(members, "big"));
  box.convert("Bootup.pack");
  for (const [from, to] of [
    ["0.5", "0.25"],
    ["Scale = 0.25", "Scale = 0.75"],
  ]) {
    box.edit("Bootup.pack.txt", from, to);
    drop(box, "Bootup.pack.txt");
  }
  assert.equal(
    box.print("diff Bootup.pack edited/Bootup.pack").toString(),
    "changed  Torch/Glow:Scale = 0.75 (was 0.5)\n",
  );
  assert.equal(box.info("edited/Bootup.pack//ELink2/DB.sbelnk").layers.at(-1), "Yaz0");
  assert.ok(box.read("edited/Bootup.pack").includes("\0untouched"));
});

test("any other pack becomes a folder, which can be dropped in turn", (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const member = "Actor/HarbourCat.engine__actor__ActorParam.bgyml";
  box.write("Cat.pack.zs", box.read("game/romfs/Pack/Actor/HarbourCat.pack.zs"));
  assert.equal(drop(box, "Cat.pack.zs"), "wrote Cat.pack.zs.unpacked/\n");
  for (const name of ["First", "Second"]) {
    box.edit(`Cat.pack.zs.unpacked/${member}.yml`, /^(Extra: .*\n)?/, `Extra: ${name}\n`);
    assert.equal(drop(box, "Cat.pack.zs.unpacked"), "wrote edited/Cat.pack.zs\n");
    assert.equal(box.get(`edited/Cat.pack.zs//${member}`, "/Extra"), name);
  }
  box.refuses("Cat.pack.zs", /not empty/);
});

test("one bad file does not stop the others", (t) => {
  const [box] = withDatabase(t);
  box.write("bad.txt", effectsText.replace("0.5", "loud"));
  box.fails("bad.txt missing.txt dump/DB.sbelnk", 1, /^bad.txt:\d+.*^missing.txt: error/ms);
  assert.ok(box.has("dump/DB.sbelnk.txt"));
});

test("flags may follow one file", (t) => {
  const [box] = withDatabase(t);
  box.convert("dump/DB.sbelnk -o mine.txt");
  assert.equal(box.read("mine.txt").toString(), effectsText);
  box.fails("a.txt edited.txt -o both.belnk", 2, /unexpected 'edited.txt'/);
});

test("a command stays a command, even if a file has its name", (t) => {
  const [box, original] = withDatabase(t);
  box.write("info", original);
  box.fails("info", 2, /no file/);
  box.convert("./info");
  assert.equal(box.read("info.txt").toString(), effectsText);
});

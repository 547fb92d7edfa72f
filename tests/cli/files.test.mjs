import assert from "node:assert/strict";
import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import test from "node:test";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import {
  dictionary,
  dictionaryPack,
  editedText,
  effectsText,
  sarc,
  storedYaz0,
} from "../support/invented.mjs";
import { Sandbox, underWine } from "./sandbox.mjs";

function sandboxWithBinary(t) {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g botw -p wiiu -o a.belnk");
  return [box, box.read("a.belnk")];
}

test("the output's name chooses its layers", (t) => {
  const [box, binary] = sandboxWithBinary(t);
  box.write("base.sbelnk", storedYaz0(binary));
  box.write("zs.zsdic", dictionary(1));
  for (const [name, layers] of [
    ["out.belnk", []],
    ["out.bin", []],
    ["out.sbelnk", ["Yaz0"]],
    ["out.belnk.zs", ["zstd (dictionary 1)"]],
    ["out.other", ["Yaz0"]],
  ]) {
    box.convert(`-i edited.txt --base base.sbelnk --dict zs.zsdic -o ${name}`);
    assert.deepEqual(box.info(`${name} --dict zs.zsdic`).layers, layers, name);
    assert.equal(box.textOf(`${name} --dict zs.zsdic`), editedText);
  }
  box.convert("-i base.sbelnk -o out.yml");
  assert.equal(box.read("out.yml").toString(), effectsText);
});

test("unchanged content keeps its compressed bytes", (t) => {
  const [box, binary] = sandboxWithBinary(t);
  box.write("commented.txt", `# A note.\n${effectsText}`);
  for (const [name, original] of Object.entries({
    "a.sbelnk": storedYaz0(binary),
    "a.belnk.zs": zstdCompressSync(binary),
    "a.pack.zs": zstdCompressSync(sarc({ "a.sbelnk": storedYaz0(binary) })),
  })) {
    box.write(name, original);
    box.convert(`-i commented.txt --base ${name} -o text/${name}`);
    box.convert(`-i ${name} -o binary/${name}`);
    assert.deepEqual(box.read(`text/${name}`), original, name);
    assert.deepEqual(box.read(`binary/${name}`), original, name);
  }
});

test("an archive with one database is edited in place", (t) => {
  const [box, binary] = sandboxWithBinary(t);
  const neighbour = Buffer.from("a neighbour that must stay");
  box.write("Boot.pack", sarc({ "ELink2/a.sbelnk": storedYaz0(binary), other: neighbour }));
  assert.equal(box.textOf("Boot.pack"), effectsText);
  box.convert("-i edited.txt --base Boot.pack -o Boot.pack");
  assert.equal(box.textOf("Boot.pack"), editedText);
  assert.deepEqual(box.info("Boot.pack").layers, ["SARC member ELink2/a.sbelnk", "Yaz0"]);
  assert.ok(box.read("Boot.pack").includes(neighbour));
});

test("ARCHIVE//member names one of several databases, to read or to replace", (t) => {
  const [box, binary] = sandboxWithBinary(t);
  box.write("two.pack", sarc({ "a.belnk": binary, "in.sarc": sarc({ "b.belnk": binary }) }));
  const inner = "two.pack//in.sarc//b.belnk";
  box.fails("-i two.pack", 1, /2 databases.*two.pack\/\/in.sarc\/\/b.belnk/);
  box.fails("-i two.pack//c.belnk", 1, /a.belnk/);
  box.fails(`-i a.belnk -ot Text -o ${inner}`, 2, /text cannot be written into an archive/);

  box.convert(`-i edited.txt -o ${inner}`);
  assert.equal(box.textOf(inner), editedText);
  assert.equal(box.info(inner).byteOrder, "big");
  box.convert("-i two.pack//a.belnk -o taken.belnk");
  assert.deepEqual(box.read("taken.belnk"), binary);
});

test("a new .zs needs its dictionary, or --no-dict", (t) => {
  const box = new Sandbox(t);
  box.fails("-i a.txt -o a.belnk.zs", 1, /Pack\/ZsDic.pack.zs.*--dict.*--no-dict/);
  box.convert("-i a.txt -o a.belnk");
  box.convert("-i a.txt --no-dict -o a.belnk.zs");
  assert.deepEqual(zstdDecompressSync(box.read("a.belnk.zs")), box.read("a.belnk"));
});

test("the dictionary is looked for in --romfs, and above the input, base and output", (t) => {
  const box = new Sandbox(t);
  box.write("game/Pack/ZsDic.pack.zs", dictionaryPack());
  box.write("game/notes/a.txt", effectsText);
  const inGame = "game/ELink2/a.belnk.zs";
  box.convert(`-i a.txt -o ${inGame}`);
  assert.equal(box.textOf(inGame), effectsText);
  box.convert("-i game/notes/a.txt -o loose.belnk.zs");
  box.convert(`-i edited.txt --base ${inGame} -o edited.belnk.zs`);

  box.fails("-i loose.belnk.zs", 1, /loose.belnk.zs.*Pack\/ZsDic.pack.zs.*--dict/);
  assert.equal(box.textOf("loose.belnk.zs --romfs game"), effectsText);
  assert.equal(box.textOf("edited.belnk.zs --dict game/Pack/ZsDic.pack.zs"), editedText);

  box.write("other.zsdic", dictionary(9));
  box.fails("-i loose.belnk.zs --dict other.zsdic", 1, /dictionary 1/);
  box.fails("-i loose.belnk.zs --dict a.txt", 1, /^a.txt.*error/);
  box.convert(`-i ${inGame} --no-dict -o plain.belnk.zs`);
  assert.deepEqual(box.info("plain.belnk.zs").layers, ["zstd"]);
});

const onUnix = { skip: underWine && "Wine hides Unix's permissions and links from a program" };

test("an output is replaced whole, keeping its permissions and any link to it", onUnix, (t) => {
  const [box, binary] = sandboxWithBinary(t);
  box.write("real.txt", effectsText.repeat(2));
  chmodSync(box.path("real.txt"), 0o640);
  symlinkSync("real.txt", box.path("link.txt"));
  box.convert("-i a.belnk -o link.txt");
  assert.equal(box.read("real.txt").toString(), effectsText);
  assert.equal(statSync(box.path("real.txt")).mode & 0o777, 0o640);
  assert.ok(lstatSync(box.path("link.txt")).isSymbolicLink());

  box.convert(["-i", "a.belnk", "-o", "new folder/音/a.belnk"]);
  assert.deepEqual(box.read("new folder/音/a.belnk"), binary);
});

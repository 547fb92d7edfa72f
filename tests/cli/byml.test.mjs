import assert from "node:assert/strict";
import { existsSync, renameSync, rmSync } from "node:fs";
import test from "node:test";
import { dictionaryPack, effectsText, sarc, storedYaz0 } from "../support/invented.mjs";
import { needsShared, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const cup = "Name: Cup\nScale: [1.0, 0.5]\nWeight: 2.0\n";
const heavyCup = cup.replace("2.0", "3.5");

function sandbox(t) {
  const box = new Sandbox(t);
  box.write("cup.yml", cup);
  box.write("heavy.yml", heavyCup);
  box.convert("-i cup.yml -o cup.bgyml");
  return box;
}

test("BYML converts to YAML and back, in the base's format and layers", (t) => {
  const box = sandbox(t);
  assert.partialDeepStrictEqual(box.info("cup.bgyml"), {
    format: "BYML",
    version: 7,
    byteOrder: "little",
    layers: [],
    values: 6,
    rebuildsExactly: true,
  });
  box.convert("-i cup.bgyml");
  assert.equal(box.read("cup.bgyml.yml").toString(), cup);
  assert.deepEqual(box.print("-i - -o -", cup), box.read("cup.bgyml"));
  assert.equal(box.print("-i -", box.read("cup.bgyml")).toString(), cup);

  box.fails("-i cup.yml -o old.sbyml", 1, /which game/);
  box.fails("-i cup.yml -g arms -o old.byml", 1, /version of ARMS is not known/);
  box.convert("-i cup.yml -g botw -p wiiu -o old.byml");
  box.write("old.sbyml", storedYaz0(box.read("old.byml")));
  box.convert("-i cup.yml --base old.sbyml -o same.sbyml");
  assert.deepEqual(box.read("same.sbyml"), box.read("old.sbyml"));
  box.convert("-i heavy.yml --base old.sbyml -o heavy.smubin");
  assert.equal(box.textOf("heavy.smubin"), heavyCup);
  const wiiU = { version: 2, byteOrder: "big", layers: ["Yaz0"] };
  assert.partialDeepStrictEqual(box.info("heavy.smubin"), wiiU);
  box.convert("-i old.sbyml -p switch -o switch.byml");
  assert.partialDeepStrictEqual(box.info("switch.byml"), { version: 2, byteOrder: "little" });

  box.fails("-i cup.yml -o map.bcett.byml.zs", 1, /--dict/);
  box.write("Pack/ZsDic.pack.zs", dictionaryPack());
  box.convert("-i cup.yml -o table.byml.zs");
  assert.deepEqual(box.info("table.byml.zs").layers, ["zstd (dictionary 1)"]);
});

test("a text is told to be YAML or XLink, and its faults have their place", (t) => {
  const box = sandbox(t);
  box.write("utf16.txt", Buffer.from(`\ufeff${cup.replaceAll("\n", "\r\n")}`, "utf16le"));
  assert.deepEqual(box.print("-i utf16.txt -o -"), box.read("cup.bgyml"));
  box.write("database.yml", effectsText);
  assert.equal(box.info("database.yml").module, "ELink");
  box.write("early.yml", "Version: 36\nModule: ELink\n");
  box.fails("-i early.yml", 1, /early versions of the reference tool/);
  box.fails("-i cup.yml -o cup.belnk", 1, /looks like YAML/);

  box.write("bad.yml", "Name: Cup\nName: Mug\n");
  box.fails("-i bad.yml -o bad.bgyml", 1, /^bad\.yml:2:1: error: the key 'Name' is repeated/);
  assert.ok(!existsSync(box.path("bad.bgyml")));
  box.write("first.yml", "Name:Cup\nWeight: 2.0\n");
  box.fails("check first.yml", 1, /^first\.yml:1:1: error: .*space after the colon/);
  box.write("word.yml", "Cup\n");
  box.fails("-i word.yml -o bad.bgyml", 1, /dictionary or an array/);
  box.write("cut.bgyml", box.read("cup.bgyml").subarray(0, -2));
  box.fails("-i cut.bgyml", 1, /^cut\.bgyml: byte 0x\w+: error: .*cut short/);

  box.write("word.yml", cup.replace("2.0", "two"));
  box.convert("check word.yml");
  const report = JSON.parse(box.run("check word.yml --base cup.bgyml --json").stdout);
  assert.partialDeepStrictEqual(report, { errors: 1, problems: [{ line: 3, column: 9 }] });
  assert.match(report.problems[0].message, /the original has a float/);
});

test("a member of an archive is read and replaced in place", (t) => {
  const box = sandbox(t);
  box.write(
    "a.pack",
    sarc({ "A/cup.bgyml": box.read("cup.bgyml"), "A/other.bin": Buffer.from("\0\u0001") }),
  );
  assert.equal(box.textOf("a.pack//A/cup.bgyml"), cup);
  assert.deepEqual(box.info("a.pack").members, ["A/cup.bgyml", "A/other.bin"]);
  box.convert("check a.pack");
  box.fails("-i heavy.yml -o b.pack", 1, /name of an archive/);
  box.fails("-i a.pack -o a.yml", 1, /name a member/);
  box.fails("-i heavy.yml --base a.pack -o b.pack", 1, /it is an archive/);

  box.convert("-i heavy.yml --base a.pack//A/cup.bgyml -o b.pack");
  box.convert("-i heavy.yml -o a.pack//A/cup.bgyml");
  assert.deepEqual(box.read("a.pack"), box.read("b.pack"));
  assert.equal(box.textOf("a.pack//A/cup.bgyml"), heavyCup);

  box.convert("-i a.pack -o unpacked");
  box.write("unpacked/A/cup.bgyml.yml", cup);
  box.convert("-i unpacked/ --base a.pack -o c.pack");
  assert.equal(box.textOf("c.pack//A/cup.bgyml"), cup);
});

test("a folder becomes a tree of texts, and the tree gives back what changed", (t) => {
  const box = sandbox(t);
  const binary = box.read("cup.bgyml");
  box.write("game/Pack/ZsDic.pack.zs", dictionaryPack());
  box.write("game/Model/cup.bfres", "\0model");
  box.write("game/Loose.bgyml", binary);
  box.convert("-i a.txt -o game/ELink2/elink2.belnk.zs");
  const inner = storedYaz0(sarc({ "deep.byml": binary }));
  box.write(
    "game/Pack/A.pack",
    sarc({ "cup.bgyml": binary, "gone.bin": Buffer.from("\0"), "in.ssarc": inner }),
  );
  box.write("game/Pack/B.pack", sarc({ "cup.bgyml": binary }));

  box.convert("-i game -o tree");
  assert.deepEqual(box.filesIn("tree"), [
    "ELink2/elink2.belnk.zs.txt",
    "Loose.bgyml.yml",
    "Model/cup.bfres",
    "Pack/A.pack/cup.bgyml.yml",
    "Pack/A.pack/gone.bin",
    "Pack/A.pack/in.ssarc/deep.byml.yml",
    "Pack/B.pack/cup.bgyml.yml",
    "Pack/ZsDic.pack.zs",
  ]);
  box.fails("-i game -o tree", 1, /not empty/);
  box.fails("-i tree -o mod", 1, /--base/);
  box.edit("tree/Pack/B.pack/cup.bgyml.yml", "Cup", "'Cup' # only the spelling");
  box.write("tree/Pack/B.pack/Thumbs.db", "\0");
  box.convert("-i tree --base game -o mod");
  assert.ok(!existsSync(box.path("mod")));

  box.edit("tree/ELink2/elink2.belnk.zs.txt", "Scale = 0.5", "Scale = 0.25");
  box.write("tree/Pack/A.pack/in.ssarc/deep.byml.yml", heavyCup);
  box.write("tree/Pack/A.pack/New/mug.bgyml.yml", "Name: [Mug\n");
  box.write("tree/Pack/C.pack.zs/cup.bgyml.yml", cup);
  box.write("tree/Model/cup.bfres", "\0another");
  rmSync(box.path("tree/Pack/A.pack/gone.bin"));
  const place = /tree\/Pack\/A\.pack\/New\/mug\.bgyml\.yml:1:7: error/;
  box.fails("check tree", 1, place);
  box.fails("-i tree --base game -o mod", 1, place);
  assert.ok(!existsSync(box.path("mod")));

  box.write("tree/Pack/A.pack/New/mug.bgyml.yml", "Name: Mug\n");
  box.fails("-i tree --base game -o mod", 0, /^[^\n]*warning: 'gone\.bin' .* is removed[^\n]*\n$/);
  const changed = ["ELink2/elink2.belnk.zs", "Model/cup.bfres", "Pack/A.pack", "Pack/C.pack.zs"];
  assert.deepEqual(box.filesIn("mod"), changed);
  assert.deepEqual(box.info("mod/Pack/A.pack").members, ["New/mug.bgyml", "cup.bgyml", "in.ssarc"]);
  assert.equal(box.textOf("mod/Pack/A.pack//in.ssarc//deep.byml"), heavyCup);
  assert.equal(box.textOf("mod/Pack/A.pack//New/mug.bgyml"), "{Name: Mug}\n");
  assert.match(box.textOf("mod/ELink2/elink2.belnk.zs --romfs game"), /Scale = 0\.25/);
  assert.deepEqual(box.info("mod/Pack/C.pack.zs --romfs game").layers, ["zstd (dictionary 3)"]);
});

test("awkward names of members stay inside the tree, and come back", (t) => {
  const box = sandbox(t);
  const names = ["../../up.byml", "/root.byml", "A.byml", "a.byml", "a.byml/b.byml", "nul.byml"];
  const members = Object.fromEntries(names.map((name) => [name, box.read("cup.bgyml")]));
  box.write("game/a.pack", sarc({ ...members, "cut.byml": Buffer.from("YB\u0007\0") }));
  const before = box.list();
  box.fails("-i game -o tree", 0, /cut\.byml: byte 0x4: warning: .*copied as it is/);
  assert.deepEqual(box.list(), [...before, "tree"].sort());
  box.convert("-i tree --base game -o mod");
  assert.ok(!existsSync(box.path("mod")));

  box.write("tree/a.pack/.%2E/.%2E/up.byml.yml", heavyCup);
  renameSync(box.path("tree/a.pack/%2Froot.byml.yml"), box.path("tree/a.pack/%2Ftop.byml.yml"));
  box.fails("-i tree --base game -o mod", 0, /removed/);
  const expected = [...names, "cut.byml"].map((name) => name.replace("root", "top")).sort();
  assert.deepEqual(box.info("mod/a.pack").members, expected);
  assert.equal(box.textOf("mod/a.pack//../../up.byml"), heavyCup);
});

test("a real game's folder gives back only the pack that was edited", needsShared, (t) => {
  const box = new Sandbox(t);
  const romfs = sharedPath("corpus/totk/romfs");
  assert.equal(box.run(["-i", romfs, "-o", "tree"]).status, 0);
  const [member] = box.filesIn("tree").filter((path) => /^Pack\/Actor\/.*ELinkParam/.test(path));
  box.write(`tree/${member}`, "UserName: Teapot\n");
  box.convert(["-i", "tree", "--base", romfs, "-o", "mod"]);
  const [pack, name] = member.replace(/\.yml$/, "").split(/(?<=\.pack\.zs)\//);
  assert.deepEqual(box.filesIn("mod"), [pack]);
  const text = box.print(["-i", `mod/${pack}//${name}`, "--romfs", romfs, "-o", "-"]);
  assert.equal(text.toString(), "{UserName: Teapot}\n");
});

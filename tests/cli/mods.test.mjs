import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { effectsText, sarc } from "../support/invented.mjs";
import { needsShared, projectRoot, readShared, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const patch = (steps) => `Patch {\n  Version = 1\n${steps}\n}\n`;

/** Builds a mod as a binary, so that the merge has to work out what it did. */
function mod(box, original, name, steps) {
  box.write(`${name}.txt`, patch(steps));
  box.convert(["apply", original, `${name}.txt`, "-o", `${name}.bin`]);
  return `${name}.bin`;
}

function changes(box, before, after) {
  const report = JSON.parse(box.print(["diff", before, after, "--json"]));
  return report.changes.map(({ kind, path }) => `${kind} ${path}`);
}

test("a merge takes binaries, texts, fragments and patches", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.sbelnk -g botw -p wiiu");
  box.write("fragment.txt", "Users { Candle { } }");
  box.write("patch.txt", patch("Edit Lamp/Glow { Scale = 3 }"));
  box.convert("set a.sbelnk Torch/Glow:EmitCount -1 -o b.sbelnk");
  box.convert("merge a.sbelnk b.sbelnk edited.txt fragment.txt patch.txt -o out");
  assert.deepEqual(box.info("out").layers, ["Yaz0"]);
  assert.deepEqual(changes(box, "a.sbelnk", "out"), [
    "add Candle",
    "set Lamp/Glow:Scale",
    "set Torch/Glow:EmitCount",
    "set Torch/Glow:Scale",
  ]);
});

test("a conflict gives each side's value and writes nothing, until one is preferred", (t) => {
  const box = new Sandbox(t);
  box.write("patch.txt", patch("Edit Torch/Glow { Scale = 3 }"));
  const command = "merge a.txt edited.txt patch.txt -o out.txt";
  box.fails(
    command,
    1,
    /conflict: Torch\/Glow:Scale.*\n {2}edited.txt: .* = 0.25 .*\n {2}patch.txt: .* = 3.0 /,
  );
  const report = JSON.parse(box.run(`${command} --json`).stdout);
  assert.equal(report.written, false);
  assert.deepEqual(
    report.conflicts[0].sides.map(({ mods }) => mods),
    [[0], [1]],
  );
  assert.ok(!existsSync(box.path("out.txt")));
  for (const [which, value] of [
    ["first", "0.25\n"],
    ["last", "3.0\n"],
  ]) {
    box.convert(`${command} --prefer ${which}`);
    assert.equal(box.print("get out.txt Torch/Glow:Scale").toString(), value);
  }
  box.fails(`${command} --prefer mine`, 2, /first or last/);
});

test("a failed apply leaves its output as it was", (t) => {
  const box = new Sandbox(t);
  box.write("good.txt", patch("Edit Lamp/Glow { Scale = 3 }"));
  box.write("bad.txt", patch("Remove Lamb"));
  box.fails(
    "apply a.txt good.txt bad.txt -o a.txt",
    1,
    /^bad.txt:3:8: error: .*did you mean 'Lamp'/,
  );
  assert.equal(box.read("a.txt").toString(), effectsText);
  box.fails("-i good.txt", 1, /this is a patch/);
  box.fails("apply a.txt good.txt", 2, /no output; the command is: xlink apply FILE PATCH/);
});

test("an edited text keeps its comments, its spelling and its line ends", (t) => {
  const box = new Sandbox(t);
  const written = effectsText
    .replace("Scale = 0.5", "# dim\n          Scale   =  .5  # was 1")
    .replace("        NoPause = false\n", "")
    .replace('Name = "ほのお"', "Name=ほのお")
    .replaceAll("\n", "\r\n");
  box.write("a.txt", written);
  box.convert("set a.txt Torch/Glow:Scale 4 -o no-extension");
  assert.equal(
    box.read("no-extension").toString(),
    written.replace("Scale   =  .5", "Scale = 4.0"),
  );

  box.write("patch.txt", patch("Copy Torch => Candle\nRemove Lamp\nRename Torch => Brand"));
  box.convert("apply a.txt patch.txt -o out.txt");
  assert.match(box.read("out.txt").toString(), /Brand \{.*# dim.*# was 1.*Candle \{/s);
  assert.equal(box.info("out.txt").users, 2);
});

test("what the text does not show follows a copied or renamed user", (t) => {
  const box = new Sandbox(t);
  const trigger =
    "ActionSlots { S { A { 7 { Type = Always Start = 305419896 Asset = Glow[1] } } } }";
  box.write(
    "a.txt",
    effectsText
      .replace("Unknown = -1", trigger)
      .replace("Glow[0x00000001]", "Spark[9] { Execute = Asset { } } $&"),
  );
  box.convert("-i a.txt -o a.bin");
  const starts = (name) => box.read(name).toString("hex").split("78563412").length - 1;
  assert.equal(starts(mod(box, "a.bin", "copy", "Copy Torch => Brand")), 2);
  box.write("renamed.txt", box.textOf("a.bin").replace("Torch", "Flare"));
  box.convert("-i renamed.txt --base a.bin -o renamed.bin");
  assert.equal(starts("renamed.bin"), 1);
  box.convert("merge a.bin renamed.txt copy.bin -o both.bin");
  assert.equal(starts("both.bin"), 2);
  assert.deepEqual(changes(box, "a.bin", "both.bin"), ["add Brand", "rename Torch"]);
});

test("an edited fragment stays a fragment", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.bin");
  const fragment = box
    .print("-i a.bin --user Lamp")
    .toString()
    .replace("Scale = 2.0", "$& # bright");
  box.write("lamp.txt", fragment);
  box.convert("set lamp.txt Lamp/Glow:Scale 3 --base a.bin -o lamp.txt");
  assert.equal(box.read("lamp.txt").toString(), fragment.replace("2.0", "3.0"));
  box.convert("set lamp.txt Torch/Glow:Scale 4 --base a.bin -o lamp.txt");
  assert.doesNotMatch(box.read("lamp.txt").toString(), /ParamDefines/);
  assert.deepEqual(changes(box, "a.bin", "lamp.txt"), [
    "set Lamp/Glow:Scale",
    "set Torch/Glow:Scale",
  ]);
});

test("a merge of packs takes what else a mod changed, and a member keeps its module", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.bin");
  box.convert("-i edited.txt -o b.bin");
  box.write("a.pack", sarc({ db: box.read("a.bin"), other: Buffer.from("old") }));
  box.write("b.pack", sarc({ db: box.read("b.bin"), other: Buffer.from("new") }));
  box.convert("merge a.pack b.pack -o c.pack");
  assert.ok(box.read("c.pack").includes("new") && box.read("c.pack").includes(box.read("b.bin")));
  box.convert("diff b.pack c.pack");
  const sounds = join(projectRoot, "site/examples/sounds.txt");
  box.fails(
    ["set", sounds, "Teapot:Unknown", "1", "-o", "a.pack//db"],
    1,
    /this is ELink, which is not replaced with SLink/,
  );
});

const elink = sharedPath("corpus/botw/ELink2DB.sbelnk");
const slink = sharedPath("corpus/botw/SLink2DB.sbslnk");
const standIns = {
  [elink]: sharedPath("corpus/totk/romfs/ELink2/elink2.Product.110.belnk.zs"),
  [slink]: sharedPath("corpus/totk/romfs/SLink2/slink2.Product.110.bslnk.zs"),
};
const sword = "Weapon_Sword_070";
const blur = `${sword}/Blur_Default/Blur_Default_01`;
const asset = "{ Execute = Asset { } }";

test("real mods that do not disagree merge", needsShared, (t) => {
  const box = new Sandbox(t);
  const red = mod(
    box,
    elink,
    "red",
    `Edit ${blur} { Red = 2 }\nCopy ${sword} => RedSword\nAdd ${sword} { R[1] ${asset} }`,
  );
  // This one has another tool's layout throughout.
  const blue = mod(
    box,
    standIns[elink],
    "blue",
    `Edit ${blur} { Blue = 2 }\nAdd @Users { BlueSword { } }\nAdd ${sword} { B[1] ${asset} }`,
  );
  box.convert(["merge", elink, red, blue, "-o", "one.sbelnk"]);
  box.convert(["merge", elink, blue, red, "-o", "two.sbelnk"]);
  assert.ok(box.read("one.sbelnk").equals(box.read("two.sbelnk")));
  assert.deepEqual(changes(box, elink, "one.sbelnk").sort(), [
    "add BlueSword",
    "add RedSword",
    `add ${sword}/B`,
    `add ${sword}/R`,
    `set ${blur}:Blue`,
    `set ${blur}:Red`,
  ]);
});

test("real mods that disagree conflict", needsShared, (t) => {
  const box = new Sandbox(t);
  const red = mod(box, elink, "red", `Edit ${blur} { Red = 2 }`);
  const redder = mod(box, elink, "redder", `Edit ${blur} { Red = 3 }`);
  const removal = mod(box, elink, "removal", `Remove ${sword}/Blur_Default with triggers`);
  const trigger = mod(
    box,
    elink,
    "trigger",
    `Add ${sword}/@AlwaysTriggers { _ { Asset = Blur_Default } }`,
  );
  for (const [a, b, path] of [
    [red, redder, `${blur}:Red`],
    [red, removal, `${sword}/Blur_Default`],
    [trigger, removal, `${sword}/Blur_Default`],
  ]) {
    box.fails(
      ["merge", elink, a, b, "-o", "out.bin"],
      1,
      new RegExp(`^conflict: ${path}: .*1 conflict,`, "s"),
    );
  }
  assert.ok(!existsSync(box.path("out.bin")));
});

test("one step silences every use of a real sound", needsShared, (t) => {
  const box = new Sandbox(t);
  box.write(
    "p.txt",
    patch(
      'EditAll */** where RuntimeAssetName == "SE_ENV_FIRE_01" { RuntimeAssetName = "@Blank" }',
    ),
  );
  assert.equal(
    box.print(["apply", slink, "p.txt", "-o", "quiet.bin"]).toString(),
    "p.txt:3: EditAll edited 2732 things\n",
  );
  assert.equal(changes(box, slink, "quiet.bin").length, 2732);
  assert.ok(!box.textOf("quiet.bin").includes('RuntimeAssetName = "SE_ENV_FIRE_01"'));
  box.convert(["diff", slink, "quiet.bin", "-o", "long.txt"]);
  box.convert(["apply", slink, "long.txt", "-o", "again.bin"]);
  assert.ok(box.read("again.bin").equals(box.read("quiet.bin")));
});

test("a real database does not differ from the reference tool's build of it", needsShared, (t) => {
  const box = new Sandbox(t);
  for (const [real, standIn] of Object.entries(standIns))
    assert.deepEqual(changes(box, real, standIn), []);
});

test("a real database goes to Switch and back unchanged", needsShared, (t) => {
  const box = new Sandbox(t);
  box.convert(["port", slink, "-p", "switch", "-o", "nx.bslnk"]);
  assert.equal(box.info("nx.bslnk").byteOrder, "little");
  box.convert("port nx.bslnk -p wiiu -o cafe.bslnk");
  assert.ok(box.read("cafe.bslnk").equals(readShared("corpus/botw/SLink2DB.bslnk")));
});

test("a real size table is raised for a grown file, and never lowered", needsShared, (t) => {
  const box = new Sandbox(t);
  const table = sharedPath("corpus/size-tables/botw-wiiu/ResourceSizeTable.product.srsizetable");
  const file = "mod/content/SLink2/SLink2DB.sbslnk";
  box.write("p.txt", patch(`Copy ${sword} => MySword`));
  box.convert(["apply", slink, "p.txt", "-o", file]);
  const { size, sizeEntry } = box.info(file);
  assert.equal(sizeEntry, Math.ceil(size / 32) * 32 + 288);
  const raise = (from) =>
    JSON.parse(box.print(["sizes", from, "mod", "-o", "raised", "--json"])).entries;
  assert.deepEqual(raise(table), [
    { name: "SLink2/SLink2DB.bslnk", before: 4424096, needed: sizeEntry, raised: true },
  ]);
  box.write(file, readShared("corpus/botw/SLink2DB.sbslnk"));
  assert.deepEqual(raise("raised"), [
    { name: "SLink2/SLink2DB.bslnk", before: sizeEntry, needed: 4424096, raised: false },
  ]);
});

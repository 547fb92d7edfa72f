// diff GAME MOD and build.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, rmSync } from "node:fs";
import test from "node:test";
import { crc32, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import {
  ACTORS,
  BREW,
  CROCKERY,
  ITEMS,
  MAP,
  ModBox,
  NAMES,
  SIZES,
  SOUNDS,
  TAGS,
  TEACUP,
  TEAPOT,
  WORDS,
} from "../support/mods.mjs";

import { needsShared, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

/** One change in a file of each kind. */
function makeMod(box, mod = "mod") {
  box.change(mod, ITEMS, "/Teapot/SellingPrice", 20);
  box.change(mod, TAGS, "/ActorTags/Teacup", "[Fragile, Hot]");
  box.change(mod, SOUNDS, "Teapot/Whistle:Volume", 0.5);
  box.change(mod, `${TEAPOT}//${BREW}`, "/Cups", 8);
  box.change(mod, NAMES, "Teapot_Name", "Quiet Teapot");
}

const recompressed = (bytes) =>
  zstdCompressSync(zstdDecompressSync(bytes), { params: { 100: 1, 201: 1 } });

test("diff gives a summary of a mod, and then its values", (t) => {
  const box = new ModBox(t);
  makeMod(box);
  box.write("mod/romfs/Model/Lid.bfres.mc", "a model");
  box.write(`mod/romfs/${ACTORS}`, recompressed(box.read(`game/romfs/${ACTORS}`)));
  assert.notDeepEqual(box.read(`mod/romfs/${ACTORS}`), box.read(`game/romfs/${ACTORS}`));
  assert.equal(
    box.print("diff game mod").toString(),
    `5 files changed, 1 added, 1 the same as the game's
  changed  ${WORDS} (1 change)
  added    Model/Lid.bfres.mc
  changed  ${TEAPOT} (1 change)
  changed  ${ITEMS} (1 change)
  changed  ${TAGS} (1 change)
  changed  ${SOUNDS} (1 change)

${NAMES}
  changed  Teapot_Name = Quiet Teapot (was Brass Teapot)

${TEAPOT}//${BREW}
  changed  /Cups = 8 (was 6)

${ITEMS}
  changed  /Teapot/SellingPrice = 20 (was 12)

${TAGS}
  added    /ActorTags/Teacup/Hot

${SOUNDS}
  changed  Teapot/Whistle:Volume = 0.5 (was 0.8)
`,
  );
});

test("a source holds only what changed, and builds to the mod", (t) => {
  const box = new ModBox(t);
  makeMod(box);
  box.write("mod/README.txt", "Quieter tea.");
  box.write("mod/exefs/main.pchtxt", "@stop");
  box.convert("diff game mod -o source/");
  assert.deepEqual(box.filesIn("source"), [
    "README.txt",
    "exefs/main.pchtxt",
    "linkwright.json",
    `romfs/${WORDS}/ActorMsg/PouchContent.msbt.patch.txt`,
    `romfs/${TEAPOT}/${BREW}.patch.yml`,
    `romfs/${ITEMS}.patch.yml`,
    `romfs/${TAGS}.patch.yml`,
    `romfs/${SOUNDS}.patch.txt`,
  ]);
  box.convert("build source --romfs game -o built");
  for (const file of box.filesIn("mod"))
    assert.deepEqual(box.read(`built/${file}`), box.read(`mod/${file}`), file);
  assert.deepEqual(box.print("diff game built"), box.print("diff game source"));
});

test("binaries, texts and patches mix, and a pack's folder holds only what changes", (t) => {
  const box = new ModBox(t);
  box.change("mix", SOUNDS, "Teapot/Whistle:Volume", 0.5);
  box.steps("mix", ITEMS, "{set: /*/SellingPrice, to: 1}");
  box.write(
    `mix/romfs/${TEAPOT}/${BREW}.yml`,
    box.textOf(`game/romfs/${TEAPOT}//${BREW}`).replace("Cups: 6", "Cups: 9"),
  );
  box.convert("build mix --romfs game -o out");
  assert.equal(box.get(`out/romfs/${SOUNDS}`, "Teapot/Whistle:Volume"), "0.5");
  assert.deepEqual(box.values(`out/romfs/${ITEMS}`, "/*/SellingPrice"), ["1", "1", "1"]);
  assert.equal(box.get(`out/romfs/${TEAPOT}//${BREW}`, "/Cups"), "9");
  assert.equal(box.get(`out/romfs/${TEAPOT}//${CROCKERY}`, "/Cups"), "1");
});

test("a build has a size table that fits it, and no file that means the game's", (t) => {
  const box = new ModBox(t);
  box.steps("source", MAP, ...[1, 2, 3, 4].map((n) => `{copy: /Actors/Hash=1003, as: ${n}}`));
  box.steps("source", ITEMS, "{set: /Teapot/SellingPrice, to: 12}");
  box.take("source", ACTORS);
  box.convert("build source --romfs game -o out");
  assert.deepEqual(box.filesIn("out"), [`romfs/${MAP}`, `romfs/${SIZES}`]);
  const raised = (table) =>
    JSON.parse(
      box.print(`sizes ${table}/romfs/${SIZES} out -o again.rsizetable.zs --json`),
    ).entries.filter((one) => one.raised).length;
  assert.deepEqual([raised("game"), raised("out")], [1, 0]);
});

test("the same input gives the same bytes, as a folder and as a zip", (t) => {
  const box = new ModBox(t);
  box.warns("clone Teapot Kettle --slink --romfs game -o source/");
  for (const output of ["one", "two", "one.zip", "two.zip"])
    box.convert(`build source --romfs game -o ${output}`);
  assert.deepEqual(box.snapshot("one"), box.snapshot("two"));
  assert.deepEqual(box.read("one.zip"), box.read("two.zip"));
  const zipped = Object.entries(unzipSync(box.read("one.zip"))).map(([name, bytes]) => [
    name,
    Buffer.from(bytes),
  ]);
  assert.deepEqual(Object.fromEntries(zipped), box.snapshot("one"));
});

test("a new actor's source is a few lines, however the mod was made", (t) => {
  const box = new ModBox(t);
  box.warns("clone Weapon_Poker Weapon_Tongs --elink --romfs game -o cloned/");
  box.convert("build cloned --romfs game -o mod.zip");
  box.convert("diff game mod.zip -o source/");
  assert.match(
    box.read("source/romfs/Pack/Actor/Weapon_Tongs.pack.zs.patch.txt").toString(),
    /^From Pack\/Actor\/Weapon_Poker.pack.zs$/m,
  );
  box.convert("build source --romfs game -o again");
  assert.deepEqual(box.print("diff game again"), box.print("diff game mod.zip"));
  box.convert("diff mod.zip again");
});

for (const wrapper of [
  "",
  "My mod/",
  "atmosphere/contents/0100F2C0115B6000/",
  "My romfs mod/v2/",
]) {
  test(`a zip is read with its romfs under '${wrapper}'`, (t) => {
    const box = new ModBox(t);
    makeMod(box);
    const entries = Object.entries(box.snapshot("mod")).map(([name, bytes]) => [
      wrapper + name,
      bytes,
    ]);
    const litter = {
      [`__MACOSX/${wrapper}romfs/RSDB/._x`]: Uint8Array.of(0),
      [`${wrapper}romfs/RSDB/.DS_Store`]: Uint8Array.of(0),
    };
    box.write("mod.zip", zipSync({ ...Object.fromEntries(entries), ...litter }));
    assert.deepEqual(box.print("diff game mod.zip"), box.print("diff game mod"));
  });
}

test("building again removes what is no longer built, and nothing else", (t) => {
  const box = new ModBox(t);
  box.steps("source", ITEMS, "{set: /Teapot/SellingPrice, to: 1}");
  box.steps("source", `${TEAPOT}//${BREW}`, "{set: /Cups, to: 2}");
  box.convert("build source --romfs game -o out");
  box.write("out/romfs/Model/Mine.bfres.mc", "put here by hand");
  rmSync(box.path(`source/romfs/${ITEMS}.patch.yml`));
  box.convert("build source --romfs game -o out");
  assert.deepEqual(box.filesIn("out"), ["romfs/Model/Mine.bfres.mc", `romfs/${TEAPOT}`]);
});

test("a slip anywhere leaves the output as it was", (t) => {
  const box = new ModBox(t);
  box.steps("source", ACTORS, "{set: /Teapot/InstanceHeapSize, to: 30000}");
  for (const output of ["out", "out.zip"]) box.convert(`build source --romfs game -o ${output}`);
  box.steps("source", ACTORS, "{set: /Teapot/InstanceHeapSize, to: 40000}");
  box.steps("source", ITEMS, "{set: /Teapto/SellingPrice, to: 1}");
  for (const output of ["out", "out.zip"]) {
    box.refuses(
      `build source --romfs game -o ${output}`,
      /PouchActorInfo.*patch.yml:3:\d+: error: .*Teapto.*did you mean 'Teapot'/,
    );
  }
});

test("a build never writes over its game or its source", (t) => {
  const box = new ModBox(t);
  box.steps("source", ITEMS, "{set: /Teapot/SellingPrice, to: 1}");
  for (const output of ["game", "game/romfs", "game/romfs/Pack"])
    box.refuses(`build source --romfs game -o ${output}`, /game/);
  for (const output of ["source", "source/romfs"])
    box.refuses(`build source --romfs game -o ${output}`, /being read/);
  box.refuses("diff game source -o source", /being read/);
  box.refuses("build source --romfs game -o a.txt", /this is a file/);
  box.fails("build source -o out", 2, /--romfs/);
  box.refuses(
    "build game/romfs/System/RegionLangMask.txt --romfs game -o out",
    /not a folder or a .zip/,
  );
});

test("a member that other packs hold too is named, and --all-copies changes them", (t) => {
  const box = new ModBox(t);
  box.steps("source", `${TEAPOT}//${CROCKERY}`, "{set: /Cups, to: 4}");
  const warnings = box.warns("build source --romfs game -o out");
  assert.match(warnings, /old copy in 1 other pack: Pack\/Actor\/Teacup.pack.zs; --all-copies/);
  assert.equal(warnings.trimEnd().split("\n").length, 1, warnings);
  assert.ok(!box.has(`out/romfs/${TEACUP}`));
  box.convert("build source --romfs game --all-copies -o out");
  for (const pack of [TEAPOT, TEACUP])
    assert.equal(box.get(`out/romfs/${pack}//${CROCKERY}`, "/Cups"), "4");
});

test("a mod for another version is refused, and --onto moves it", (t) => {
  const box = new ModBox(t);
  const newer = (path) => path.replace(".100.", ".110.");
  box.copy("game", "update");
  box.change("update", ITEMS, "/Teacup/SellingPrice", 3);
  box.change("update", `${TEAPOT}//${BREW}`, "/Whistles", false);
  for (const file of [ITEMS, SIZES])
    renameSync(box.path(`update/romfs/${file}`), box.path(`update/romfs/${newer(file)}`));
  box.edit("update/romfs/System/RegionLangMask.txt", "100", "110");
  makeMod(box);

  for (const command of [
    "build mod --romfs update -o out",
    "merge update mod -o out",
    "diff update mod",
  ]) {
    box.refuses(command, /for version 100 of the game.*PouchActorInfo.Product.110.*--onto/);
  }
  box.convert("merge game mod --onto update -o moved");
  assert.ok(!box.has(`moved/romfs/${ITEMS}`));
  assert.deepEqual(box.values(`moved/romfs/${newer(ITEMS)}`, "/Tea*/SellingPrice"), ["3", "20"]);
  assert.deepEqual(
    ["/Cups", "/Whistles"].map((path) => box.get(`moved/romfs/${TEAPOT}//${BREW}`, path)),
    ["8", "false"],
  );

  box.convert("diff game mod -o source/");
  box.convert("build source --romfs update -o rebuilt");
  box.convert("diff moved rebuilt");

  box.change("mod", ITEMS, "/Teacup/SellingPrice", 4);
  box.refuses(
    "merge game mod --onto update -o moved",
    /conflict: .*SellingPrice.*\n {2}update: .*= 3.*\n {2}mod: .*= 4/,
  );
});

test("--watch builds again after each change, and outlives a slip", {
  timeout: 120_000,
}, async (t) => {
  const box = new ModBox(t);
  const price = (value) => box.steps("source", ITEMS, `{set: /Teapot/SellingPrice, to: ${value}}`);
  price(1);
  const [program, ...words] = [
    ...box.program,
    ..."build source --romfs game -o load/tea --watch".split(" "),
  ];
  const watcher = spawn(program, words, { cwd: box.folder });
  t.after(() => watcher.kill());
  const says = async (pattern) => {
    for (let said = ""; !pattern.test(said); ) said += (await once(watcher.stdout, "data"))[0];
    return box.get(`load/tea/romfs/${ITEMS}`, "/Teapot/SellingPrice");
  };
  assert.equal(await says(/^built/m), "1");
  price("[");
  assert.equal(await says(/^did not change/m), "1");
  price(2);
  assert.equal(await says(/^built/m), "2");
});

test("a table whose rows another tool left out of order is sorted", (t) => {
  const box = new ModBox(t);
  const table = zstdDecompressSync(box.read(box.take("mod", ITEMS)));
  const offsets = table.readUInt32LE(12) + 8;
  table.set(
    [...table.subarray(offsets + 4, offsets + 8), ...table.subarray(offsets, offsets + 4)],
    offsets,
  );
  box.write(`mod/romfs/${ITEMS}`, zstdCompressSync(table));
  assert.equal(box.get(`mod/romfs/${ITEMS}`, "/0/__RowId"), "Teacup");
  box.convert("diff game mod");

  table.write("Pouch", table.indexOf("Armor\0"));
  box.write(`mod/romfs/${ITEMS}`, zstdCompressSync(table));
  box.warns("build mod --romfs game -o out");
  assert.equal(box.get(`out/romfs/${ITEMS}`, "/0/__RowId"), "Armor_Oilskin");
  assert.equal(box.get(`out/romfs/${ITEMS}`, "/0/PouchCategory"), "Pouch");
});

test("--romfs lies under the first operand, unless it is that one's update", (t) => {
  const box = new ModBox(t);
  box.change("update", ITEMS, "/Teapot/SellingPrice", 13);
  box.copy("update", "overhaul");
  box.change("mod", ITEMS, "/Teapot/SellingPrice", 14);
  for (const folders of [
    "overhaul mod --romfs game",
    "update mod --romfs game",
    "game mod --romfs update",
  ]) {
    assert.match(box.print(`diff ${folders}`).toString(), /= 14 \(was 13\)/);
  }
});

const BOTW = [
  [
    "wiiu",
    "content",
    "aoc/0010",
    "rules.txt",
    /titleIds = 00050000101C9300,.*name = Tea\n.*version = 7/s,
  ],
  [
    "switch",
    "01007EF00011E000/romfs",
    "01007EF00011F001/romfs",
    "info.json",
    /"platform": "switch"/,
  ],
];
for (const [platform, main, dlc, description, says] of BOTW) {
  test(`Breath of the Wild on ${platform} gets its own layout, and its tables' rules`, (t) => {
    const box = new ModBox(t);
    const [info, unit] = ["Actor/ActorInfo.product.sbyml", "Map/MainField/A-1/A-1_Dynamic.smubin"];
    box.write("info.yml", "Actors: [{name: Cup, price: 1}, {name: Pot, price: 2}]\nHashes: []");
    box.write("unit.yml", "Objs: [{HashId: !u 5, UnitConfigName: Cup, Scale: 1.0}]\nRails: []");
    box.convert(`-i info.yml -g botw -p ${platform} -o botw/${main}/${info}`);
    box.convert(`-i unit.yml -g botw -p ${platform} -o botw/${dlc}/${unit}`);
    const patch = (step) => `BymlPatch: 1\nSteps: [${step}]`;
    box.write(`Tea/${main}/${info}.patch.yml`, patch("{copy: /Actors/Pot, as: Urn}"));
    box.write(`Tea/${dlc}/${unit}.patch.yml`, patch("{set: /Objs/HashId=5/Scale, to: 2}"));
    box.write(`Jug/${main}/${info}.patch.yml`, patch("{copy: /Actors/Pot, as: Jug}"));

    box.warns("build Tea --romfs botw -o tea.zip");
    const files = unzipSync(box.read("tea.zip"));
    assert.deepEqual(
      Object.keys(files).sort(),
      [`${main}/${info}`, `${dlc}/${unit}`, description].sort(),
    );
    assert.match(Buffer.from(files[description]).toString(), says);

    box.warns("merge botw tea.zip Jug -o out");
    const names = box.values(`out/${main}/${info}`, "/Actors/*/name");
    const hashes = box
      .values(`out/${main}/${info}`, "/Hashes/*")
      .map((hash) => Number(hash.replace("!u ", "")));
    assert.deepEqual(names.toSorted(), ["Cup", "Jug", "Pot", "Urn"]);
    assert.deepEqual(
      hashes,
      names.map((name) => crc32(name)),
    );
    assert.deepEqual(
      hashes,
      hashes.toSorted((a, b) => a - b),
    );
    assert.equal(box.get(`out/${dlc}/${unit}`, "/Objs/0/Scale"), "2.0");
    box.refuses("build tea.zip --romfs game -o other", /this mod is for .*Breath of the Wild/);
  });
}

for (const [game, mod, mostLines] of [
  ["mods/botw-game", "mods/botw-mod", 600],
  ["corpus/totk/romfs", "mods/totk-b", 8000],
  ["corpus/totk/romfs", "corpus/totk/other-mod", 3000],
]) {
  test(`the real ${mod} comes back from its source`, needsShared, (t) => {
    const box = new Sandbox(t);
    box.convert(["diff", sharedPath(game), sharedPath(mod), "-o", "source"]);
    const texts = box.filesIn("source").filter((file) => /\.(yml|txt)$/.test(file));
    assert.ok(
      texts.flatMap((file) => box.read(`source/${file}`).toString().split("\n")).length < mostLines,
    );
    assert.equal(
      box.run(["build", "source", "--romfs", sharedPath(game), "-o", "out.zip"]).status,
      0,
    );
    box.convert(["diff", sharedPath(mod), "out.zip", "--romfs", sharedPath(game)]);
  });
}

test("a mod in the place of the game is refused", (t) => {
  const box = new ModBox(t);
  box.change("cheap", ITEMS, "/Teapot/SellingPrice", 1);
  box.change("cups", ITEMS, "/Teacup/SellingPrice", 1);
  for (const command of ["diff cheap game", "merge cheap game -o out"])
    box.refuses(command, /^game: .*give the game first/);
  box.convert("diff game cheap -o source");
  box.refuses("diff source cups", /this is a mod's source/);
  box.convert("build cheap --romfs game -o built");
  box.write("cheap/rules.txt", "[Definition]");
  for (const first of ["built", "cheap"])
    box.refuses(`merge ${first} cups -o out`, /its changes would be lost/);
  box.convert("merge built cups --romfs game -o out");
  mkdirSync(box.path("empty"));
  box.refuses("build cups --romfs empty -o other", /there is no game here/);
  box.fails("build cups --romfs game -o cups.7z", 2, /give a folder or a .zip/);
});

test("a source's files may be named as Notepad and people name them", (t) => {
  const box = new ModBox(t);
  const patch = "BymlPatch: 1\nSteps: [{set: /Teapot/SellingPrice, to: 7}]";
  const text = box.textOf(`game/romfs/${ITEMS}`).replace("SellingPrice: 12", "SellingPrice: 7");
  for (const [ending, content] of [
    [".patch", patch],
    [".patch.txt", patch],
    [".patch.yml.txt", patch],
    [".yml.txt", text],
  ]) {
    box.write(`mod${ending}/romfs/${ITEMS}${ending}`, content);
    box.convert(`build mod${ending} --romfs game -o out${ending}.zip`);
    assert.equal(box.get(`out${ending}.zip/romfs/${ITEMS}`, "/Teapot/SellingPrice"), "7");
  }
  box.write(`slip/romfs/${ITEMS}.yml`, patch);
  box.refuses(
    "build slip --romfs game -o out",
    /this is a patch, so its name must end in .patch.yml/,
  );
  for (const [version, message] of [
    ['"1"', /must be JSON/],
    ["2", /newer version/],
  ]) {
    box.write("mod.patch/linkwright.json", `{"source": ${version}}`);
    box.refuses("build mod.patch --romfs game -o out", message);
  }
});

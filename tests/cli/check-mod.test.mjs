// Each rule of `check MOD --romfs GAME`, with a mistake planted in the invented game.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { addGame } from "../support/game.mjs";
import { needsShared, projectRoot, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const ACTORS = "RSDB/ActorInfo.Product.100.rstbl.byml.zs";
const POUCH = "RSDB/PouchActorInfo.Product.100.rstbl.byml.zs";
const SIZES = "System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";
const EFFECTS = "ELink2/elink2.Product.100.belnk.zs";
const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
const EFFECT_LIST = "Effect/EffectFileInfo.Product.100.Nin_NX_NVN.byml.zs";
const SOUND_LIST = "Sound/ResourceListPack/BarslistPack.Product.100.byml.zs";
const SCENE = "Banc/MainField/Puddlewick_Dynamic.bcett.byml.zs";
const POKER = "Pack/Actor/Weapon_Poker.pack.zs";
const TEAPOT = "Pack/Actor/Teapot.pack.zs";
const TEACUP = "Pack/Actor/Teacup.pack.zs";
const MAIN = "Actor/Weapon_Poker.engine__actor__ActorParam.bgyml";
const WEAPON = "Component/WeaponParam/Weapon_Poker.game__component__WeaponParam.bgyml";
const EMBERS = "Component/ELink/Embers.engine__component__ELinkParam.bgyml";
const MODEL = "Component/ModelInfo/Weapon_Poker.engine__component__ModelInfo.bgyml";
const CROCKERY = "Component/Brew/Crockery.example__component__BrewParam.bgyml";

const steps = (...lines) => `BymlPatch: 1\nSteps:\n${lines.map((one) => `- ${one}\n`).join("")}`;
const patch = (lines) => `Patch {\n  Version = 1\n${lines}\n}\n`;
const plays = (user, asset) =>
  `Add ${user} { Extra { Execute = Asset { RuntimeAssetName = "${asset}" } } }`;
const sourceOf = (path) =>
  readFileSync(join(projectRoot, "site/examples/game", `${path}.yml`), "utf8");

class Modder extends Sandbox {
  constructor(t) {
    super(t);
    addGame(this);
  }

  put(path, content) {
    this.write(`mod/romfs/${path}`, content);
  }

  original(path) {
    return this.read(`game/romfs/${path}`);
  }

  patchMember(pack, member, ...lines) {
    this.put(`${pack}/${member}.patch.yml`, steps(...lines));
  }

  report(mod = "mod", more = "") {
    const { status, stdout, stderr } = this.run(`check ${mod} --romfs game --json ${more}`);
    assert.equal(stderr, "");
    const report = JSON.parse(stdout);
    assert.equal(status, report.errors > 0 ? 1 : 0);
    return report;
  }

  /** Expects just these, each as "severity rule", and gives them. */
  finds(expected, mod = "mod") {
    const { problems } = this.report(mod);
    const found = problems.map(({ severity, rule }) => `${severity} ${rule}`);
    assert.deepEqual(found, expected, JSON.stringify(problems, null, 1));
    return problems;
  }

  /** Expects one finding. */
  says(kind, message, mod = "mod") {
    const [finding] = this.finds([kind], mod);
    assert.match(finding.message, message);
    return finding;
  }

  /** Expects that nothing is left, and that the game is as it was. */
  fix(mod = "mod") {
    const game = this.snapshot("game");
    const { fixed, problems } = this.report(mod, "--fix");
    assert.deepEqual(problems, []);
    assert.notEqual(fixed.length, 0);
    assert.deepEqual(this.snapshot("game"), game);
  }

  /** Builds into out, whatever the warnings. */
  build() {
    const { status, stderr } = this.run("build mod --romfs game -o out --no-dict");
    assert.equal(status, 0, stderr);
    return stderr;
  }

  clear() {
    rmSync(this.path("mod"), { recursive: true });
  }
}

test("the game, a copy of it, a sound mod and a clone get no word", (t) => {
  const box = new Modder(t);
  box.convert("check game --romfs game");
  cpSync(box.path("game"), box.path("copy"), { recursive: true });
  box.convert("check copy --romfs game");
  box.convert("-i game/romfs -o tree/");
  box.convert("check tree --romfs game");
  box.print("clone Teapot Samovar --elink --slink --romfs game -o mod/");
  box.print("clone Weapon_Poker Weapon_Tongs --romfs game -o mod/");
  box.convert("check mod --romfs game");
  for (const output of ["out", "out.zip"]) {
    box.convert(`build mod --romfs game -o ${output}`);
    box.convert(`check ${output} --romfs game`);
  }
});

test("a damaged file or member is an error, and stops a build", (t) => {
  const box = new Modder(t);
  const header = Buffer.alloc(64);
  header.write("AAMP");
  header.writeUInt32LE(4096, 12);
  const cut = (path) => zstdCompressSync(zstdDecompressSync(box.original(path)).subarray(0, 90));
  for (const [path, content] of [
    [ACTORS, cut(ACTORS)],
    [SOUNDS, cut(SOUNDS)],
    [POKER, cut(POKER)],
    [SCENE, box.original(SCENE).subarray(0, 40)],
    [`${POKER}/${WEAPON}`, Buffer.from("YB\x07\0\xff\xff\xff\x7f\0\0\0\0\x10\0\0\0", "latin1")],
    ["Env/Fog.baglfog", header],
  ]) {
    box.put(path, content);
    const errors = box.report().problems.filter(({ severity }) => severity === "error");
    assert.deepEqual(
      errors.map(({ rule }) => rule),
      ["damage"],
      path,
    );
    assert.ok(errors[0].file.endsWith(path.split("/").at(-1)), errors[0].file);
    box.refuses("build mod --romfs game -o out", /error: .*would crash/);
    box.clear();
  }
});

test("a file for another console, game, version or module is an error", (t) => {
  const box = new Modder(t);
  box.write("mod/linkwright.json", '{"source": 1}');
  box.convert("-i a.txt -o other.belnk -g botw -p wiiu");
  box.put(EFFECTS, zstdCompressSync(box.read("other.belnk")));
  box.says("error platform", /for Wii U/);
  box.convert("-i a.txt -o switch.belnk -g botw -p switch");
  box.put(EFFECTS, zstdCompressSync(box.read("switch.belnk")));
  box.says("error platform", /another game/);
  box.put(EFFECTS, box.original(SOUNDS));
  box.says("error module", /an SLink database/);
  box.put(EFFECTS, zstdDecompressSync(box.original(EFFECTS)));
  box.says("error compression", /not compressed/);
  box.clear();
  box.put(ACTORS.replace("100", "121"), box.original(ACTORS));
  box.says("error build", /version 121 of the game/);
});

test("a size entry that is too small is raised, and a source is not blamed", (t) => {
  const box = new Modder(t);
  box.put(`${POUCH}.patch.yml`, steps(`{set: /Teapot/Note, to: ${"long".repeat(200)}}`));
  box.finds([]);
  box.build();
  box.write(`out/romfs/${SIZES}`, box.original(SIZES));
  box.says("error size", /gives this \d+ bytes, and it needs \d+/, "out");
  box.fix("out");
  rmSync(box.path(`out/romfs/${SIZES}`));
  box.says("warning size", /has no size table/, "out");
  box.fix("out");
  assert.ok(box.has(`out/romfs/${SIZES}`));
});

test("a file that the game never reads is moved to where it was meant", (t) => {
  const box = new Modder(t);
  const scene = `# Mine\n${sourceOf(SCENE).replace("40.0", "41.0")}`;
  for (const wrong of [
    SCENE.replace("MainField/", ""),
    SCENE.replace("MainField/", "MainField/Mine/"),
    SCENE.replace("MainField", "mainfield"),
    SCENE.replace(".zs", ""),
  ]) {
    box.put(`${wrong}.yml`, scene);
    const { fix } = box.says("warning path", /never reads/);
    assert.deepEqual(fix.changes, [{ kind: "move", file: wrong, to: SCENE }]);
    box.fix();
    assert.deepEqual(box.snapshot("mod/romfs"), { [`${SCENE}.yml`]: Buffer.from(scene) });
    box.clear();
  }
  box.put(POKER.replace(".zs", ""), zstdDecompressSync(box.original(POKER)));
  box.fix();
  assert.deepEqual(box.info(`mod/romfs/${POKER}`).layers, ["zstd"]);
  box.clear();
  box.put(`${WEAPON}.yml`, "BaseAttack: 9");
  box.says("warning path", /takes this file from Pack\/Actor\/Weapon_Poker/);
  box.clear();
  box.put("Sonud/Mine.bwav", "x");
  box.says("warning path", /no folder 'Sonud'.*did you mean 'Sound'/);
  box.clear();
  box.put(`${ACTORS.replace("Info", "Inof")}.yml`, sourceOf(ACTORS));
  box.says("warning path", /did you mean 'ActorInfo/);
});

test("the size table knows files that the dump lacks, and one mistake is said once", (t) => {
  const box = new Modder(t);
  for (let i = 0; i < 30; i++) {
    box.write(`more/romfs/Banc/MainField/Cave/C${i}.bcett.byml.zs`, box.original(SCENE));
    box.put(`Banc/MainField/C${i}.bcett.byml.zs`, box.original(SCENE));
  }
  box.print(`sizes game/romfs/${SIZES} more -o table.rsizetable.zs`);
  box.write(`game/romfs/${SIZES}`, box.read("table.rsizetable.zs"));
  assert.equal(box.says("warning path", /Cave\/C0\.bcett.*30 like this/).count, 30);
  assert.equal(box.report("mod", "--all").warnings, 30);
  assert.equal(box.report("mod", "--fix").warnings, 0);
  assert.deepEqual(box.snapshot("mod"), box.snapshot("more"));
});

test("a parent, a file, an actor or a bank that is not there", (t) => {
  const box = new Modder(t);
  box.patchMember(
    POKER,
    MAIN,
    "{set: /$parent, to: Work/Actor/Gone.engine__actor__ActorParam.gyml}",
  );
  box.says("error parent", /Actor\/Gone\..*nowhere/);
  box.refuses("merge game mod -o out", /Actor\/Gone/);
  box.patchMember(POKER, MAIN, `{set: /Components/LifeRef, to: '?${CROCKERY}'}`);
  box.says("warning reference", /LifeRef names .*not in this pack.*game's Pack\/Actor\/Teacup/);
  box.clear();
  box.put(`${POKER}.patch.txt`, `ArchivePatch 1\nRemove ${MODEL}\n`);
  box.says("warning reference", /ModelInfoRef names/);
  box.clear();
  box.put(`${SCENE}.patch.yml`, steps("{set: /Actors/Hash=1003/Gyaml, to: Kettle}"));
  box.says("warning actor", /'Kettle', which has no pack/);
  box.clear();
  box.put(
    `${SOUND_LIST}.patch.yml`,
    steps("{add: /BarslistTable/Teapot/Bars, items: [Mine.bars]}"),
  );
  box.says("warning bank", /'Mine'/);
});

test("a reference that is overridden, or of a class that never ships, may name nothing", (t) => {
  const box = new Modder(t);
  const base = MAIN.replace("Poker", "Base");
  box.patchMember(POKER, base, "{set: /Components/WeaponRef, to: '?Component/Gone.a__B.bgyml'}");
  const name = "?ActorSystem/ActorName/Tongs.engine__actor__ActorName.bgyml";
  box.patchMember(POKER, MAIN, `{set: /Components/ActorNameRef, to: '${name}'}`);
  box.finds([]);
});

test("a pack without its own ActorParam, and an actor without its rows", (t) => {
  const box = new Modder(t);
  const tongs = POKER.replace("Poker", "Tongs");
  box.put(`${tongs}.patch.txt`, `ArchivePatch 1\nFrom ${POKER}\n`);
  box.says("error actor-param", /no Actor\/Weapon_Tongs\./);
  const renamed = `ArchivePatch 1\nFrom ${POKER}\nRename ${MAIN} -> ${MAIN.replace("Poker", "Tongs")}\n`;
  box.put(`${tongs}.patch.txt`, renamed);
  const tables = box
    .finds(Array(5).fill("warning row-missing"))
    .map(({ message }) => message.match(/ in (\w+), so .*'Weapon_Poker'/)[1]);
  assert.deepEqual(tables, [
    "ActorInfo",
    "GameActorInfo",
    "PouchActorInfo",
    "AttachmentActorInfo",
    "Tag",
  ]);
  box.clear();
  box.put(`${tongs.replace("Actor/", "")}.patch.txt`, renamed);
  box.says("warning path", /meant as Pack\/Actor\/Weapon_Tongs/);
  box.clear();
  box.put(`${ACTORS}.patch.yml`, steps("{remove: /Teacup}"));
  box.says("warning row-missing", /'Teacup' is gone/);
});

test("copies of a member that differ, from the game's or from each other", (t) => {
  const box = new Modder(t);
  box.patchMember(TEAPOT, CROCKERY, "{set: /Mine, to: 1}");
  box.says("warning copies", /old copy in 1 other pack: Pack\/Actor\/Teacup/);
  assert.equal(box.build().match(/warning/g).length, 1);
  box.patchMember(TEACUP, CROCKERY, "{set: /Mine, to: 2}");
  box.says("warning copies", /differs from its copy in Pack\/Actor\/Teapot/);
  box.patchMember(TEACUP, CROCKERY, "{set: /Mine, to: 1}");
  box.finds([]);
});

test("rows that are repeated or out of order", (t) => {
  const box = new Modder(t);
  const row = "- __RowId: Teacup\n  PouchCategory: Material\n  SellingPrice: 2\n";
  box.put(`${POUCH}.yml`, `# Prices\n${sourceOf(POUCH)}${row.replace("2", "3")}`);
  assert.equal(box.says("warning row-repeated", /2 rows 'Teacup'/).fix, undefined);
  box.put(`${POUCH}.yml`, `# Prices\n${sourceOf(POUCH)}${row}`);
  box.fix();
  assert.equal(box.read(`mod/romfs/${POUCH}.yml`).toString(), `# Prices\n${sourceOf(POUCH)}`);
  box.clear();

  // Linkwright sorts what it writes, so two rows change places in the bytes.
  const table = zstdDecompressSync(box.original(POUCH));
  const offsets = table.readUInt32LE(12) + 8;
  const first = table.readUInt32LE(offsets);
  table.writeUInt32LE(table.readUInt32LE(offsets + 4), offsets);
  table.writeUInt32LE(first, offsets + 4);
  box.put(POUCH, zstdCompressSync(table));
  box.says("warning row-order", /out of order/);
  box.fix();
  assert.equal(box.get(`mod/romfs/${POUCH}`, "/0/__RowId"), "Armor_Oilskin");
});

test("a row follows its pack, in whatever form the mod has the table", (t) => {
  const box = new Modder(t);
  const price = "{set: /Teapot/SellingPrice, to: 13}";
  for (const [ending, content] of [
    [".patch.yml", undefined],
    [".patch.yml", `BymlPatch: 1\r\nSteps:\r\n  # Dearer\r\n  - ${price}`],
    [".patch.yml", `# Dearer\n{BymlPatch: 1, Steps: [${price}]}\n`],
    [".yml", `# Dearer\n${sourceOf(POUCH).replace("12", "13")}`],
    ["", box.original(POUCH)],
  ]) {
    box.patchMember(POKER, WEAPON, "{set: /BaseAttack, to: 50}");
    if (content) box.put(POUCH + ending, content);
    box.says("warning row-at-odds", /EquipmentPerformance 8, but .*WeaponParam.bgyml has 50/);
    box.fix();
    assert.deepEqual(box.filesIn("mod/romfs/RSDB"), [POUCH.slice(5) + ending]);
    if (ending === ".yml") {
      assert.equal(box.read(`mod/romfs/${POUCH}.yml`).toString(), content.replace(": 8", ": 50"));
    }
    assert.equal(box.build(), "");
    assert.equal(box.get(`out/romfs/${POUCH}`, "/Weapon_Poker/EquipmentPerformance"), "50");
    if (typeof content === "string") {
      assert.match(box.read(`mod/romfs/${POUCH}${ending}`).toString(), /# Dearer/);
      assert.equal(box.get(`out/romfs/${POUCH}`, "/Teapot/SellingPrice"), "13");
    }
    box.clear();
  }
});

test("users, models and categories are repeated too; a finished mod is given a binary", (t) => {
  const box = new Modder(t);
  box.patchMember(POKER, EMBERS, "{set: /UserName, to: ''}");
  box.patchMember(POKER, MODEL, "{set: /FmdbName, to: Tongs}");
  box.patchMember(POKER, MAIN, "{set: /Category, to: Item}");
  assert.equal(box.build().match(/warning: the row/g).length, 3);
  box.run("build mod --romfs game -o out.zip");
  box.finds(Array(3).fill("warning row-at-odds"), "out.zip");
  box.refuses("check out.zip --romfs game --fix", /in a zip cannot be changed/);
  box.fix("out");
  const row = box.get(`out/romfs/${ACTORS}`, "/Weapon_Poker");
  assert.match(row, /Category: Item.*FmdbName: Tongs/s);
  assert.doesNotMatch(row, /ELinkUserName/);
  box.fails("check game --romfs game --fix", 2, /never changes the game/);
});

test("a row that is changed by itself has no one fix", (t) => {
  const box = new Modder(t);
  box.put(`${POUCH}.patch.yml`, steps("{set: /Armor_Oilskin/EquipmentPerformance, to: 9}"));
  assert.equal(box.says("warning row-at-odds", /change both/).fix, undefined);
});

test("an option is checked on top of its mod, and mended in its own folder", (t) => {
  const box = new Modder(t);
  box.put(`${SCENE}.patch.yml`, steps("{set: /Actors/Hash=1003/Gyaml, to: Kettle}"));
  box.write(
    `mod/options/Hard/romfs/${POKER}/${WEAPON}.patch.yml`,
    steps("{set: /BaseAttack, to: 1}"),
  );
  assert.equal(box.finds(["warning actor", "warning row-at-odds"])[1].option, "Hard");
  assert.equal(box.build().match(/warning/g).length, 2);
  assert.equal(box.report("mod", "--fix").warnings, 1);
  assert.ok(box.has(`mod/options/Hard/romfs/${POUCH}.patch.yml`));
});

test("a user that is in no database, or has lost a key", (t) => {
  const box = new Modder(t);
  box.patchMember(POKER, EMBERS, "{set: /UserName, to: Bonfier}");
  assert.match(box.finds(["warning user", "warning row-at-odds"])[0].message, /mean 'Bonfire'/);
  box.clear();
  box.put(`${SOUNDS}.patch.txt`, patch("Remove Teapot/Simmer with triggers"));
  box.says("warning key-lost", /'Teapot' lacks the game's key 'Simmer'/);
  box.put(`${SOUNDS}.patch.txt`, patch("Remove Gulls"));
  box.says("warning user-lost", /'Gulls' is gone/);
});

test("a new user is given the entry of the users that it is like, or its own bank", (t) => {
  const box = new Modder(t);
  box.put(`${SOUNDS}.patch.txt`, patch("Copy Teapot => Kettle"));
  box.put(`${EFFECTS}.patch.txt`, patch("Copy Teapot => Kettle"));
  box.finds(["warning user-unlisted", "warning user-unlisted"]);
  box.fix();
  const effects = `Copy Teapot => Kettle\nCopy Teapot => Geyser\n${plays("Geyser", "Gush")}`;
  box.put(`${EFFECTS}.patch.txt`, patch(effects));
  box.put("Effect/Geyser.Nin_NX_NVN.esetb.byml.zs.yml", "Esets: [Gush, Teapot_Steam]");
  box.fix();
  box.build();
  assert.equal(box.get(`out/romfs/${SOUND_LIST}`, "/BarslistTable/Kettle/Bars/0"), "Teapot.bars");
  assert.equal(box.get(`out/romfs/${EFFECT_LIST}`, "/BinaryDict/Kettle"), "Teapot");
  assert.equal(box.get(`out/romfs/${EFFECT_LIST}`, "/EsetbList/2"), "Geyser");
});

test("effects, sounds and groups must be in a bank that is loaded", (t) => {
  const box = new Modder(t);
  const tries = (database, lines) => box.put(`${database}.patch.txt`, patch(lines));
  tries(EFFECTS, plays("Teapot", "Cat_Dust"));
  box.says("warning asset-unbanked", /'Cat_Dust', which is in none of its banks/);
  tries(EFFECTS, plays("Teapot", "Cat_Dusk"));
  box.says("warning asset-unknown", /new to the game.*did you mean 'Cat_Dust'/);
  tries(EFFECTS, plays("Teapot", "Sea_Spray"));
  box.finds([]);
  tries(SOUNDS, plays("Teapot", "Cat_Mew"));
  box.says("warning asset-unbanked", /'Cat_Mew'/);
  tries(SOUNDS, 'Edit Teapot/@UserParams { GroupName = "Kitchne" }');
  box.says("warning group-unknown", /did you mean 'Kitchen'/);
  tries(SOUNDS, plays("Teapot", "Gurgle"));
  box.says("warning asset-unknown", /'Gurgle'/);
  box.put("Sound/Resource/Mine.bars.zs", zstdCompressSync("\0Gurgle\0"));
  box.says("warning asset-unbanked", /'Gurgle'/);
  box.put(
    `${SOUND_LIST}.patch.yml`,
    steps("{add: /BarslistTable/Teapot/Bars, items: [Mine.bars]}"),
  );
  box.finds([]);
  box.clear();
  box.put(`${EFFECT_LIST}.patch.yml`, steps("{remove: /BinaryDict/Teapot}"));
  box.says("warning user-unlisted", /'Teapot' has no entry in EffectFileInfo/);
});

test("a partial dump is spoken of once, and only if a rule was skipped", (t) => {
  const box = new Modder(t);
  for (const path of [EFFECT_LIST, POUCH]) rmSync(box.path(`game/romfs/${path}`));
  box.put(`${SOUNDS}.patch.txt`, patch("Edit Teapot/Whistle { Volume = 0.5 }"));
  box.finds([]);
  assert.equal(box.build(), "");
  box.put(`${EFFECTS}.patch.txt`, patch(plays("Teapot", "Cat_Dust")));
  box.patchMember(POKER, WEAPON, "{set: /BaseAttack, to: 50}");
  box.says("hint partial-dump", /lacks EffectFileInfo, PouchActorInfo.*banks, rows against packs/);
  assert.equal(box.build().match(/hint/g).length, 1);
});

test("Breath of the Wild gets its own rules, in its DLC too, and none of the later game's", (t) => {
  const box = new Sandbox(t);
  const unit = (path, text) => {
    box.write("unit.yml", text);
    rmSync(box.path("unit.smubin"), { force: true });
    box.convert("-i unit.yml -o unit.smubin -g botw -p wiiu");
    box.write(path, box.read("unit.smubin"));
  };
  const rules = (more = "") =>
    JSON.parse(box.run(`check mod --romfs game --json ${more}`).stdout)
      .problems.filter(({ severity }) => severity !== "hint")
      .map(({ rule }) => rule);
  for (const root of ["content", "aoc/0010"]) {
    unit(`game/${root}/Map/MainField/A-1/A-1_Dynamic.smubin`, "{Objs: [], Rails: []}");
  }
  const objects = "{Objs: [{HashId: !u 1, UnitConfigName: Nobody}], Rails: []}";
  unit("mod/aoc/0010/Map/MainField/A-1_Dynamic.smubin", objects);
  assert.deepEqual(rules(), ["path"]);
  assert.deepEqual(rules("--fix"), []);
  assert.deepEqual(box.filesIn("mod"), ["aoc/0010/Map/MainField/A-1/A-1_Dynamic.smubin"]);
  box.write(
    "mod/content/Map/MainField/A-1/A-1_Dynamic.smubin",
    box.read("unit.smubin").subarray(0, 30),
  );
  assert.deepEqual(rules(), ["damage"]);
});

test("real games and a sound mod of one get no warning", needsShared, (t) => {
  const box = new Sandbox(t);
  const totk = sharedPath("corpus/totk/romfs");
  const botw = sharedPath("mods/botw-game");
  cpSync(totk, box.path("copy/romfs"), { recursive: true });
  for (const [mod, game] of [
    ["copy", totk],
    [sharedPath("mods/botw-mod"), botw],
  ]) {
    const { errors, warnings } = JSON.parse(box.print(["check", mod, "--romfs", game, "--json"]));
    assert.deepEqual({ errors, warnings }, { errors: 0, warnings: 0 });
  }
});

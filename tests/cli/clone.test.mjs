import assert from "node:assert/strict";
import { cpSync, existsSync, globSync, readFileSync, rmSync, statSync } from "node:fs";
import test from "node:test";
import { addGame } from "../support/game.mjs";
import { needsShared, readShared, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const table = (name) => `romfs/RSDB/${name}.Product.100.rstbl.byml.zs`;
const pack = (actor) => `romfs/Pack/Actor/${actor}.pack.zs`;
const actorParam = (actor) => `Actor/${actor}.engine__actor__ActorParam.bgyml`;
const mals = (language) => `romfs/Mals/${language}.Product.100.sarc.zs`;
const ITEM_WORDS = "ActorMsg/PouchContent.msbt";
const FLAGS = "romfs/GameData/GameDataList.Product.100.byml.zs";
const SOUNDS = "romfs/SLink2/slink2.Product.100.bslnk.zs";
const EFFECTS = "romfs/ELink2/elink2.Product.100.belnk.zs";
const EFFECT_BANKS = "romfs/Effect/EffectFileInfo.Product.100.Nin_NX_NVN.byml.zs";
const SOUND_BANKS = "romfs/Sound/ResourceListPack/BarslistPack.Product.100.byml.zs";

class Workshop extends Sandbox {
  constructor(t) {
    super(t);
    addGame(this);
  }

  clone(words, source = "src") {
    return JSON.parse(this.print(`clone ${words} --romfs game -o ${source}/ --json`));
  }

  /** Builds src into out. Neither may give a warning. */
  build() {
    this.convert("check src --romfs game");
    this.convert("build src --romfs game -o out");
  }

  get(file, path, folder = "out") {
    return this.print(["get", `${folder}/${file}`, path])
      .toString()
      .trim();
  }

  users(actor) {
    const found = JSON.parse(this.print(`actor out/${pack(actor)} --romfs game --json`));
    return [found.elink, found.slink];
  }

  members(actor, folder = "out") {
    return this.print(`info ${folder}/${pack(actor)}`)
      .toString()
      .match(/\S+\.bgyml$/gm);
  }

  /** Every file of a folder, with its content. */
  snapshot(folder) {
    const paths = globSync(`${folder}/**`, { cwd: this.folder }).sort();
    const files = paths.filter((path) => statSync(this.path(path)).isFile());
    return Object.fromEntries(files.map((path) => [path, this.read(path)]));
  }
}

test("a clone has its donor's pack, rows, tags, flags and words", (t) => {
  const box = new Workshop(t);
  const cloned = box.clone("Teapot Kettle");
  assert.match(cloned.left.join("\n"), /an icon, UI\/Tex\/Icon\/Kettle\.bntx\.zs/);
  box.build();
  assert.deepEqual(
    box.members("Kettle"),
    box.members("Teapot", "game").map((name) => name.replace("Actor/Teapot", "Actor/Kettle")),
  );
  assert.deepEqual(box.users("Kettle"), ["Teapot", "Teapot"]);
  assert.equal(box.get(table("ActorInfo"), "Kettle/ActorName"), "Kettle");
  assert.equal(box.get(table("ActorInfo"), "Kettle/SLinkUserName"), "Teapot");
  assert.equal(box.get(table("GameActorInfo"), "Kettle/IsRespawn"), "true");
  assert.equal(box.get(table("PouchActorInfo"), "Kettle/SellingPrice"), "12");
  assert.equal(box.get(table("AttachmentActorInfo"), "Kettle/AttachmentAdditionalDamage"), "2");
  assert.equal(box.get(table("Tag"), "ActorTags/Kettle"), "[Fragile, Hot]");
  // IsGet.Kettle, and Kettle in IsGet.
  assert.equal(box.get(FLAGS, "Data/Bool/0x1072e389/DefaultValue"), "false");
  assert.match(box.get(FLAGS, "Data/Struct/0xade0ef78/DefaultValue/0xb273c9ea/Value"), /1072e389/);
  assert.equal(box.get(FLAGS, "MetaData/AllDataSaveSize"), String(432 + 3 * 8));
  assert.equal(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Kettle_Name"), "Brass Teapot");
  assert.equal(box.get(`${mals("EUfr")}//${ITEM_WORDS}`, "Kettle_Name"), "Théière en laiton");
  const untouched = [
    SOUNDS,
    EFFECTS,
    SOUND_BANKS,
    pack("Teapot"),
    table("EnhancementMaterialInfo"),
  ];
  for (const file of untouched) assert.equal(existsSync(box.path(`out/${file}`)), false, file);
});

test("a row that is keyed by a path is copied too", (t) => {
  const box = new Workshop(t);
  box.clone("Armor_Oilskin Armor_Cape");
  box.build();
  assert.match(box.get(table("EnhancementMaterialInfo"), "*Armor_Cape*/Price"), /\b10$/);
});

test("users of its own are named after the clone, and have the donor's banks", (t) => {
  const box = new Workshop(t);
  box.clone("Lighthouse Beacon --elink --slink");
  box.clone("Weapon_Poker Weapon_Tongs --elink");
  box.build();
  assert.deepEqual(box.users("Beacon"), ["Beacon", "Beacon"]);
  assert.equal(box.users("Weapon_Tongs")[0], "Weapon_Tongs");
  assert.equal(box.get(table("ActorInfo"), "Beacon/SLinkUserName"), "Beacon");
  assert.equal(box.get(table("ActorInfo"), "Weapon_Tongs/ELinkUserName"), "Weapon_Tongs");
  assert.equal(box.get(SOUNDS, "Beacon/Foghorn"), box.get(SOUNDS, "Lighthouse/Foghorn", "game"));
  assert.equal(box.get(EFFECTS, "Weapon_Tongs/Light"), box.get(EFFECTS, "Bonfire/Light", "game"));
  assert.equal(box.get(EFFECT_BANKS, "BinaryDict/Weapon_Tongs"), "Bonfire");
  assert.equal(
    box.get(SOUND_BANKS, "BarslistTable/Beacon/Bars"),
    "[Lighthouse.bars, Harbour.bars]",
  );
});

test("an enemy counts in its own flags, and its ancestors stay as they are", (t) => {
  const box = new Workshop(t);
  box.clone("HarbourCat ShipsCat --slink");
  box.build();
  assert.deepEqual(box.users("ShipsCat"), ["HarbourCat", "ShipsCat"]);
  const common = "Component/EnemyCommonParam/ShipsCat.game__component__EnemyCommonParam.bgyml";
  const own = (path) => box.get(`${pack("ShipsCat")}//${common}`, path).match(/0x\w+/)[0];
  assert.equal(own("DefeatedNumGameDataHash"), "0x61b3c8b9");
  assert.equal(box.get(FLAGS, `Data/Int/${own("HeadShotCountHash")}/DefaultValue`), "0");
  // EnemyBattleData.ShipsCat
  assert.match(box.get(FLAGS, "Data/Struct/0xa80adc90"), new RegExp(own("HeadShotCountHash")));
  assert.equal(
    box.textOf(`out/${pack("ShipsCat")}//${actorParam("Animal")}`),
    box.textOf(`game/${pack("HarbourCat")}//${actorParam("Animal")}`),
  );
});

test("a changed member is renamed, and so is each above it", (t) => {
  const box = new Workshop(t);
  const stray = "Component/Stray/Base.example__StrayParam";
  const folder = `more/${pack("HarbourCat")}`;
  // DefeatedEnemyNum.HarbourCat
  box.write(`${folder}/${stray}.bgyml.yml`, "Count: !u 0xc44eb5c7");
  box.write(`${folder}/${stray.replace("Base", "Tom")}.bgyml.yml`, `$parent: Work/${stray}.gyml`);
  box.write(
    `${folder}/${actorParam("Animal")}.patch.yml`,
    `BymlPatch: 1\nSteps: [{set: Components/StrayRef, to: "?${stray.replace("Base", "Tom")}.bgyml"}]`,
  );
  box.convert("build more --romfs game -o update");
  cpSync(box.path("update"), box.path("game"), { recursive: true });
  box.clone("HarbourCat ShipsCat");
  box.build();
  const values = box.print(
    `resolve out/${pack("ShipsCat")}//${actorParam("ShipsCat")} --romfs game`,
  );
  const reference = values.toString().match(/StrayRef: '?\?(\S+\.bgyml)/)[1];
  const counts = box.print(`resolve out/${pack("ShipsCat")}//${reference} --romfs game`);
  assert.match(counts.toString(), /Count: !u 0x61b3c8b9/);
  const kept = box.members("ShipsCat").filter((name) => !name.includes("ShipsCat"));
  assert.deepEqual(
    kept.map((name) => name.split("/")[1]),
    ["ELink", "ModelInfo", "SLink", "XLink"],
  );
});

test("a user that is named outside the pack is overridden from within it", (t) => {
  const box = new Workshop(t);
  const shared = "Component/SLink/Shared.engine__component__SLinkParam.bgyml";
  const common = "more/romfs/Pack/ResidentCommon.pack.zs";
  box.write(`${common}/${shared}.yml`, "UserName: MusicBox\nWaitDeleteSeconds: 2.0");
  box.write(
    `${common}/${actorParam("Thing")}.patch.yml`,
    `BymlPatch: 1\nSteps: [{set: Components/SLinkRef, to: "?${shared}"}]`,
  );
  assert.equal(box.run("build more --romfs game -o update").status, 0);
  cpSync(box.path("update"), box.path("game"), { recursive: true });
  box.clone("Armor_Oilskin Armor_Cape --slink");
  box.build();
  assert.equal(box.users("Armor_Cape")[1], "Armor_Cape");
  const own = `out/${pack("Armor_Cape")}//${shared.replace("Shared", "Armor_Cape")}`;
  assert.match(box.print(`resolve ${own} --romfs game`).toString(), /WaitDeleteSeconds: 2\.0/);
});

test("a clone of a clone has the source's edits", (t) => {
  const box = new Workshop(t);
  box.clone("Teapot Kettle --slink");
  const prices = `src/${table("PouchActorInfo")}.patch.yml`;
  box.write(prices, `${box.read(prices)}- {set: /Kettle/SellingPrice, to: 99}\n`);
  const words = `src/${mals("USen")}/${ITEM_WORDS}.patch.txt`;
  box.write(words, box.read(words).toString().replace("Brass Teapot", "Iron Kettle"));
  box.clone("Kettle Samovar --elink");
  box.build();
  assert.deepEqual(box.users("Samovar"), ["Samovar", "Kettle"]);
  assert.equal(box.get(table("PouchActorInfo"), "Samovar/SellingPrice"), "99");
  assert.equal(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Samovar_Name"), "Iron Kettle");
});

test("two clones merge into what one source with both builds", (t) => {
  const box = new Workshop(t);
  for (const source of ["one", "src"]) box.clone("Teapot Kettle --elink --slink", source);
  for (const source of ["two", "src"]) box.clone("Teapot Samovar --elink --slink", source);
  box.build();
  box.convert("merge game one two -o merged");
  const changes = (mod) => box.print(`diff game ${mod}`).toString().split("\n").sort();
  assert.match(changes("merged").join(), /Kettle.*Samovar/);
  assert.deepEqual(changes("merged"), changes("out"));
});

const PRICE = "{set: /Teacup/SellingPrice, to: 3}";
const WHISTLE = "Edit Teapot/Whistle { Volume = 0.5 }";
const HAND_WRITTEN = {
  "indented, without a last line end": [
    `# mine\nBymlPatch: 1\nSteps:\n    - set: /Teacup/SellingPrice\n      to: 3 # dear\n# the end`,
    `# mine {\nPatch {\n\tVersion = 1\n\t${WHISTLE}\n} # the end }`,
    "MSBT patch 1\n# mine\nEdit [Teacup_Name]\n| Mug",
  ],
  "on one line": [
    `BymlPatch: 1\nSteps: [${PRICE},] # mine\n`,
    `Patch { Version = 1 ${WHISTLE} } # mine\n`,
    "MSBT patch 1\nEdit [Teacup_Name] # mine\n| Mug\n",
  ],
  "without braces": [
    `BymlPatch: 1\nSteps:\n- ${PRICE}\n...\n`,
    "Patch\n    Version = 1\n    Edit Teapot/Whistle\n        Volume = 0.5\n",
    "MSBT patch 1\nEdit [Teacup_Name]\n| Mug\n",
  ],
  "saved by Notepad": [
    `\ufeffBymlPatch: 1\r\nSteps:\r\n- ${PRICE} # mine\r\n\r\n`,
    `\ufeffPatch {\r\n  Version = 1 # mine\r\n  ${WHISTLE}\r\n}\r\n`,
    "\ufeffMSBT patch 1\r\n# mine\r\nEdit [Teacup_Name]\r\n| Mug\r\n",
  ],
};

/** Whether `text` is `old` with more in it. */
function holdsInOrder(text, old) {
  let at = 0;
  return [...old.replace("\ufeff", "")].every((letter) => {
    at = text.indexOf(letter, at) + 1;
    return at > 0;
  });
}

function assertHasBoth(box) {
  box.build();
  assert.equal(box.get(table("PouchActorInfo"), "Teacup/SellingPrice"), "3");
  assert.equal(box.get(table("PouchActorInfo"), "Kettle/SellingPrice"), "12");
  assert.equal(box.get(SOUNDS, "Kettle/Whistle:Volume"), "0.5");
  assert.equal(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Teacup_Name"), "Mug");
  assert.equal(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Kettle_Name"), "Brass Teapot");
}

const PATCHES = [
  `${table("PouchActorInfo")}.patch.yml`,
  `${SOUNDS}.patch.txt`,
  `${mals("USen")}/${ITEM_WORDS}.patch.txt`,
];

for (const [style, texts] of Object.entries(HAND_WRITTEN)) {
  test(`patches keep all of their text: ${style}`, (t) => {
    const box = new Workshop(t);
    for (const [i, path] of PATCHES.entries()) box.write(`src/${path}`, texts[i]);
    assert.equal(box.clone("Teapot Kettle --slink").amended.length, PATCHES.length);
    for (const [i, path] of PATCHES.entries()) {
      const text = box.read(`src/${path}`).toString();
      assert.ok(holdsInOrder(text, texts[i]), text);
      if (texts[i].includes("\r")) assert.doesNotMatch(text, /[^\r]\n/);
    }
    assertHasBoth(box);
  });
}

function buildHandWritten(box, output) {
  const [texts] = Object.values(HAND_WRITTEN);
  for (const [i, path] of PATCHES.entries()) box.write(`hand/${path}`, texts[i]);
  box.convert(`build hand --romfs game -o ${output}`);
}

test("a mod of binaries is added to", (t) => {
  const box = new Workshop(t);
  buildHandWritten(box, "src");
  rmSync(box.path("src/romfs/System"), { recursive: true });
  box.clone("Teapot Kettle --slink");
  assertHasBoth(box);
});

test("whole texts and fragments keep their comments", (t) => {
  const box = new Workshop(t);
  buildHandWritten(box, "built");
  const texts = {
    [`${table("PouchActorInfo")}.yml`]: table("PouchActorInfo"),
    [`${SOUNDS}.txt`]: `${SOUNDS} --user Teapot`,
    [`${mals("USen")}/${ITEM_WORDS}.txt`]: `${mals("USen")}//${ITEM_WORDS}`,
  };
  for (const [path, input] of Object.entries(texts)) {
    box.write(`src/${path}`, box.textOf(`built/${input}`).replace("\n", "\n# mine\n"));
  }
  box.clone("Teapot Kettle --slink");
  for (const path of Object.keys(texts)) assert.match(box.read(`src/${path}`).toString(), /# mine/);
  assertHasBoth(box);
});

test("a patch whose lines end in carriage returns alone is added to", (t) => {
  const box = new Workshop(t);
  box.write(`src/${PATCHES[0]}`, `BymlPatch: 1\rSteps:\r- ${PRICE}\r`);
  box.clone("Teapot Kettle");
  box.build();
  assert.equal(box.get(table("PouchActorInfo"), "Teacup/SellingPrice"), "3");
  assert.equal(box.get(table("PouchActorInfo"), "Kettle/SellingPrice"), "12");
});

test("words that were written for the clone beforehand stay", (t) => {
  const box = new Workshop(t);
  box.write(`src/${PATCHES[2]}`, "MSBT patch 1\nAdd [Kettle_Name]\n| Iron Kettle\n");
  box.clone("Teapot Kettle");
  box.build();
  assert.equal(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Kettle_Name"), "Iron Kettle");
  assert.match(box.get(`${mals("USen")}//${ITEM_WORDS}`, "Kettle_Caption"), /whistles/);
});

test("a refusal says why, and writes nothing", (t) => {
  const box = new Workshop(t);
  box.clone("Teapot Kettle");
  box.write(
    `src/${table("EnhancementMaterialInfo")}.patch.yml`,
    "BymlPatch: 1\nSteps: [{add: /, items: [{__RowId: Urn, Price: 1}]}]",
  );
  const before = [box.snapshot("src"), box.snapshot("game")];
  const refusals = [
    ["Teapot Teacup", 1, /'Teacup' is taken by this actor/],
    ["Teapot Kettle", 1, /'Kettle' is taken by this actor/],
    ["Teapot TEACUP", 1, /Windows/],
    ["Teapot Crockery", 1, /taken by an ActorParam/],
    ["Teapot Urn", 1, /taken by a row/],
    ["Teapot Gulls --slink", 1, /taken by a user/],
    ["Teapot Ghost --elink", 1, /taken by a user/],
    ["Teapot ../Pot", 2, /use only/],
    ["Teapot 2Pots", 2, /start with a letter/],
    ["Teapot Théière", 2, /use only/],
    ["Teapot Aux", 2, /Windows/],
    [`Teapot ${"A".repeat(64)}`, 2, /at most 63/],
    ["Teapott Pot", 1, /no actor 'Teapott'; did you mean 'Teapot'/],
    ["Teacup Mug --slink", 1, /no SLink user to copy; leave out --slink/],
  ];
  for (const [words, status, message] of refusals) {
    box.fails(`clone ${words} --romfs game -o src`, status, message);
  }
  box.fails("clone Teapot Pot --romfs game -o game", 1, /never written/);
  box.fails("clone Teapot Pot --romfs game -o src.zip", 2, /must be a folder/);
  assert.deepEqual([box.snapshot("src"), box.snapshot("game")], before);

  box.write(`src/${PATCHES[2]}`, "MSBT patch 1\nEdit [Nothing]\n| At all\n");
  const broken = box.snapshot("src");
  box.fails("clone Teapot Pot --romfs game -o src", 1, /PouchContent\.msbt\.patch\.txt:2:/);
  assert.deepEqual(box.snapshot("src"), broken);
});

test("what a partial dump lacks is said once", (t) => {
  const box = new Workshop(t);
  for (const path of ["romfs/Mals", FLAGS, table("Tag"), SOUND_BANKS, EFFECTS]) {
    rmSync(box.path(`game/${path}`), { recursive: true });
  }
  const { warnings } = box.clone("Teapot Kettle --slink");
  assert.equal(warnings.length, 1);
  assert.match(warnings[0].message, /: BarslistPack, Tag, GameDataList, Mals$/);
  box.fails("clone Teapot Pot --elink --romfs game -o src", 1, /no database in ELink2/);
});

test("a real weapon gets every flag that its donor has", needsShared, (t) => {
  const box = new Sandbox(t);
  const flags = "GameData/GameDataList.Product.110.byml.zs";
  box.write(`more/romfs/${flags}`, readShared(`corpus/byml/totk/${flags.split("/")[1]}`));
  const game = ["--romfs", sharedPath("corpus/totk/romfs"), "--romfs", "more"];
  const words = ["clone", "Weapon_Sword_001", "Weapon_Sword_900", "-o", "src", "--json"];
  const { left } = JSON.parse(box.print([...words, ...game]));
  assert.doesNotMatch(left.join("\n"), /flags/);
  const patch = readFileSync(box.path(`src/romfs/${flags}.patch.yml`), "utf8");
  assert.deepEqual(patch.match(/(?<=Weapon_Sword_900 in )\w+/g).sort(), [
    "EquipTime",
    "EquipmentDeathCount",
    "EquipmentPouchTime",
    "IsGet",
    "IsGetAnyway",
    "PictureBookData",
  ]);
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { sarc } from "../site/support/sarc.ts";
import { needsShared, projectRoot, readShared, sharedPath } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const json = (box, command) => JSON.parse(box.print(command));
const LAMP = "Demo/Desk.demo__Lamp.bgyml";
const BASE = "Demo/Base.demo__Lamp.bgyml";
const PACK = "Pack/Actor/Desk.pack";

function pack(box, path, members) {
  const built = Object.entries(members).map(([name, yaml]) => {
    box.write("member.yml", yaml);
    box.convert("-i member.yml -o member.bgyml");
    return [name, box.read("member.bgyml")];
  });
  box.write(path, sarc(Object.fromEntries(built)));
}

function game(t) {
  const box = new Sandbox(t);
  box.write("schema.json", readFileSync(join(projectRoot, "tests/param/lamp.schema.json")));
  pack(box, "game/Pack/ResidentCommon.pack.zs", { [BASE]: "{Range: 0.1, Costs1: {a/b: 1}}" });
  pack(box, `mod/${PACK}`, {
    [LAMP]: "{$parent: Work/Demo/Base.demo__Lamp.gyml, Main: {$type: demo__NeonBulb, Watts: 5}}",
    "Actor/Desk.engine__actor__ActorParam.bgyml": "Components: {SLinkRef: '?S.x.bgyml'}",
    "S.x.bgyml": "UserName: Click",
  });
  return box;
}

test("resolve gives values and origins, from a mod over the game", (t) => {
  const box = game(t);
  const command = `resolve mod/${PACK}//${LAMP} --romfs game --schema schema.json --json`;
  const { values, origins, classes, incomplete } = json(box, command);
  assert.deepEqual(values.Main, { Gas: "Neon", Tint: "White", Watts: 5 });
  assert.deepEqual([values.Range, incomplete], [0.1, false]);
  assert.deepEqual(classes, { "/Main": "demo__NeonBulb" });
  assert.deepEqual(origins["/Main/Watts"], { from: "file", file: `mod/${PACK}//${LAMP}` });
  assert.deepEqual(origins["/Main/Gas"], { from: "default" });
  assert.deepEqual(origins["/Costs1/a~1b"], {
    from: "ancestor",
    file: `game/Pack/ResidentCommon.pack.zs//${BASE}`,
  });
  assert.match(box.print(command).toString(), /"Id": 18446744073709551615,/);

  pack(box, "mod/Pack/ResidentCommon.pack.zs", { "Other.x.bgyml": "{}" });
  assert.equal(json(box, command).incomplete, true, "a mod's archive replaces the game's whole");
});

test("resolve, actor and check work on a readable tree", (t) => {
  const box = game(t);
  box.convert("-i mod -o tree");
  box.convert("-i game -o game-tree");
  const expected = json(box, `resolve mod/${PACK}//${LAMP} --romfs game --json`).values;
  for (const path of [`${PACK}/${LAMP}.yml`, `${PACK}//${LAMP}`]) {
    assert.deepEqual(json(box, `resolve tree/${path} --romfs game-tree --json`).values, expected);
  }
  assert.equal(expected.Range, 0.1);
  assert.equal(json(box, `actor tree/${PACK}/ --json`).slink, "Click");

  box.write(`tree/${PACK}/${LAMP}.yml`, "Sky: Sun\nRange: !s 2\n");
  const complaint = /Desk.demo__Lamp.bgyml.yml:2:8: error: Range takes a float.*write 2.0/;
  box.fails("check tree --schema schema.json", 1, complaint);
  box.fails(`check tree/${PACK}/${LAMP}.yml --schema .`, 1, complaint);
  box.convert("-i tree --base mod -o built");
  box.fails(`check built/${PACK} --schema schema.json`, 1, /byte 0x\w+: error: Range takes/);
});

test("what resolve prints is YAML with the same values", (t) => {
  const box = game(t);
  const options = "--romfs game --schema schema.json";
  box.write("Flat.demo__Lamp.bgyml.yml", box.print(`resolve mod/${PACK}//${LAMP} ${options}`));
  assert.deepEqual(
    json(box, "resolve Flat.demo__Lamp.bgyml.yml --json").values,
    json(box, `resolve mod/${PACK}//${LAMP} ${options} --json`).values,
  );
});

test("a missing parent is a warning, and input that cannot be used an error", (t) => {
  const box = game(t);
  box.fails(`resolve mod/${PACK}//${LAMP}`, 0, /warning: the parent Demo\/Base.*ResidentCommon/);
  box.fails(`resolve mod/${PACK}`, 1, /name a file in it/);
  box.fails(`resolve mod/${PACK}//Demo/Dsek.demo__Lamp.bgyml`, 1, /Demo\/Desk/);
  box.fails("resolve nothing.bgyml", 1, /^nothing.bgyml: error: cannot read/);
  box.fails(`resolve mod/${PACK}//${LAMP} --romfs nowhere`, 1, /^nowhere: .*no such folder/);
  box.fails(`resolve mod/${PACK}//${LAMP} --schema mod`, 1, /no schema here/);
  box.fails("actor game/Pack/ResidentCommon.pack.zs", 1, /not an actor's/);
  box.write("list.yml", "[1]");
  box.fails("resolve list.yml", 1, /not a parameter file/);
});

const romfs = sharedPath("corpus/totk/romfs");

test("real actors have the users that the game's table gives", needsShared, (t) => {
  const box = new Sandbox(t);
  const rows = readShared("corpus/totk/actor-users.tsv").toString().trim().split("\n").slice(1);
  assert.equal(rows.length, 11);
  for (const [actor, elink, slink] of rows.map((row) => row.split("\t"))) {
    const found = json(box, ["actor", `${romfs}/Pack/Actor/${actor}.pack.zs`, "--json"]);
    assert.deepEqual(found, { actor, elink, slink, incomplete: false, problems: [] });
  }
});

// Model-labelled from the YAML of each file and of its ancestors, and from the schema's JSON. An
// origin is the name of a file without its class.
const REAL = {
  "Actor/Weapon_Sword_070_Broken//Actor/Weapon_Sword_070_Broken.engine__actor__ActorParam": [
    ["/Category", "Weapon", "Weapon_Sword_070_Broken"],
    [
      "/Components/XLinkRef",
      "?Component/XLink/DirectWeapon.engine__component__XLinkParam.bgyml",
      "Weapon_Sword_Base",
    ],
  ],
  "Actor/Weapon_Bow_001//Component/AttachmentParam/Weapon_Bow_001.game__component__AttachmentParam":
    [
      ["/AttachParamShield/IsValid", true, "General"],
      ["/AttachParamShield/BoneName", "Bind_W", "Weapon_Bow_Base"],
      ["/AttachParamShield/TransOffset", { X: -0.091, Y: 0.03, Z: 0 }, "Weapon_Bow_001"],
      ["/AdditionalSubType/2", "ShieldBashAnmChange", "Weapon_Bow_Base assumed"],
    ],
  "Bootup.Nin_NX_NVN//WorldMgr/ResClimate/RyutojimaSkyClimate.game__wm__ResClimate": [
    ["/Weather/BlueskyRate", 0, "RyutojimaSkyClimate"],
    ["/Weather/CloudyRate", 0, "ZonaiSkyClimate"],
    ["/DayTemperature/UnderGround", 25, "ZonaiSkyClimate"],
  ],
  "Actor/Enemy_Bokoblin_Gold//Component/GameBalanceClientParam/Bokoblin.game__component__GameBalanceClientParam":
    [
      ["/IsSwiftAttack", true, "HumanoidEnemyBase"],
      ["/CustomAttackAngle/HorseRide_NearWeapon", 120, "Bokoblin"],
    ],
  "Actor/Enemy_Bokoblin_Gold//BSA/ConditionContainer/AngryOrders.game__bsa__ConditionContainer": [
    ["/Conditions/0/Value", "Angry", "AngryOrders"],
    ["/Conditions/0/DefineNameHash", 0x95ac42fc, "AngryOrders"],
  ],
  "Actor/Weapon_Shield_001//Component/DeathParam/ShieldCommon.game__component__DeathParam": [
    ["/DeathEffectXLinkKeys/Burned", "Death_Burned", "Default"],
  ],
  "Actor/Enemy_Drake_Lord//Phive/LookIK/Drake_Head_Center_Default.phive__LookIKResourceVariationUnitParam":
    [
      ["/MoveBoneUnitDictionary/Head/TargetFollowRate", 0.2, "Drake_Head_Center_Default"],
      ["/MoveBoneUnitDictionary/Neck_1/TargetFollowRate", 0.1, "default"],
      ["/SightRotateRootForwardAxis", "X_Plus", "Drake_Head_Base"],
      ["/SightRotateRootUpAxis", "Z_Plus", "Drake_Head_Center_Default"],
    ],
  "Actor/Enemy_Drake_Lord//Game/DrakeGameParam/Enemy_Drake_Lord.game__enemy__DrakeGameParam": [
    ["/CenterHeadParam/ChemicalType", "Fire", "Enemy_Drake_Lord"],
    ["/DistTargetDiscoverFromProj", 15, "Enemy_Drake"],
  ],
  "EnvPalette//WorldMgr/ResEnvPalette/CDungeon_Blessing.game__wm__ResEnvPalette": [
    ["/Cloud1/ColorBase", { A: 1, B: 0, G: 0, R: 0 }, "CDungeon_Blessing"],
    ["/Cloud1/IntensityBase", 0, "CDungeon"],
    ["/Cloud0/BacklightPower", 0.35, "CDungeon"],
  ],
  "Actor/Enemy_Bokoblin_Gold//Phive/ShapeParam/Bokoblin_Dark_Atk_Horn.phive__ShapeParam": [
    ["/AutoCalc/Volume", 0.770737, "Bokoblin_Dark_Atk_Horn"],
    ["/Capsule/0/CenterB", { X: 0, Y: 1, Z: 0 }, "Bokoblin_Dark_Tgt_Horn assumed"],
  ],
  "Actor/Weapon_Lsword_057//Component/WeaponParam/Weapon_Lsword_057.game__component__WeaponParam": [
    ["/BaseAttack", 34, "Weapon_Lsword_057"],
    [
      "/HiddenMaterialGroupList/0/GroupName",
      "G_ScraBuildHide_LargeSword",
      "Weapon_Lsword_Base assumed",
    ],
  ],
};

test("real files have the values and origins that their own YAML shows", needsShared, (t) => {
  const box = new Sandbox(t);
  const schema = sharedPath("corpus/totk/schema");
  for (const [place, expected] of Object.entries(REAL)) {
    const path = `${romfs}/Pack/${place.replace("//", ".pack.zs//")}.bgyml`;
    const { values, origins } = json(box, ["resolve", path, "--schema", schema, "--json"]);
    const found = expected.map(([pointer]) => {
      const { file, assumed } = origins[pointer];
      const value = pointer
        .split("/")
        .slice(1)
        .reduce((within, key) => within[key], values);
      const name = file?.split("/").at(-1).split(".")[0] ?? "default";
      return [pointer, value, assumed ? `${name} assumed` : name];
    });
    assert.deepEqual(found, expected, place);
  }
});

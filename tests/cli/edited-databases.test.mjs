// What an edit may bring into a database, what it is blamed for, and what follows from it.
import assert from "node:assert/strict";
import test from "node:test";
import { patchesOfOneUser, plainUser, similarUsers } from "../bench/shapes.mjs";
import { Sandbox } from "./sandbox.mjs";

const database = (users, volume = "1.0") => `Metadata { ModuleType = ELink }
ParamDefines {
  CustomUserParams { Size = 1.0 }
  SystemAssetParams { RuntimeAssetName = ""  Volume = ${volume} }
  TriggerParams { Volume = 1.0 }
}
Users {\n${users}\n}\n`;
const user = (name, tables, rest = "") => `${name} { ${rest} AssetCallTables { ${tables} } }\n`;
const asset = (heading, name = "ding", params = "") =>
  `${heading} { Execute = Asset { RuntimeAssetName = "${name}" ${params} } }`;
const patch = (steps) => `Patch { Version = 1\n${steps}\n}\n`;

function boxWith(t, users, target = "-g totk") {
  const box = new Sandbox(t);
  box.write("game.txt", database(users));
  box.convert(`-i game.txt -o game.belnk ${target}`);
  return box;
}

const NOT_FINITE = /must be a finite number, not -?(nan|inf)/;

test("an edit cannot bring in a NaN or an infinity", (t) => {
  const bell = (tables, rest) => user("Bell", `${asset("Ring[1]")} ${tables}`, rest);
  const box = boxWith(t, bell(""));
  for (const value of ["nan", "inf", "-INF"]) {
    const words = ["set", "game.belnk", "-o", "out.belnk", "--"];
    box.fails([...words, "Bell/Ring:Volume", value], 1, NOT_FINITE);
  }
  box.fails("set game.txt Bell/@UserParams:Size nan -o out.txt", 1, NOT_FINITE);
  box.fails("set game.belnk @ParamDefines/TriggerParams:Volume inf -o out.belnk", 1, NOT_FINITE);

  const child = asset("Child[3]");
  for (const table of [
    asset("New[2]", "ding", "Volume = nan"),
    asset("New[2]", "ding", "Volume = RANDOM { Max = inf }"),
    asset("New[2]", "ding", "Volume = CURVE { Property = Global::G Points = { (nan, 1) } }"),
    `New[2] { Execute = Random { inf => ${child} } }`,
    `New[2] { Execute = Switch (Global::G) { (<value> > nan) => ${child} } }`,
    `New[2] { Execute = BlendBy (Global::G) { ([Min: 0, Op: None], [Max: inf, Op: None]) => ${child} } }`,
  ]) {
    box.write("mod.txt", patch(`Add Bell { ${table} }`));
    box.fails("apply game.belnk mod.txt -o out.belnk", 1, NOT_FINITE);
    box.write("mod.txt", database(bell(table)));
    box.fails("-i mod.txt --base game.belnk -o out.belnk", 1, NOT_FINITE);
  }
  const trigger = "AlwaysTriggers { 9 { Asset = Ring[1] OverwriteParams = { Volume = nan } } }";
  for (const text of [
    database(bell("", trigger)),
    database(bell(""), "nan"),
    database(bell("") + user("Gong", asset("Hit[5]", "bong", "Volume = nan"))),
  ]) {
    box.write("mod.txt", text);
    box.fails("-i mod.txt --base game.belnk -o out.belnk", 1, NOT_FINITE);
  }
  assert(!box.list().some((name) => name.startsWith("out")));
});

test("a file that already holds a NaN converts, and can be edited and copied from", (t) => {
  const box = boxWith(t, user("Bell", asset("Ring[1]", "ding", "Volume = nan")));
  box.convert("-i game.belnk -o again.txt");
  box.convert("-i again.txt --base game.belnk -o again.belnk");
  assert.deepEqual(box.read("again.belnk"), box.read("game.belnk"));
  box.write("mod.txt", patch("Copy Bell => Gong\nCopy Bell/Ring => Toll"));
  box.convert("apply game.belnk mod.txt -o copied.belnk");
  box.convert("set game.belnk Bell/Ring:RuntimeAssetName dong -o renamed.belnk");
  box.convert("port game.belnk -g totk -o ported.belnk");
  box.fails("set game.belnk Bell/Ring:Volume inf -o out.belnk", 1, NOT_FINITE);
});

const oddSwitch = `Pick[1] { Execute = Switch (Global::Hour) {
  (_) => ${asset("Any[2]", "any")}  (<value> == 3) => ${asset("Late[3]", "late")} } }`;
const oddUsers = user("鐘", oddSwitch) + user("Drum", asset("Hit[7]"));

test("a copy is not blamed for the oddities of its original", (t) => {
  const box = boxWith(t, oddUsers);
  const isClean = (name) => {
    const { status, stdout, stderr } = box.run(`check ${name} --base game.belnk`);
    assert.equal(status, 0);
    assert.doesNotMatch(stdout + stderr, /warning:|hint:/);
  };
  for (const steps of [
    "Copy 鐘 => Gong",
    "Rename 鐘 => Gong",
    "Copy 鐘/Pick => Choose",
    "Copy 鐘/Pick to Drum",
    "Edit 鐘/Pick/Late { @GUID = 0x99 }",
  ]) {
    box.write("mod.txt", patch(steps));
    box.convert("apply game.belnk mod.txt -o mod.belnk");
    isClean("mod.belnk");
    box.convert("merge game.belnk mod.belnk -o merged.belnk");
  }

  box.write("other.txt", database(user("Flute", asset("Blow[1]"))));
  box.convert("-i other.txt -o other.belnk -g totk");
  box.convert("copy game.belnk 鐘 --into other.belnk --as Gong -o user.belnk");
  box.convert("copy game.belnk 鐘/Pick --into other.belnk --to Flute -o table.belnk");
  // Shift-JIS gives the user another hash.
  assert.doesNotMatch(box.run("port game.belnk -g Blitz -o ported.belnk").stderr, /never reached/);
});

test("a copy is blamed for an oddity of its own", (t) => {
  const box = boxWith(t, oddUsers);
  const steps = "Copy 鐘 => Gong\nEdit Gong/Pick/Any { Volume = RANDOM { Min = 2 Max = 1 } }";
  box.write("mod.txt", patch(steps));
  box.fails("apply game.belnk mod.txt -o mod.belnk", 0, /Min above its Max/);
  const { stdout, stderr } = box.run("check mod.belnk --base game.belnk");
  assert.match(stdout + stderr, /Min above its Max/);
  assert.doesNotMatch(stdout + stderr, /never reached/);
});

const switchOn = (name, guid) =>
  `On${name}[${guid}] { Execute = Switch (Global::${name}) { (_) => ${asset(`Any[${guid + 1}]`)} } }`;
const countOf = (box, file, name) => Number(box.print(`get ${file} ${name}:Unknown`));
const countedUsers =
  user("Bell", switchOn("Hour", 1), "Unknown = 1") +
  user("Odd", switchOn("Wind", 5), "Unknown = 7");

test("a user's count of global properties follows its edits", (t) => {
  const box = boxWith(t, countedUsers);
  const counts = (steps, ...names) => {
    box.write("mod.txt", patch(steps));
    box.convert("apply game.belnk mod.txt -o mod.belnk");
    return names.map((name) => countOf(box, "mod.belnk", name));
  };
  const addRain = `Add Bell { ${switchOn("Rain", 10)} }`;
  assert.deepEqual(counts(addRain, "Bell", "Odd"), [2, 7]);
  assert.deepEqual(counts("Edit Odd/OnWind/Any { Volume = 2 }", "Odd"), [7]);
  assert.deepEqual(counts("Remove Odd/OnWind", "Odd"), [0]);
  assert.deepEqual(counts("Copy Bell => Gong\nCopy Odd/OnWind to Gong", "Gong"), [2]);
  for (const typed of [-1, 1, 9]) {
    assert.deepEqual(counts(`${addRain}\nEdit Bell { Unknown = ${typed} }`, "Bell"), [typed]);
  }

  const curve = "Volume = CURVE { Property = Global::C UpdateType = Global Points = { (0, 1) } }";
  const range = "([Min: 0, Op: None], [Max: 1, Op: None])";
  const everyWay = user(
    "New",
    `${switchOn("A", 21)} ${asset("Curved[23]", "ding", curve)}
     Mix[24] { Execute = BlendBy (Global::B) { ${range} => ${asset("Part[25]")} } }
     Cross[26] { Execute = Grid (Global::A, Global::D) {
       Cases { (A::a, D::d) => Cell[27] } Children { ${asset("Cell[27]")} } } }`,
    "Properties { Global::E { if <value> > 0.5 => 28 { Asset = Curved[23] } } }",
  );
  assert.deepEqual(counts(`Add @Users { ${everyWay} }`, "New"), [5]);
  box.convert("apply mod.belnk mod.txt -o twice.belnk");
  assert.deepEqual(box.read("twice.belnk"), box.read("mod.belnk"));

  box.write("mod.txt", patch(addRain));
  box.convert("apply game.txt mod.txt -o out.txt");
  assert.equal(countOf(box, "out.txt", "Bell"), 2);
});

test("a text built over a base gets the count unless it gives another", (t) => {
  const box = boxWith(t, countedUsers);
  const tables = `${switchOn("Hour", 1)} ${switchOn("Rain", 10)}`;
  for (const [name, line, count] of [
    ["Bell", "Unknown = 1", 2],
    ["Bell", "", 2],
    ["Bell", "Unknown = 9", 9],
    ["Bell", "Unknown = -1", -1],
    ["New", "Unknown = -1", 2],
  ]) {
    box.write("mod.txt", `Users { ${user(name, tables, line)} }`);
    box.convert("-i mod.txt --base game.belnk -o mod.belnk");
    assert.equal(countOf(box, "mod.belnk", name), count, `${name} with '${line}'`);
  }
});

test("the count is no change of its own, so mods that move it still merge", (t) => {
  const box = boxWith(t, countedUsers);
  box.write("one.txt", patch(`Add Bell { ${switchOn("Rain", 10)} }`));
  box.write("two.txt", patch(`Add Bell { ${switchOn("Fog", 20)} ${switchOn("Sun", 30)} }`));
  box.convert("apply game.belnk one.txt -o one.belnk");
  box.convert("apply game.belnk two.txt -o two.belnk");
  box.convert("merge game.belnk one.belnk two.belnk -o both.belnk");
  assert.equal(countOf(box, "both.belnk", "Bell"), 4);

  assert.equal(box.print("diff game.belnk one.belnk").toString(), "added    Bell/OnRain\n");
  box.convert("diff game.belnk one.belnk -o made.patch.txt");
  box.convert("apply game.belnk made.patch.txt -o again.belnk");
  assert.deepEqual(box.read("again.belnk"), box.read("one.belnk"));
});

test("a ported user gets the count, and loses it without a warning", (t) => {
  const box = boxWith(t, user("Bell", switchOn("Hour", 1)), "-g botw");
  box.write("new.txt", database(user("Drum", asset("Hit[7]"), "Unknown = 0")));
  box.convert("-i new.txt -o new.belnk -g totk");
  box.convert("port game.belnk --base new.belnk -o ported.belnk");
  box.convert("copy game.belnk Bell --into new.belnk -o copied.belnk");
  assert.equal(countOf(box, "ported.belnk", "Bell"), 1);
  assert.equal(countOf(box, "copied.belnk", "Bell"), 1);
  box.convert("port ported.belnk --base game.belnk -o back.belnk");
  assert.equal(countOf(box, "back.belnk", "Bell"), -1);
});

test("many steps into one user each reach their call table", (t) => {
  const box = new Sandbox(t);
  box.write("game.txt", plainUser(40));
  for (const [title, { text, changes }] of Object.entries(patchesOfOneUser(40))) {
    box.write("mod.txt", text);
    box.convert("apply game.txt mod.txt -o out.txt");
    const found = JSON.parse(box.print("diff game.txt out.txt --json")).changes;
    assert.equal(found.length, changes, title);
  }
});

test("each of many similar users is matched with the one that it was renamed from", (t) => {
  const box = new Sandbox(t);
  box.write("game.txt", similarUsers(100, "Old"));
  box.write("mod.txt", similarUsers(100, "New", 0.25));
  const renames = [
    ...box
      .print("diff game.txt mod.txt")
      .toString()
      .matchAll(/Old(\d+) -> New(\d+)/g),
  ];
  assert.equal(renames.length, 100);
  for (const [, before, after] of renames) assert.equal(before, after);
});

test("plays adds up the chances of an asset that is reached in several ways", (t) => {
  const half = (guid) =>
    `Half[${guid}] { Execute = Random { 1 => ${asset(`A[${guid + 1}]`)} 1 => ${asset(`B[${guid + 2}]`, "dong")} } }`;
  const box = boxWith(
    t,
    user(
      "Bell",
      `Either[1] { Execute = Random { 1 => ${asset("A[2]")} 1 => ${asset("B[3]")} } }
       Both[4] { Execute = Blend { ${half(10)} ${half(20)} } }
       Turns[5] { Execute = Sequence { ${half(30)} ${half(40)} } }
       Cases[6] { Execute = Switch (Global::Hour) { (<value> == 1) => ${half(50)} (_) => ${half(60)} } }`,
    ),
  );
  const { causes } = JSON.parse(box.print("plays game.belnk Bell --json"));
  assert.deepEqual(
    causes.map(({ title, assets }) => [title, assets[0].asset, assets[0].chance]),
    [
      ["Either", "ding", 1],
      ["Both", "ding", 0.75],
      ["Turns", "ding", 0.75],
      ["Cases", "ding", 0.5],
    ],
  );
  assert.match(box.print("plays game.belnk Bell Either").toString(), /In all: "ding", 100%\n$/);
});

// merge GAME MOD..., with the cases in which other mergers lose something.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import test from "node:test";
import {
  BREW,
  CROCKERY,
  FLAGS,
  ITEMS,
  MAP,
  ModBox,
  NAMES,
  SOUNDS,
  TAGS,
  TEACUP,
  TEAPOT,
} from "../support/mods.mjs";

import { replay } from "./transcripts.mjs";

const LISTS = "Game/Lists.bgyml";

/** Builds each source, and merges the builds in both orders, one of them from zips. */
function merge(box, ...mods) {
  for (const mod of mods) box.warns(`build ${mod} --romfs game -o ${mod}.zip`);
  const warnings = box.warns(`merge game ${mods.join(" ")} -o out`);
  box.warns(
    `merge game ${mods
      .map((mod) => `${mod}.zip`)
      .reverse()
      .join(" ")} -o reversed`,
  );
  assert.deepEqual(box.snapshot("out"), box.snapshot("reversed"));
  return warnings;
}

/** Gives the game a file, and each mod its own version of it. Returns the merged one's values. */
function mergeTexts(box, original, ...versions) {
  box.write("lists.yml", original);
  box.convert(`-i lists.yml -g totk -o game/romfs/${LISTS}`);
  const mods = versions.map((text, index) => {
    box.write(`mod${index}/romfs/${LISTS}.yml`, text);
    return `mod${index}`;
  });
  merge(box, ...mods);
  return box.values(`out/romfs/${LISTS}`, "/List/*").join(" ");
}

test("two new weapons merge into one playable mod", (t) => {
  const box = new ModBox(t);
  box.warns("clone Weapon_Poker Weapon_Tongs --elink --romfs game -o tongs/");
  box.warns("clone Weapon_Poker Weapon_Spit --elink --romfs game -o spit/");
  assert.equal(merge(box, "tongs", "spit"), "");
  box.convert("check out --romfs game");
  assert.deepEqual(box.values(`out/romfs/${ITEMS}`, "/Weapon*/__RowId"), [
    "Weapon_Poker",
    "Weapon_Spit",
    "Weapon_Tongs",
  ]);
  assert.deepEqual(box.values(`out/romfs/${TAGS}`, "/ActorTags/Weapon_Spit/*"), ["Hot", "Metal"]);

  box.warns("clone Weapon_Poker Weapon_Spit --elink --romfs game -o tongs/");
  box.convert("build tongs --romfs game -o together");
  for (const file of [ITEMS, TAGS, FLAGS])
    assert.equal(box.textOf(`out/romfs/${file}`), box.textOf(`together/romfs/${file}`));
});

test("each conflict is named by file, value and mod, and nothing is written until it is settled", (t) => {
  const box = new ModBox(t);
  for (const [mod, number] of [
    ["cheap", 1],
    ["dear", 99],
  ]) {
    box.change(mod, ITEMS, "/Teapot/SellingPrice", number);
    box.change(mod, `${TEAPOT}//${BREW}`, "/Cups", number);
    box.change(mod, SOUNDS, "Teapot/Whistle:Volume", number);
    box.change(mod, NAMES, "Teapot_Name", mod);
    box.write(`${mod}/romfs/Model/Lid.bfres.mc`, mod);
  }
  box.change("cheap", ITEMS, "/Teacup/SellingPrice", 0);
  box.refuses("merge game cheap dear -o out", /5 conflicts, so nothing was written/);
  const { stderr } = box.run("merge game cheap dear -o out");
  assert.ok(stderr.includes(`conflict: ${TEAPOT}//${BREW}`), stderr);
  assert.match(
    stderr,
    /conflict: RSDB\/Pouch.*\/Teapot\/SellingPrice.*\n {2}cheap: .* = 1 \(was 12\)\n {2}dear: .* = 99 \(was 12\)/,
  );
  const report = JSON.parse(box.run("merge game cheap dear -o out --json").stdout);
  assert.deepEqual(
    [report.written, report.mods, report.conflicts.length],
    [false, ["cheap", "dear"], 5],
  );

  for (const [prefer, mod, number] of [
    ["first", "cheap", "1"],
    ["last", "dear", "99"],
  ]) {
    box.warns(`merge game cheap dear --prefer ${prefer} -o out`);
    assert.deepEqual(box.values(`out/romfs/${ITEMS}`, "/Tea*/SellingPrice"), ["0", number]);
    assert.equal(box.get(`out/romfs/${TEAPOT}//${BREW}`, "/Cups"), number);
    assert.equal(box.get(`out/romfs/${NAMES}`, "Teapot_Name"), mod);
    assert.equal(box.read("out/romfs/Model/Lid.bfres.mc").toString(), mod);
  }
});

test("equal items in one list are all kept", (t) => {
  const merged = mergeTexts(
    new ModBox(t),
    "List: [a, b, a, c, a]",
    "List: [a, a, b, a, c, a]",
    "List: [a, b, a, c]",
  );
  assert.equal(merged, "a a b a c");
});

test("a list whose positions have meaning keeps them", (t) => {
  const list = (values) => `List: [${values.replaceAll(" ", ", ")}]`;
  const merged = mergeTexts(
    new ModBox(t),
    list("0 0 0 0 0 0"),
    list("0 7 0 0 0 0"),
    list("0 0 0 0 7 0"),
  );
  assert.equal(merged, "0 7 0 0 7 0");
});

test("a change of order alone is kept", (t) => {
  assert.equal(
    mergeTexts(new ModBox(t), "List: [d, b, c, a]", "List: [b, d, c, a]", "List: [d, b, c, a, e]"),
    "b d c a e",
  );
});

test("two mods with the same change make it once", (t) => {
  assert.equal(
    mergeTexts(
      new ModBox(t),
      "{List: [b, a], N: 1}",
      "{List: [b, a, c], N: 1}",
      "{List: [b, a, c], N: 2}",
    ),
    "b a c",
  );
});

test("what one mod removes does not come back with another's copy of the file", (t) => {
  const box = new ModBox(t);
  box.steps("clear", MAP, "{remove: /Actors/Hash=1004}");
  box.steps("move", MAP, "{set: /Actors/Hash=1002/Translate, to: [1, 2, 3]}");
  merge(box, "clear", "move");
  assert.deepEqual(box.values(`out/romfs/${MAP}`, "/Actors/*/Gyaml"), [
    "Lighthouse",
    "HarbourCat",
    "Teapot",
    "Teacup",
    "Weapon_Poker",
  ]);
  box.steps("move", MAP, "{set: /Actors/Hash=1004/Translate, to: [1, 2, 3]}");
  box.refuses(
    "merge game clear move -o out",
    /conflict: Banc.*\n {2}clear: removed.*\n {2}move: changed/,
  );
});

test("a member that one mod removes stays removed", (t) => {
  const box = new ModBox(t);
  const member = "Component/XLink/Teapot.engine__component__XLinkParam.bgyml";
  box.members("clear", TEAPOT, `Remove ${member}`);
  box.steps(
    "clear",
    `${TEAPOT}//Actor/Teapot.engine__actor__ActorParam.bgyml`,
    "{remove: /Components/XLinkRef}",
  );
  box.change("cups", `${TEAPOT}//${BREW}`, "/Cups", 3);
  merge(box, "clear", "cups");
  box.fails(`info out/romfs/${TEAPOT}//${member}`, 1, /has no/);
  assert.equal(box.get(`out/romfs/${TEAPOT}//${BREW}`, "/Cups"), "3");
});

test("two mods that add the same new file, or the same new pack, lose nothing of each other's", (t) => {
  const box = new ModBox(t);
  const pack = "Pack/Actor/Kettle.pack.zs";
  for (const mod of ["one", "two"]) {
    box.warns(`clone Teapot Kettle --romfs game -o ${mod}/`);
    box.write(`${mod}/romfs/${pack}/Extra/${mod}.bgyml.yml`, "A: 1");
    box.write(`${mod}/romfs/Game/New.bgyml.yml`, `{Both: 1, ${mod}: 2}`);
  }
  merge(box, "one", "two");
  assert.deepEqual(box.values("out/romfs/Game/New.bgyml", "/*"), ["1", "2", "2"]);
  for (const mod of ["one", "two"])
    assert.equal(box.get(`out/romfs/${pack}//Extra/${mod}.bgyml`, "/A"), "1");
  assert.deepEqual(box.values(`out/romfs/${ITEMS}`, "/Kettle*/__RowId"), ["Kettle"]);

  box.write("two/romfs/Game/New.bgyml.yml", "Both: 3");
  box.refuses("merge game one two -o out", /conflict: Game\/New.bgyml.*Both/);
});

test("a game file placed in another pack gets the edits that a mod makes to it", (t) => {
  const box = new ModBox(t);
  box.members("place", TEACUP, `Take ${TEAPOT} -> ${BREW}`);
  box.steps("edit", `${TEAPOT}//${BREW}`, "{set: /Cups, to: 11}");
  merge(box, "place", "edit");
  for (const pack of [TEAPOT, TEACUP])
    assert.equal(box.get(`out/romfs/${pack}//${BREW}`, "/Cups"), "11");
});

test("edits to one member in different packs are merged, or conflict", (t) => {
  const box = new ModBox(t);
  box.steps("pot", `${TEAPOT}//${CROCKERY}`, "{set: /Cups, to: 2}");
  box.steps("cup", `${TEACUP}//${CROCKERY}`, "{set: /Whistles, to: true}");
  assert.equal(merge(box, "pot", "cup"), "");
  for (const pack of [TEAPOT, TEACUP]) {
    assert.deepEqual(
      ["/Cups", "/Whistles"].map((path) => box.get(`out/romfs/${pack}//${CROCKERY}`, path)),
      ["2", "true"],
    );
  }
  box.steps("cup", `${TEACUP}//${CROCKERY}`, "{set: /Cups, to: 3}");
  box.refuses("merge game pot cup -o out", /conflict: Component\/Brew\/Crockery.*Cups/);
});

test("an option keeps what its main mod added, and overrules what it changed", (t) => {
  const box = new ModBox(t);
  const option = "mod/options/Prices/Dear";
  box.steps(
    "main",
    ITEMS,
    "{set: /Teapot/SellingPrice, to: 13}",
    "{set: /Teacup/BuyingPrice, to: 5}",
  );
  box.convert("build main --romfs game -o mod");
  box.change(option, ITEMS, "/Teapot/SellingPrice", 99);
  const prices = (root) =>
    ["/Teapot/SellingPrice", "/Teacup/BuyingPrice"].map((path) =>
      box.get(`${root}/romfs/${ITEMS}`, path),
    );

  box.convert("build mod --romfs game -o all");
  assert.deepEqual(
    [prices("all"), prices("all/options/Prices/Dear")],
    [
      ["13", "5"],
      ["99", "5"],
    ],
  );
  box.convert("build mod --romfs game --option dear -o chosen");
  assert.deepEqual(prices("chosen"), ["99", "5"]);
  assert.ok(!box.has("chosen/options"));

  box.change("other", SOUNDS, "Teapot/Whistle:Volume", 0.5);
  assert.match(
    box.warns("merge game mod other -o both"),
    /none of its options is taken.*Prices\/Dear/,
  );
  box.fails(
    "merge game mod other --option Cheap -o both",
    2,
    /no option 'Cheap'; there are Prices\/Dear/,
  );
});

test("a damaged file in one mod is named, and stops the merge", (t) => {
  const box = new ModBox(t);
  box.change("good", ITEMS, "/Teapot/SellingPrice", 1);
  box.write(`bad/romfs/${ITEMS}`, box.read(`good/romfs/${ITEMS}`).subarray(0, 60));
  box.refuses(
    "merge game good bad --prefer last -o out",
    /bad\/romfs\/RSDB\/PouchActorInfo.*error/,
  );
});

test("copies of a member that differ only in the signs of a vector are told apart", (t) => {
  const box = new ModBox(t);
  box.steps("pot", `${TEAPOT}//${CROCKERY}`, "{set: /Path, to: [1.0, 2.0, 3.0, 4.0, 5.0]}");
  for (const signs of ["1.0, -2.0, -3.0, -4.0", "-1.0, -2.0, -3.0, 4.0"]) {
    box.steps("cup", `${TEACUP}//${CROCKERY}`, `{set: /Path, to: [${signs}, 5.0]}`);
    box.refuses("merge game pot cup -o out", /conflict: Component\/Brew\/Crockery.*Path/);
  }
});

test("git merges tables, packs and messages through the same driver", (t) => {
  const box = new ModBox(t);
  const edits = (brew, item, name) => [
    [`${TEAPOT}//${BREW}`, ...brew],
    [ITEMS, ...item],
    [NAMES, ...name],
  ];
  const ours = edits(["/Cups", "3"], ["/Teapot/SellingPrice", "5"], ["Teapot_Name", "Pot"]);
  const theirs = edits(
    ["/Whistles", "false"],
    ["/Teacup/SellingPrice", "6"],
    ["Teacup_Name", "Cup"],
  );
  const git = (...commands) =>
    replay(box, `$ cd mod && ${commands.map((one) => `git ${one}`).join(" && ")}`);
  for (const [file] of ours) box.take("mod", file);
  box.write("mod/.gitattributes", "*.zs merge=xlink\n");
  git(
    "init -qb main",
    'config merge.xlink.driver "xlink merge %O %A %B -o %A"',
    "add .",
    "commit -qm Start",
    "switch -qc theirs",
  );
  for (const edit of theirs) box.change("mod", ...edit);
  git("commit -qam Theirs", "switch -q main");
  for (const edit of ours) box.change("mod", ...edit);
  git("commit -qam Ours", "merge -q --no-edit theirs");
  for (const [file, path, value] of [...ours, ...theirs])
    assert.equal(box.get(`mod/romfs/${file}`, path), value);
});

// Each of these places can be set without touching another.
const PLACES = [
  ...["Teapot", "Teacup", "Armor_Oilskin"].map((row) => [ITEMS, `/${row}/SellingPrice`]),
  ...["Teapot", "Teacup"].flatMap((item) => [
    [NAMES, `${item}_Name`],
    [NAMES, `${item}_Caption`],
  ]),
  [`${TEAPOT}//${BREW}`, "/Cups"],
  [`${TEAPOT}//${BREW}`, "/Leaves/0/Minutes"],
  [`${TEAPOT}//${BREW}`, "/Leaves/1/Minutes"],
  [SOUNDS, "Teapot/Whistle:Volume"],
  [SOUNDS, "Teapot/Whistle:Pitch"],
  ...[1001, 1004, 1005].map((hash) => [MAP, `/Actors/Hash=${hash}/Scale`]),
];

for (const seed of [1, 2, 3]) {
  test(`disjoint edits of three mods all come through their sources and a merge (seed ${seed})`, (t) => {
    const box = new ModBox(t);
    const roll = (index, sides) =>
      createHash("sha1").update(`${seed} ${index}`).digest()[0] % sides;
    const mods = ["a", "b", "c"];
    const edits = PLACES.map((place, i) => [
      mods[i < 3 ? i : roll(i, 4)],
      ...place,
      100 + roll(-i, 100),
    ]).filter(([mod]) => mod);
    for (const [mod, ...edit] of edits) {
      box.change(mod, ...edit);
      box.change("all", ...edit);
    }
    box.convert("diff game b -o source");
    merge(box, "a", "source", "c");
    box.convert("diff all out --romfs game");
    assert.equal(JSON.parse(box.print("diff game out --json")).changes.length, edits.length);
  });
}

test("a merge is stopped by an actor that it breaks, and not by one that came broken", (t) => {
  const box = new ModBox(t);
  box.copy(`game/romfs/${TEACUP}`, "published/romfs/Pack/Actor/Unused.pack.zs");
  box.steps("prices", ITEMS, "{set: /Teapot/SellingPrice, to: 1}");
  box.refuses(
    "build published --romfs game -o out",
    /error: this pack has no Actor\/Unused.*--force/s,
  );
  assert.match(
    box.warns("build published --romfs game --force -o out"),
    /warning: this pack has no/,
  );
  assert.match(box.warns("merge game published prices -o out"), /warning: this pack has no/);

  const parent = "Component/Brew/Teapot.example__component__BrewParam";
  box.write(
    `child/romfs/${TEAPOT}/Component/Brew/Urn.example__component__BrewParam.bgyml.yml`,
    `$parent: Work/${parent}.gyml`,
  );
  box.members("clear", TEAPOT, `Remove ${parent}.bgyml`);
  box.steps(
    "clear",
    `${TEAPOT}//Actor/Teapot.engine__actor__ActorParam.bgyml`,
    "{remove: /Components/BrewRef}",
  );
  for (const mod of ["child", "clear"]) box.convert(`check ${mod} --romfs game`);
  box.refuses("merge game child clear -o both", /Urn.*error: \/\$parent names/);
});

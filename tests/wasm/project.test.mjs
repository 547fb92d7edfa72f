import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join, relative } from "node:path";
import test from "node:test";
import { nodeFiles } from "../../wasm/node/index.ts";
import { LinkwrightError, memoryFiles, must, openProject } from "../../wasm/src/index.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { failed } from "./results.mjs";

const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
const TEAPOT = "Pack/Actor/Teapot.pack.zs";
const BREW = `${TEAPOT}//Component/Brew/Teapot.example__component__BrewParam.bgyml`;
const USER = `${TEAPOT}//Component/SLink/Teapot.engine__component__SLinkParam.bgyml`;
const VOLUME = "Teapot/Whistle:Volume";

const valueAt = (file, path) => must(file.get(path))[0].value;
const everything = (box) => fs.readdirSync(box.folder, { recursive: true }).sort();

function inMemory(box) {
  const files = memoryFiles();
  for (const entry of fs.readdirSync(box.folder, { recursive: true, withFileTypes: true })) {
    const path = relative(box.folder, join(entry.parentPath, entry.name));
    if (entry.isFile()) files.set(path, box.read(path));
  }
  return files;
}

async function setUp(t, filesOf, options = {}) {
  const box = new Sandbox(t);
  addGame(box);
  const files = filesOf(box);
  const project = must(await openProject({ files, game: "game", mod: "mod", ...options }));
  return { box, files, project, load: (path) => must(project.load(path)) };
}

const onDisk = (box) => nodeFiles(box.folder);

for (const [where, filesOf] of Object.entries({ "in memory": inMemory, "on disk": onDisk })) {
  test(`${where}: files of the game are saved into the mod, and then come from there`, async (t) => {
    const { files, project, load } = await setUp(t, filesOf);
    const [sounds, brew, user] = [SOUNDS, BREW, USER].map(load);
    must(
      project.edit([
        { file: sounds, path: VOLUME, value: 0.25 },
        { file: brew, path: "/Cups", value: 8 },
        { file: user, path: "/UserName", value: "HarbourCat" },
      ]),
    );
    assert.deepEqual(must(project.list()), []);
    must(project.save([sounds, brew, user]));
    assert.deepEqual(must(project.list()), [TEAPOT, SOUNDS]);
    assert.equal(must(project.locate(SOUNDS)), `mod/romfs/${SOUNDS}`);
    assert.deepEqual(
      [
        valueAt(load(SOUNDS), VOLUME),
        valueAt(load(BREW), "/Cups"),
        valueAt(load(USER), "/UserName"),
      ],
      ["0.25", "8", "HarbourCat"],
    );
    assert.match(must(brew.text()), /^Cups: 8$/m);
    assert.equal(must(brew.set("/Leaves/*/Minutes", 4)), 2);
    assert.match(must(brew.text()), /Minutes: 4\.0/);
    assert.equal(must(load(TEAPOT).find("Harbour Grey")).length, 1);
    assert.equal(must(project.compare()).changes.length, 3);
    assert.ok(must(project.build("out.zip")).written);
    assert.equal(files.kindOf("out.zip"), "file");
    assert.equal(valueAt(must(project.open(`out.zip/romfs/${BREW}`)), "/Cups"), "8");
  });

  test(`${where}: an edit or a save that fails in part does nothing`, async (t) => {
    const { files, project, load } = await setUp(t, filesOf);
    const [sounds, brew] = [SOUNDS, BREW].map(load);
    const steps = [
      { file: brew, path: "/Cups", value: 8 },
      { file: sounds, path: VOLUME, value: "loud" },
    ];
    failed(project.edit(steps), "invalid");
    assert.equal(valueAt(brew, "/Cups"), "6");
    for (const [path, message] of [
      [`game/romfs/${SOUNDS}`, /never written/],
      ["a.txt/sounds.bslnk", /a\.txt/],
      [brew.output, /two files/],
    ]) {
      assert.match(
        failed(project.save([brew, { file: sounds, path }]), "invalid").message,
        message,
      );
      assert.equal(files.kindOf("mod"), null);
    }
    assert.throws(() => must(project.load("Pack/None.pack.zs")), LinkwrightError);
    assert.throws(() => must(project.open("none.byml")), /^LinkwrightError: none\.byml: error: /);
  });
}

test("a file goes where the mod has its others", async (t) => {
  for (const [mod, existing, root] of [
    ["mod", "mod/notes.txt", "mod/romfs"],
    ["mod", "mod/RSDB/a.txt", "mod"],
    ["mod", "mod/0100F2C0115B6000/romfs/RSDB/a.txt", "mod/0100F2C0115B6000/romfs"],
    ["mod/romfs", "mod/romfs/notes.txt", "mod/romfs"],
    ["mod/romfs", "notes.txt", "mod/romfs"],
  ]) {
    const { files, load } = await setUp(t, inMemory, { mod });
    files.set(existing, "text");
    assert.equal(load(SOUNDS).output, `${root}/${SOUNDS}`, `${mod}, with ${existing}`);
  }
});

test("opening a game and a file of it reads little else", async (t) => {
  const read = new Set();
  const watched = (box) => {
    const files = onDisk(box);
    for (let i = 0; i < 200; i++) box.write(`game/romfs/Model/${i}.bfres`, "model");
    const note = (path, ...rest) => read.add(path) && files.read(path, ...rest);
    return { ...files, read: note };
  };
  const { load } = await setUp(t, watched);
  assert.equal(valueAt(load(BREW), "/Cups"), "6");
  assert.ok(read.size < 10, [...read].join("\n"));
});

test("what the files throw is a failure, and the project goes on", async (t) => {
  const { files, project } = await setUp(t, onDisk);
  const { read } = files;
  files.read = () => assert.fail("the cable is out");
  assert.match(failed(project.load(BREW), "invalid").message, /the cable is out/);
  files.read = read;
  must(project.load(BREW));
});

test("on Windows, a path may have backslashes", async (t) => {
  const windows = (box) => Object.assign(inMemory(box), { takesBackslashes: true });
  const { load } = await setUp(t, windows, { game: "game\\romfs", mod: "mods\\mine" });
  assert.equal(load(SOUNDS.replace("/", "\\")).output, `mods/mine/romfs/${SOUNDS}`);
});

test("a commit to disk is whole or absent, goes through links, and leaves nothing about", (t) => {
  const box = new Sandbox(t);
  const commit = (changes) => onDisk(box).commit(new Map(Object.entries(changes)));
  const bytes = Buffer.from("new");
  box.write("old/gone.txt", "old");
  box.write("locked.txt", "old");
  fs.chmodSync(box.path("locked.txt"), 0o444);
  fs.symlinkSync("a.txt", box.path("link.txt"));
  const [before, text] = [everything(box), box.read("a.txt")];
  const changes = { "link.txt": bytes, "old/gone.txt": null, "new/folder/b.txt": bytes };
  // The last of these fails only when the others are in their places.
  for (const more of [{ "locked.txt": bytes }, { old: bytes }, { x: bytes, "x/y": bytes }]) {
    assert.throws(() => commit({ ...changes, ...more }), /cannot write/);
    assert.deepEqual([everything(box), box.read("a.txt")], [before, text]);
  }
  commit(changes);
  const after = [
    "a.txt",
    "edited.txt",
    "link.txt",
    "locked.txt",
    "new",
    "new/folder",
    "new/folder/b.txt",
  ];
  assert.deepEqual([everything(box), box.read("a.txt")], [after, bytes]);
});

test("a project finds a text and references, and renames in its mod", async (t) => {
  const { project, load } = await setUp(t, onDisk);
  const brew = load(BREW);
  must(brew.set("/Cups", 8));
  must(brew.save());
  const places = (result) => must(result).hits.map(({ file, path }) => `${file} ${path}`);
  assert.deepEqual(places(project.find("harbour grey")), [
    `mod/romfs/${BREW} /Leaves/Name=Harbour Grey/Name`,
  ]);
  assert.ok(places(project.references("Teapot", "game")).includes(`game/romfs/${USER} /UserName`));
  must(project.rename("slink:Teapot", "Urn"));
  assert.equal(valueAt(load(USER), "/UserName"), "Urn");
  failed(project.rename("Nobody", "Urn"), "invalid");
});

test("the fixes that a check offers are applied to the mod", async (t) => {
  const { project, load } = await setUp(t, inMemory);
  const weapon = load(
    "Pack/Actor/Weapon_Poker.pack.zs//Component/WeaponParam/Weapon_Poker.game__component__WeaponParam.bgyml",
  );
  must(weapon.set("/BaseAttack", 50));
  must(weapon.save());
  const found = must(project.check()).filter(({ rule }) => rule === "row-at-odds");
  assert.equal(must(project.fix(found)), 1);
  const table = load("RSDB/PouchActorInfo.Product.100.rstbl.byml.zs");
  assert.equal(valueAt(table, "/Weapon_Poker/EquipmentPerformance"), "50");
  assert.deepEqual(must(project.check()), []);
});

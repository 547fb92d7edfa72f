// Searching a game or a mod, and renaming in a mod.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, statSync } from "node:fs";
import test from "node:test";
import { addGame } from "../support/game.mjs";
import { needsShared, sharedPath } from "../support/shared.mjs";
import { Sandbox, xlinkPath } from "./sandbox.mjs";

const TEAPOT = "Pack/Actor/Teapot.pack.zs";
const ACTOR = "Actor/Teapot.engine__actor__ActorParam.bgyml";
const brew = (name) => `Component/Brew/${name}.example__component__BrewParam.bgyml`;
const source = (member) => `Work/${member.replace(".bgyml", ".gyml")}`;

function withGame(t) {
  const box = new Sandbox(t);
  addGame(box);
  return box;
}

const find = (box, ...words) => JSON.parse(box.print(["find", ...words, "--json"]));
const places = (hits) => hits.map(({ file, path }) => `${file} ${path}`.trim());
const get = (box, file, path) => box.print(["get", file, path]).toString().trimEnd();

function contents(box, folder) {
  const names = readdirSync(box.path(folder), { recursive: true }).sort();
  const files = names.filter((name) => statSync(box.path(`${folder}/${name}`)).isFile());
  return Object.fromEntries(files.map((name) => [name, box.read(`${folder}/${name}`)]));
}

test("get takes every hit as it is printed", (t) => {
  const box = withGame(t);
  box.write("game/My Mod/romfs/A.byml.yml", "Two words: [whistle, two whistles]\n");
  box.write("game/B.byml.patch.yml", "BymlPatch: 1\nSteps:\n- {set: /Whistles, to: true}\n");
  box.write("game/C.ainb", "AIB \x07\x04\0\0Idle\0PlayWhistle\0");
  const lines = box.print("find game WHISTLE").toString().trimEnd().split("\n");
  assert.equal(lines.length, 11);
  for (const line of lines) {
    const [file, path] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const value = get(box, file, path).replaceAll("\n", " ");
    if (line.includes(" = ")) assert.ok(line.endsWith(` = ${value}`), line);
  }
});

test("a folder, its zip and its texts give the same values", (t) => {
  const box = withGame(t);
  box.convert("-i game/romfs -o tree");
  box.write(`mod/romfs/${TEAPOT}/${brew("Urn")}.yml`, "Blends: [Smoky Oolong]\n");
  box.print("build mod --romfs game -o mod.zip");
  const values = (hits) => hits.map(({ path, value }) => `${path} ${value}`).sort();
  assert.deepEqual(values(find(box, "tree", "harbour g")), values(find(box, "game", "harbour g")));
  assert.deepEqual(places(find(box, "mod.zip", "oolong")), [
    `mod.zip/romfs/${TEAPOT}//${brew("Urn")} /Blends/0`,
  ]);
  assert.deepEqual(places(find(box, `game/romfs/${TEAPOT}`, "harbour g")), [
    `game/romfs/${TEAPOT}//${brew("Teapot")} /Leaves/Name=Harbour Grey/Name`,
  ]);
});

test("passing over files by their bytes loses no hit", (t) => {
  const box = withGame(t);
  const messages = "game/romfs/Mals/USen.Product.100.sarc.zs//ActorMsg/PouchContent.msbt";
  const french = messages.replace("USen", "EUfr");
  box.write("old.yml", "Name: 風鈴の音\n");
  box.write("game/escaped.byml.yml", 'Name: "\\u98a8\\u9234"\n');
  box.write("game/wide.byml.yml", Buffer.from("\ufeffName: Gong\r\n", "utf16le"));
  box.convert("-i game/romfs/SLink2/slink2.Product.100.bslnk.zs -o sounds.txt");
  box.run("port sounds.txt -g botw -p wiiu -o game/old.bslnk");
  box.convert("-i old.yml -o game/new.byml");
  const bytes = box.read("game/new.byml");
  bytes.write("\x95\x97\x97\xe9\x82\xcc\x89\xb9\0\0\0\0", bytes.indexOf("風"), "latin1");
  box.write("game/shift-jis.byml", bytes);
  for (const [file, texts] of [
    [messages, ["WHEN DANGER IS", "near. it", "color", "{color 0}d", "_caption", "default"]],
    [french, ["é"]],
    ["game/romfs/RSDB/Tag.Product.100.rstbl.byml.zs", ["fragile", "actortags"]],
    ["game/old.bslnk", ["風鈴", "whistle"]],
    ["game/shift-jis.byml", ["鈴の"]],
    ["game/escaped.byml.yml", ["風鈴"]],
    ["game/wide.byml.yml", ["gong"]],
  ]) {
    for (const text of texts) {
      const alone = find(box, file, text).map(({ path }) => path);
      const among = find(box, "game", text).filter((hit) => hit.file === file);
      assert.notEqual(alone.length, 0, `${text} in ${file}`);
      assert.deepEqual(
        among.map(({ path }) => path),
        alone,
        `${text} in ${file}`,
      );
    }
  }
});

test("a text is found wherever it lies in a file", (t) => {
  const box = new Sandbox(t);
  const files = Array.from({ length: 140 }, (_, at) => `many/${String(at).padStart(3, "0")}.bin`);
  for (const [at, file] of files.entries()) {
    box.write(file, `${"\0".repeat(at + 1)}NeEdLe${"\0".repeat(at % 3 === 0 ? 0 : 140 - at)}`);
  }
  assert.deepEqual(
    places(find(box, "many", "needle")),
    files.map((file, at) => `${file} byte:0x${(at + 1).toString(16)}`),
  );
  assert.equal(box.print("find many absent --json").toString(), "[]\n");
});

test("a damaged file gets a warning, and the search goes on", (t) => {
  const box = withGame(t);
  const whole = box.print("find game whistle").toString();
  box.write("game/romfs/Pack/Actor/A.pack.zs", box.read(`game/romfs/${TEAPOT}`).subarray(0, 99));
  box.write("game/romfs/A.byml", "nothing of the kind");
  const { status, stdout, stderr } = box.run("find game whistle");
  assert.deepEqual([status, stdout.toString()], [0, whole]);
  assert.match(
    stderr,
    /^\S+A\.byml: warning: not searched.*\n\S+A\.pack\.zs: .*warning: not s.*\n$/,
  );
});

test("a closed pipe ends the search quietly", async (t) => {
  const box = new Sandbox(t);
  for (let i = 0; i < 50; i++) box.write(`notes/${i}.txt`, "a line of some length\n".repeat(2000));
  for (const prefix of ["", "trap '' PIPE;"]) {
    const child = spawn("bash", ["-c", `${prefix} "$0" find notes line | head -1`, xlinkPath], {
      cwd: box.folder,
    });
    let printed = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (more) => (printed += more));
    await once(child, "close");
    assert.equal(printed, "notes/0.txt line:1 = a line of some length\n");
  }
});

test("references to a file are found in both spellings, however it is named", (t) => {
  const box = withGame(t);
  const member = brew("Crockery");
  const hits = find(box, "game", member, "--references");
  assert.deepEqual(
    hits.map(({ role, value }) => [role, value]),
    [
      ["use", `?${member}`],
      ["parent", source(member)],
      ["use", `?${member}`],
    ],
  );
  for (const name of [
    source(member),
    member.split("/").at(-1),
    `game/romfs/${TEAPOT}//${member}`,
  ]) {
    assert.deepEqual(find(box, "game", name, "--references"), hits);
  }
});

test("references tell an actor from a user, an asset and a bank of its name", (t) => {
  const box = withGame(t);
  const kinds = (name) =>
    find(box, "game", name, "--references")
      .filter(({ kind }) => kind)
      .map(({ file, kind, role }) => `${file.split("/").at(-1).split(".")[0]}: ${kind} ${role}`);
  assert.deepEqual(kinds("Bonfire"), [
    "elink2: ELink user definition",
    "EffectFileInfo: ELink user entry",
    "EffectFileInfo: effect bank use",
    "EffectFileInfo: effect bank entry",
    "Embers: ELink user use",
    "ActorInfo: ELink user use",
  ]);
  assert.deepEqual(kinds("Teapot_Whistle"), ["slink2: sound use"]);
  assert.deepEqual(kinds("Sound/Resource/Cat.bars.zs"), ["BarslistPack: sound bank use"]);
  assert.ok(kinds(TEAPOT).every((line) => line.includes(": actor ")));
  assert.ok(kinds(TEAPOT).includes("Tag: actor entry"));
  assert.deepEqual(kinds("Teap"), []);
});

test("the real game's references to a user are those of its table", needsShared, (t) => {
  const hits = find(new Sandbox(t), sharedPath("corpus/totk/romfs"), "Torch", "--references");
  const users = hits.filter(({ kind }) => kind === "ELink user");
  assert.ok(users.some(({ path }) => path === "/Weapon_Sword_043_SetFire/ELinkUserName"));
  assert.ok(users.some(({ file }) => file.includes("Weapon_Sword_043_SetFire.pack.zs//")));
});

/** The same edit of the teapot, in each form that a mod may have. */
const forms = {
  binary(box) {
    cpSync(box.path(`game/romfs/${TEAPOT}`), box.path(`mod/romfs/${TEAPOT}`));
    const member = `mod/romfs/${TEAPOT}//${brew("Teapot")}`;
    box.convert(`set ${member} Cups 8 -o ${member}`);
  },
  texts(box) {
    for (const member of [ACTOR, brew("Teapot")]) {
      const text = box.textOf(`game/romfs/${TEAPOT}//${member}`).replace("Cups: 6", "Cups: 8");
      const typed = `# Mine\n${text.replace(/BrewRef.*/, "$& # stronger")}`;
      box.write(`mod/romfs/${TEAPOT}/${member}.yml`, typed.replaceAll("\n", "\r\n"));
    }
  },
  "a member's patch"(box) {
    box.write(
      `mod/romfs/${TEAPOT}/${brew("Teapot")}.patch.yml`,
      "# Mine\nBymlPatch: 1\nSteps:\n- {set: /Cups, to: 8}\n",
    );
  },
  "the pack's patch"(box) {
    box.write(
      `mod/romfs/${TEAPOT}.patch.txt`,
      `ArchivePatch 1\n# Mine\nPatch ${brew("Teapot")}\n| BymlPatch: 1\n| Steps:\n| - {set: /Cups, to: 8} # stronger\n`,
    );
  },
};

const comments = (box) =>
  Object.values(contents(box, "mod"))
    .join("")
    .match(/# (Mine|stronger)/g);

for (const [form, make] of Object.entries(forms)) {
  test(`rename mends a member given as ${form}`, (t) => {
    const box = withGame(t);
    make(box);
    const [game, before] = [contents(box, "game"), comments(box)];
    const { stderr } = box.run(`rename mod ${brew("Teapot")} Samovar --romfs game`);
    assert.match(stderr, form === "binary" ? /size table lacks/ : /^$/);
    box.print("build mod --romfs game -o out");
    const pack = `out/romfs/${TEAPOT}`;
    assert.equal(get(box, `${pack}//${ACTOR}`, "/Components/BrewRef"), `'?${brew("Samovar")}'`);
    assert.equal(get(box, `${pack}//${brew("Samovar")}`, "/Cups"), "8");
    assert.ok(!box.info(pack).members.includes(brew("Teapot")));
    assert.deepEqual(comments(box)?.sort(), before?.sort());
    assert.deepEqual(contents(box, "game"), game);
    assert.equal(form === "binary", `romfs/${TEAPOT}` in contents(box, "mod"));
    if (form === "texts") {
      assert.doesNotMatch(box.read(`mod/romfs/${TEAPOT}/${ACTOR}.yml`).toString(), /[^\r]\n/);
    }
  });
}

test("a new pack's patch goes on starting from the game's pack", (t) => {
  const box = withGame(t);
  const patch = "mod/romfs/Pack/Actor/Urn.pack.zs.patch.txt";
  const start = `ArchivePatch 1\nFrom ${TEAPOT}\n`;
  box.write(patch, `${start}Rename ${ACTOR} -> ${ACTOR.replace("Teapot", "Urn")}\n`);
  box.print(`rename mod ${brew("Teapot")} Urn --romfs game`);
  assert.ok(box.read(patch).toString().startsWith(start));
  assert.deepEqual(Object.keys(contents(box, "mod")), [patch.slice("mod/".length)]);
  assert.match(box.print(`find mod ${brew("Urn")} --references`).toString(), /\?Component/);
});

test("rename keeps the copies of a mended member the same", (t) => {
  const box = withGame(t);
  forms.binary(box);
  assert.match(box.run(`rename mod ${brew("Crockery")} China --romfs game`).stderr, /xlink build/);
  box.print("build mod --romfs game -o out");
  assert.deepEqual(find(box, "out", brew("Crockery"), "--references"), []);
  assert.deepEqual(
    find(box, "out", brew("China"), "--references")
      .map(({ value }) => value)
      .sort(),
    [`?${brew("China")}`, `?${brew("China")}`, source(brew("China"))],
  );
});

test("rename gives a finished mod's size table the new name", (t) => {
  const box = withGame(t);
  forms.binary(box);
  const table = "mod/romfs/System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";
  cpSync(box.path(table.replace("mod", "game")), box.path(table));
  box.print(`rename mod ${brew("Teapot")} Samovar --romfs game`);
  const report = box.print(`sizes ${table} mod --romfs game -o again.rsizetable.zs`).toString();
  assert.doesNotMatch(report, /^(added|raised)/m);
});

test("renaming a user adds patches for the game's files, and can be taken back", (t) => {
  const box = withGame(t);
  const patch = "mod/romfs/RSDB/ActorInfo.Product.100.rstbl.byml.zs.patch.yml";
  box.write(patch, "BymlPatch: 1\nSteps:\n- {set: /Tea*/InstanceHeapSize, to: 9} # Mine\n");
  const uses = (folder, name) =>
    find(box, folder, name, "--references")
      .filter(({ kind }) => kind?.endsWith("user"))
      .map(({ file, kind, role }) => `${file.slice(folder.length)} ${kind} ${role}`);

  const { files } = JSON.parse(box.print("rename mod Teapot Kettle --romfs game --json"));
  assert.deepEqual(
    files.map(({ kind }) => kind),
    ["changed", ...Array(5).fill("added")],
  );
  assert.match(box.read(patch).toString(), /\{set: \/Tea\*\/InstanceHeapSize, to: 9\} # Mine\n/);
  // The game's code may ask for a user by name.
  box.fails("build mod --romfs game -o out", 0, /the game's user 'Teapot' is gone/);
  assert.deepEqual(uses("out", "Kettle"), uses("game", "Teapot"));
  assert.deepEqual(uses("out", "Teapot"), []);

  box.print("rename mod Kettle Teapot --romfs game");
  assert.match(box.print("diff game mod").toString(), /^1 file changed/);
});

test("a database's patch keeps the steps that were typed", (t) => {
  const box = withGame(t);
  const patch = "mod/romfs/SLink2/slink2.Product.100.bslnk.zs.patch.txt";
  const steps = "Patch {\n  Version = 1\n  EditAll Tea*/W* { Volume = 0.25 } # Mine\n";
  box.write(patch, `${steps}} # the end\n`);
  box.print("rename mod slink:Teapot Kettle --romfs game");
  assert.equal(box.read(patch).toString(), `${steps}  Rename Teapot => Kettle\n} # the end\n`);
});

test("a prefix renames the user of one database, in a text that keeps its comments", (t) => {
  const box = withGame(t);
  const text = "mod/romfs/SLink2/slink2.Product.100.bslnk.zs.txt";
  box.write(text, `# Mine\n${box.textOf("game/romfs/SLink2/slink2.Product.100.bslnk.zs")}`);
  box.print("rename mod slink:Teapot Kettle --romfs game");
  assert.match(box.read(text).toString(), /^# Mine\n/);
  box.fails("build mod --romfs game -o out", 0, /the game's user 'Teapot' is gone/);
  const kinds = find(box, "out", "Kettle", "--references").map(({ kind }) => kind);
  assert.deepEqual(kinds, Array(4).fill("SLink user"));
});

test("rename refuses what would break the game, and writes nothing", (t) => {
  const box = withGame(t);
  forms.texts(box);
  const before = contents(box, ".");
  for (const [words, status, message] of [
    [`mod ${brew("Teapot")} Crockery`, 1, /is taken/],
    ["mod Teapot Lighthouse", 1, /already/],
    ["mod Teapot Ghost", 1, /already/],
    ["mod Nobody Kettle", 1, /there is no user 'Nobody'/],
    [`mod ${brew("Teapit")} Kettle`, 1, /did you mean/],
    [`mod ${ACTOR} Kettle`, 1, /xlink clone/],
    [`mod ${brew("Teapot")} Kettle.other__Class.bgyml`, 2, /must be like NAME/],
    [`mod ${brew("Teapot")} ../../${brew("Kettle")}`, 2, /cannot be the name/],
    ["game Teapot Kettle", 1, /never written/],
    ["game/romfs Teapot Kettle", 1, /never written/],
  ]) {
    box.fails(`rename ${words} --romfs game`, status, message);
  }
  box.fails("rename mod Teapot Kettle", 2, /--romfs/);
  assert.deepEqual(contents(box, "."), before);
});

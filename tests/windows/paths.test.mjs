import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import test from "node:test";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { editedText, effectsText, sarc } from "../support/invented.mjs";
import { attach, inBatchFile, linuxCommand, onDrive } from "./wine.mjs";

const CAT = "Pack/Actor/HarbourCat.pack.zs";
const PARAM = "Actor/HarbourCat.engine__actor__ActorParam.bgyml";
const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
const back = (path) => path.replaceAll("/", "\\");

/** Edits the example game twice, merges that and builds it again. Gives the files that come out. */
function makeMods(box, folder, spell) {
  addGame(box);
  box.write(`${folder}/keep`, "");
  renameSync(box.path("game"), box.path(`${folder}/game`));
  const run = (line) => {
    const words = line.split(" ").map((word) => (word[0] === "@" ? spell(word.slice(1)) : word));
    const { status, stdout, stderr } = box.run(words);
    assert.equal(status, 0, `${line}\n${stderr}`);
    return stdout.toString();
  };
  run(`set @game/romfs/${SOUNDS} Teapot/Whistle:Volume 0.5 -o @a/romfs/${SOUNDS}`);
  run(`-i @game/romfs/${CAT}//${PARAM} -o @cat.yml`);
  box.edit(`${folder}/cat.yml`, /^/, "Extra: 1\n");
  run(`-i @cat.yml --base @game/romfs/${CAT}//${PARAM} -o @b/romfs/${CAT}//${PARAM}`);
  assert.match(run(`resolve @b/romfs/${CAT}//${PARAM}`), /Extra.*Animal|Animal.*Extra/s);
  run("merge @game @a @b/ -o @both.zip");
  run("diff @game/ @both.zip -o @source/");
  run("clone Teapot Kettle --slink --romfs @game -o @source/");
  run("build @source --romfs @game/romfs/ -o @out/");
  run("check @out --romfs @game");
  assert.match(run("diff @game @out"), /Teapot\/Whistle:Volume = 0.5/);
  assert.match(run("find @out Kettle"), /Kettle/);
  return { source: box.snapshot(`${folder}/source`), out: box.snapshot(`${folder}/out`) };
}

const long = Array(5)
  .fill(`長い名前 ${"x".repeat(60)}`)
  .join("/");

for (const [name, folder, start, device] of [
  ["backslashes", "私の mod 🎵", ".\\私の mod 🎵"],
  ["a relative path of over 260 characters", long, back(long)],
  ["a drive letter", long, `m:\\${back(long)}`, "m:"],
  ["the top of a drive", ".", "N:", "n:"],
  ["a share", long, `\\\\nas\\mods\\${back(long)}`, "unc/nas/mods"],
  ["the \\\\?\\ prefix", "x", "\\\\?\\O:\\x", "o:"],
]) {
  test(`whole mods come out as on Linux, with ${name}`, (t) => {
    const [box, linux] = [new Sandbox(t), new Sandbox(t, [linuxCommand])];
    if (device) attach(t, box, device);
    assert.deepEqual(
      makeMods(box, folder, (path) => `${start}\\${back(path)}`),
      makeMods(linux, folder, (path) => `${folder}/${path}`),
    );
  });
}

test("a member's own path may have either slash", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.belnk");
  box.write("dir/A.pack", sarc({ "in/a.belnk": box.read("a.belnk") }));
  for (const path of [
    "dir\\A.pack//in/a.belnk",
    "dir\\A.pack//in\\a.belnk",
    "dir/A.pack\\\\in/a.belnk",
  ])
    assert.equal(box.textOf(path), effectsText);
});

test("a value and a text to find keep their backslashes and quotes", (t) => {
  const box = new Sandbox(t);
  box.write("cup.yml", "Name: Cup\n");
  for (const value of ["a\\b", "a b\\", 'a 5" nail', 'a\\"b', 'say "hi" now', "*"]) {
    box.convert(["set", "cup.yml", "/Name", `'${value}'`, "-o", "cup.byml"]);
    const [hit] = JSON.parse(box.print(["find", "cup.byml", value, "--json"]));
    assert.ok(hit.value.includes(value), `${hit.value} for ${value}`);
  }
});

test("cmd may end a quoted folder with a backslash, and quote a variable", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  renameSync(box.path("game"), box.path("my game"));
  box.write("my mod/romfs/Model/a.bin", "\0a");
  const run = inBatchFile(
    t,
    box,
    `xlink build "my mod\\" --romfs ".\\my game\\" -o "out 1\\"
     set XLINK_ROMFS="${onDrive(box.path("my game"))}\\"
     xlink build "my mod\\" -o "out 2"`,
  );
  await run.ended;
  for (const out of ["out 1", "out 2"]) assert.ok(box.has(`${out}/romfs/Model/a.bin`), run.printed);
});

test("a dropped file has a whole path", (t) => {
  const box = new Sandbox(t);
  box.convert(["-i", "a.txt", "-o", "音 1/a.belnk"]);
  box.convert([onDrive(box.path("音 1/a.belnk"))]);
  box.edit("音 1/a.belnk.txt", "0.5", "0.25");
  box.print([onDrive(box.path("音 1/a.belnk.txt"))]);
  assert.equal(box.print(["-i", "音 1/edited/a.belnk", "-o", "-"]).toString(), editedText);
});

test("a name that Windows cannot have is refused, and NUL is a device", (t) => {
  const box = new Sandbox(t);
  box.refuses("-i a.txt -o what?.belnk", /Windows allows no such name/);
  box.refuses("-i a.txt -o Q:\\no\\a.belnk", /cannot write/);
  box.convert("-i a.txt -ot Binary -o NUL");
  assert.deepEqual(box.list(), ["a.txt", "edited.txt"]);
});

test("a name in another case is the same file", (t) => {
  const box = new Sandbox(t);
  box.write("a.txt", `# Mine.\n${effectsText}`);
  box.convert("-i a.txt -o A.TXT");
  assert.match(box.read("a.txt").toString(), /^# Mine/);
  assert.deepEqual(box.list(), ["a.txt", "edited.txt"]);

  box.convert("-i a.txt -o rom/ELink2/a.belnk");
  box.refuses("-i edited.txt --romfs rom -o ROM\\elink2\\A.belnk", /never written/);
});

test("members that differ only in case are unpacked apart, and come back", (t) => {
  const box = new Sandbox(t);
  box.write("a.pack", sarc({ "A.bin": Buffer.from("\0A"), "a.bin": Buffer.from("\0a") }));
  box.convert("-i a.pack -o tree\\");
  assert.equal(box.filesIn("tree").length, 2);
  box.convert("-i tree --base a.pack -o b.pack");
  assert.deepEqual(box.read("b.pack"), box.read("a.pack"));
});

test("of two files that differ only in case, neither replaces the other", (t) => {
  const box = new Sandbox(t);
  addGame(box);
  box.write("one/romfs/Model/Cup.bin", "\0one");
  box.write("two/romfs/Model/cup.bin", "\0two");
  box.refuses("merge game one two -o out", /Cup\.bin.*cup\.bin|cup\.bin.*Cup\.bin/s);
  assert.equal(box.run("merge game one two -o out.zip").status, 0);
  assert.ok(["Cup.bin", "cup.bin"].every((name) => box.read("out.zip").includes(name)));
});

test("a file whose name changes only in case is still built, under the new name", (t) => {
  const box = new Sandbox(t);
  addGame(box);
  box.write("mod/romfs/Model/sub/cup.bin", "\0cup");
  box.run("build mod --romfs game -o out");
  renameSync(box.path("mod/romfs/Model/sub/cup.bin"), box.path("mod/romfs/Model/sub/Cup.bin"));
  renameSync(box.path("mod/romfs/Model/sub"), box.path("mod/romfs/Model/Sub"));
  assert.equal(box.run("build mod --romfs game -o out").status, 0);
  assert.deepEqual(box.filesIn("out/romfs/Model"), ["Sub/Cup.bin"]);
});

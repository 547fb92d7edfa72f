// An output may replace an older version of itself, and nothing else.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { editedText, effectsText, emptySizeTable, sarc, storedYaz0 } from "../support/invented.mjs";
import { programs, Sandbox, underWine } from "./sandbox.mjs";

const soundsText = effectsText
  .replace("ELink", "SLink")
  .replace(
    "SystemUserParams {\n",
    (start) => start + [..."ABCDEFGH"].map((name) => `    ${name} = 0\n`).join(""),
  );
const patch = "Patch {\n  Version = 1\n  Edit Lamp/Glow { Scale = 3 }\n}\n";

function sandbox(t, program) {
  const box = new Sandbox(t, program);
  box.write("sounds.txt", soundsText);
  box.write("p.patch.txt", patch);
  box.write("cup.yml", "Name: Cup\nWeight: 2.0\n");
  box.convert("-i a.txt -g botw -p wiiu -o a.belnk");
  box.convert("-i edited.txt --base a.belnk -o b.belnk");
  box.convert("-i sounds.txt -g botw -p wiiu -o s.bslnk");
  box.convert("-i cup.yml -g botw -p wiiu -o cup.byml");
  return box;
}

function bootup(box, more = {}) {
  const members = {
    "ELink2/ELink2DB.sbelnk": storedYaz0(box.read("a.belnk")),
    "SLink2/SLink2DB.sbslnk": storedYaz0(box.read("s.bslnk")),
    "Model/cup.bfres": Buffer.from("\0model"),
  };
  return sarc({ ...members, ...more }, "big");
}

const makingDatabases = [
  "-i edited.txt --base a.belnk",
  "-i edited.txt",
  "set a.belnk Torch/Glow:Scale 0.25",
  "apply a.belnk p.patch.txt",
  "merge a.belnk b.belnk p.patch.txt",
  "copy b.belnk Torch --as Brand --into a.belnk",
  "port b.belnk --platform wiiu",
];

test("a database whose output is a pack goes into that pack", (t) => {
  const box = sandbox(t);
  for (const command of makingDatabases) {
    box.write("mod/Bootup.pack", bootup(box));
    box.write("before.pack", bootup(box));
    box.convert(`${command} -o mod/Bootup.pack`);
    const { changes } = JSON.parse(box.print("diff before.pack mod/Bootup.pack --json"));
    assert.deepEqual(
      [...new Set(changes.map(({ file }) => file))],
      ["ELink2/ELink2DB.sbelnk"],
      command,
    );
    assert.deepEqual(box.info("mod/Bootup.pack//ELink2/ELink2DB.sbelnk").layers.at(-1), "Yaz0");
  }
});

test("no command replaces a file of another kind", (t) => {
  const box = sandbox(t);
  const others = {
    "sounds.bin": box.read("s.bslnk"),
    "cup.bin": box.read("cup.byml"),
    "table.bin": emptySizeTable(),
    "picture.png": Buffer.from("\x89PNG\0\0", "latin1"),
    "no-database.pack": sarc({ a: Buffer.from("\0") }),
  };
  for (const [name, bytes] of Object.entries(others)) {
    box.write(name, bytes);
    for (const command of makingDatabases) box.refuses(`${command} -o ${name}`, /^\S+: error/);
  }
  box.write("binary.txt", box.read("a.belnk"));
  box.refuses("-i b.belnk -o binary.txt", /this is a binary/);
  box.refuses("-i b.belnk -o cup.yml", /the text of a BYML file/);
  box.refuses("-i b.belnk -o p.patch.txt", /a patch of an XLink database/);
  box.refuses("-i b.belnk -ot Binary -o a.txt", /this is a text/);
  box.refuses("diff a.belnk b.belnk -o b.belnk", /this is a binary/);
  box.refuses("diff a.belnk b.belnk -o new.belnk", /a patch is a text/);
  box.refuses("diff a.belnk b.belnk -o a.txt", /the text of an XLink database/);
  box.refuses("sizes table.bin . -o a.belnk", /error/);
  box.refuses("-i a.txt --base a.belnk -o new.pack", /name of an archive/);
  box.refuses("-i a.txt --base a.belnk -o new.pack//ELink2/a.belnk", /no such archive/);
  box.refuses("-i a.txt --base a.belnk -o new.bslnk", /end it in \.belnk/);
  box.refuses("-i a.txt --base a.belnk -o new.byml", /name of a BYML file/);
  box.refuses("-i a.txt -o out.zip", /xlink build/);
  box.refuses("-i a.txt -o newdir/", /this is a folder/);
  assert.ok(!box.has("newdir"));
});

test("the game is never written", (t) => {
  const box = sandbox(t);
  box.write("rom/ELink2/a.belnk", box.read("a.belnk"));
  box.convert("-i rom -o tree");
  box.edit("tree/ELink2/a.belnk.txt", "0.5", "0.25");
  for (const output of ["rom", "rom/ELink2/..", "rom/new"])
    box.refuses(`-i tree --base rom -o ${output}`, /never written/);
  for (const command of makingDatabases)
    box.refuses(`${command} --romfs rom -o rom/ELink2/a.belnk`, /never written/);
  box.refuses("build tree --romfs rom -o rom", /never written/);
  box.refuses("-i tree --base rom -o tree", /being read/);
});

test("a member's edit keeps the earlier edits of the mod's pack", (t) => {
  const box = sandbox(t);
  const cup = box.read("cup.byml");
  box.write("rom/P.pack", sarc({ "A.byml": cup, "B.byml": cup }, "big"));
  box.write("heavy.yml", "Name: Cup\nWeight: 3\n");
  box.convert("set rom/P.pack//A.byml /Name Mug -o mod/P.pack");
  box.convert("-i heavy.yml --base rom/P.pack//B.byml -o mod/P.pack");
  assert.equal(box.textOf("mod/P.pack//A.byml"), "{Name: Mug, Weight: 2.0}\n");
  assert.equal(box.textOf("mod/P.pack//B.byml"), "{Name: Cup, Weight: 3.0}\n");

  box.convert("-i rom -o tree");
  box.edit("tree/P.pack/B.byml.yml", "2.0", "5.0");
  box.refuses("-i tree --base rom -o mod", /edits that the build would undo, to 'A\.byml'/);
});

for (const [build, program] of Object.entries(programs)) {
  test(`${build}: runs at once into different members of a pack all count`, async (t) => {
    const box = sandbox(t, program);
    const names = ["A", "B", "C", "D", "E", "F"];
    const members = Object.fromEntries(names.map((name) => [`${name}.byml`, box.read("cup.byml")]));
    box.write("rom/P.pack", sarc({ ...members, ballast: Buffer.alloc(4 << 20, 1) }, "big"));
    const runs = names.map((name) => {
      const words = ["set", `rom/P.pack//${name}.byml`, "/Name", name, "-o", "mod/P.pack"];
      return once(spawn(program[0], [...program.slice(1), ...words], { cwd: box.folder }), "exit");
    });
    assert.deepEqual(await Promise.all(runs), Array(names.length).fill([0, null]));
    for (const name of names) assert.equal(box.get(`mod/P.pack//${name}.byml`, "/Name"), name);
    assert.deepEqual(box.filesIn("mod"), ["P.pack"]);
  });

  test(`${build}: Ctrl+C leaves nothing behind`, async (t) => {
    const box = new Sandbox(t, program);
    box.write("cup.yml", "Name: Cup\n");
    box.convert("-i cup.yml -o cup.byml");
    const pack = sarc(
      Object.fromEntries([...Array(2000).keys()].map((i) => [`${i}.byml`, box.read("cup.byml")])),
    );
    for (let i = 0; i < 50; i++) box.write(`rom/${i}.pack`, pack);
    const run = spawn(program[0], [...program.slice(1), "-i", "rom", "-o", "new/tree"], {
      cwd: box.folder,
    });
    const ended = once(run, "exit");
    while (!box.has("new/tree/0.pack")) await setTimeout(2);
    run.kill("SIGINT");
    const [status, signal] = await ended;
    // Wine gives the low byte of STATUS_CONTROL_C_EXIT.
    assert.ok(status === (underWine ? 0x3a : 130) || signal === "SIGINT");
    assert.ok(!box.has("new"));
  });
}

test("a text that is converted in place keeps its comments", (t) => {
  const box = sandbox(t);
  box.write("a.txt", `# Mine.\n${effectsText.replace("Scale = 0.5", "Scale=.5 # dim")}`);
  box.convert("-i a.txt -o a.txt");
  assert.equal(box.read("a.txt").toString(), `# Mine.\n${effectsText.replace("0.5", "$& # dim")}`);

  box.write("cup.yml", "# Mine.\nName: 'Cup #1' # the first\nSizes:\n  - 1 # small\n");
  box.convert("-i cup.yml -o cup.yml");
  assert.deepEqual(box.read("cup.yml").toString().match(/# \w+/g), ["# Mine", "# the", "# small"]);
  box.convert("set cup.yml /Name Mug -o cup.yml");
  assert.match(box.read("cup.yml").toString(), /^Name: Mug # the first$/m);
  assert.deepEqual(
    box.list().filter((name) => name.endsWith(".bak")),
    [],
  );
});

test("a text that is replaced is kept, once", (t) => {
  const box = sandbox(t);
  box.convert("-i a.belnk");
  box.convert("-i a.belnk");
  assert.ok(!box.has("a.belnk.txt.bak"));
  const commented = `# Mine.\n${effectsText}`;
  for (const text of [editedText, commented, editedText]) {
    box.write("a.belnk.txt", text);
    box.convert("-i a.belnk");
    assert.equal(box.read("a.belnk.txt").toString(), effectsText);
  }
  const backups = box.list().filter((name) => name.endsWith(".bak"));
  assert.deepEqual(
    backups.map((name) => box.read(name).toString()),
    [commented, editedText],
  );

  box.convert("diff a.belnk b.belnk -o p.patch.txt");
  assert.equal(box.read("p.patch.txt.bak").toString(), patch);
  box.write("one.txt", commented);
  box.convert("-i one.txt --user Lamp -o one.txt");
  assert.equal(box.read("one.txt.bak").toString(), commented);
});

test("packs are compared and merged whole, or not at all", (t) => {
  const box = sandbox(t);
  box.convert("set cup.byml /Name Mug -o mug.byml");
  const cup = box.read("cup.byml");
  box.write("game.pack", bootup(box, { "cup.byml": cup, "old.byml": cup }));
  box.write("a.pack", bootup(box, { "cup.byml": box.read("mug.byml") }));
  box.write("b.pack", box.read("game.pack"));
  box.convert("-i edited.txt -o b.pack");
  assert.equal(
    box.print("diff game.pack a.pack").toString(),
    "changed  cup.byml /Name = Mug (was Cup)\nremoved  old.byml\n",
  );
  box.convert("merge game.pack a.pack b.pack -o both.pack");
  assert.equal(box.get("both.pack//cup.byml", "/Name"), "Mug");
  assert.equal(box.textOf("both.pack//ELink2/ELink2DB.sbelnk"), editedText);
  assert.ok(!box.info("both.pack").members.includes("old.byml"));

  const member = "//ELink2/ELink2DB.sbelnk";
  box.refuses(
    `merge game.pack${member} a.pack${member} -o new.pack`,
    /also differs in .*cup\.byml/,
  );
  box.convert("diff game.pack both.pack -o both.patch.txt");
  box.convert("apply game.pack both.patch.txt -o again.pack");
  assert.equal(box.print("diff both.pack again.pack").toString(), "");
});

test("YAML that is edited keeps the style and the line ends that it was written in", (t) => {
  const box = new Sandbox(t);
  const text = "Size:\r\n  Y: 2.50 # tall\r\n  X: 1.0\r\nName: 'Cup'\r\n";
  box.write("cup.yml", text);
  box.convert("set cup.yml /Size/X 3 -o cup.yml");
  box.convert("set cup.yml /Size/Zenith 4.0 -o cup.yml");
  assert.equal(box.read("cup.yml").toString(), text.replace("1.0", "3.0\r\n  Zenith: 4.0"));
});

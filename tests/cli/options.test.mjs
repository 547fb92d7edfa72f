import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { crc32 } from "node:zlib";
import { addGame } from "../support/game.mjs";
import { editedText, effectsText } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

test("help names every option, and the version is the package's", (t) => {
  const box = new Sandbox(t);
  const help = box.print("--help").toString();
  for (const command of ["", "-h", "help", "-i a.txt --help"])
    assert.equal(box.print(command).toString(), help);
  const options = `--in --out --base --user --game --platform --input-type --output-type --no-braces
    --no-dict --names --dict --romfs --json --version`;
  for (const option of options.split(/\s+/)) assert.ok(help.includes(option), option);

  const { version } = JSON.parse(readFileSync(join(projectRoot, "package.json")));
  assert.equal(box.print("--version").toString(), `xlink (Linkwright) ${version}\n`);
});

test("each command has help of its own, whose examples work", (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const listed = box
    .print("--help")
    .toString()
    .matchAll(/^ {2}xlink ([a-z]+)(?:, ([a-z]+))? {2}/gm);
  const inOrder = `info get set find diff apply clone rename check build merge sizes copy port plays
    resolve actor serve`.split(/\s+/);
  assert.deepEqual(
    [...listed].flatMap((names) => names.slice(1).filter(Boolean)).sort(),
    inOrder.toSorted(),
  );
  for (const command of inOrder) {
    const help = box.print(`${command} --help`).toString();
    assert.ok(help.startsWith(`xlink ${command} `), help);
    assert.equal(box.print(`help ${command}`).toString(), help);
    const examples = [...help.split("Example:")[1].matchAll(/^ {2}xlink (.*)$/gm)];
    assert.ok(examples.length > 0, command);
    for (const [, words] of command === "serve" ? [] : examples)
      box.print(words.replaceAll('"', ""));
  }
});

test("wrong usage exits with 2, says what is wrong, and writes nothing", (t) => {
  const box = new Sandbox(t);
  const before = box.list();
  for (const [command, message] of [
    ["-i a.txt --game foo", /unknown game 'foo'/],
    ["-i a.txt --game tokt", /did you mean 'totk'/],
    ["-i a.txt --platform pc", /unknown platform 'pc'/],
    ["-i a.txt -it xml", /unknown type 'xml'/],
    ["-i a.txt -ot xml", /unknown type 'xml'/],
    ["-i a.txt --bogus", /unknown option '--bogus'/],
    ["-i a.txt --no-brace", /did you mean '--no-braces'/],
    ["-i a.txt b.bin", /unexpected 'b.bin'/],
    ["-o b.bin", /no input/],
    ["-i", /--in/],
    ["sounds", /put -i before it/],
    ["chek a.txt", /did you mean 'check'/],
    ["info", /no file/],
    ["-i a.txt --user Lamp -o b.bin", /--user prints text/],
    ["-i a.txt -o b.sbelnk", /does not say which game/],
  ]) {
    box.fails(command, 2, message);
  }
  assert.deepEqual(box.list(), before);
});

test("without -o, an ending is added to the whole name", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt");
  box.convert("-i a.txt.bin");
  assert.equal(box.read("a.txt.bin.txt").toString(), effectsText);
  box.convert("-i a.txt -ot Text");
  assert.equal(box.read("a.txt.txt").toString(), effectsText);
  box.convert("--in a.txt.bin --output-type binary");
  assert.deepEqual(box.read("a.txt.bin.bin"), box.read("a.txt.bin"));
});

test("the input's kind comes from its bytes, and the type options are obeyed", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -it TEXT -ot Binary --out binary.txt");
  box.convert("-i binary.txt --input-type Binary -ot Text -o text.bin");
  assert.equal(box.read("text.bin").toString(), effectsText);
  box.convert("-i text.bin -it Auto -ot Auto -o again.belnk");
  assert.deepEqual(box.read("again.belnk"), box.read("binary.txt"));
  box.fails("-i a.txt -it Binary", 1, /this is text/);
  box.fails("-i binary.txt -it Text", 1, /this is a binary/);
});

test("standard input and output serve as files", (t) => {
  const box = new Sandbox(t);
  const binary = box.print("-i -", effectsText);
  assert.equal(binary.toString("latin1", 0, 4), "XLNK");
  assert.equal(box.print("-i - -o -", binary).toString(), effectsText);
});

test("--no-braces prints by indentation, and that reads back", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -nb -o short.txt");
  box.convert("-i a.txt --no-braces -o long.txt");
  assert.deepEqual(box.read("short.txt"), box.read("long.txt"));
  assert.match(box.read("short.txt").toString(), /^Users\n={25}\n {2}Torch\n/m);
  assert.equal(box.textOf("short.txt -ot Text"), effectsText);
});

test("the base gives the format, and --game and --platform override it", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g splatoon2 -p wiiu -o base.belnk");
  for (const [command, expected] of [
    ["-i a.txt", "36 little UTF-8"],
    ["-i a.txt --game uking --platform CAFE", "30 big UTF-8"],
    ["-i a.txt -g Park -g Thunder -p Cafe -p Ounce", "34 little UTF-8"],
    ["-i edited.txt --base base.belnk", "30 big Shift-JIS"],
    ["-i a.txt --base base.belnk -p NX", "30 little Shift-JIS"],
    ["-i a.txt --base base.belnk -g botw", "30 big UTF-8"],
    ["-i base.belnk", "30 big Shift-JIS"],
    ["-i base.belnk -g botw -p switch", "30 little UTF-8"],
  ]) {
    const out = `${box.list().length}.belnk`;
    box.convert(`${command} -o ${out}`);
    const { version, byteOrder, encoding } = box.info(out);
    assert.equal(`${version} ${byteOrder} ${encoding}`, expected, command);
  }
});

test("a binary prints as what it is, whichever game is named", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g Thunder -o effects.belnk");
  assert.equal(box.textOf("effects.belnk -g Colony"), effectsText);

  box.write("sounds.txt", readFileSync(join(projectRoot, "site/examples/sounds.txt")));
  box.convert("-i sounds.txt -g Colony -o sounds.bslnk");
  assert.equal(box.info("sounds.bslnk").version, box.info("effects.belnk").version);
  assert.match(box.textOf("sounds.bslnk -g Thunder"), /ModuleType = SLink/);
});

test("--user prints a fragment that --base takes back", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.belnk");
  const fragment = box.print("-i a.belnk --user Torch").toString();
  assert.doesNotMatch(fragment, /ParamDefines|Lamp/);
  assert.match(box.print("-i a.belnk --user Torch --user Lamp").toString(), /Torch.*Lamp/s);
  box.fails("-i a.belnk --user Troch", 1, /did you mean 'Torch'/);

  box.write("torch.txt", fragment.replace("0.5", "0.25"));
  box.convert("-i torch.txt --base a.belnk -o b.belnk");
  assert.equal(box.textOf("b.belnk"), editedText);
  box.fails("-i torch.txt -o c.belnk", 1, /fragment.*--base/);
});

test("--names takes any line ends and repeated lines, but not a missing file", (t) => {
  const box = new Sandbox(t);
  const hash = `0x${crc32("Torch").toString(16).padStart(8, "0")}`;
  box.write("hashed.txt", effectsText.replace("Torch", hash));
  box.convert("-i hashed.txt -o a.belnk");
  assert.doesNotMatch(box.textOf("a.belnk"), /Torch/);
  assert.match(box.print("-i a.belnk --user Torch").toString(), / {2}Torch \{/);

  box.write("names.txt", "Other\r\n\r\nTorch\r\nTorch\r\n");
  assert.equal(box.textOf("a.belnk --names names.txt"), effectsText);
  assert.equal(box.textOf("hashed.txt -ot Text -n names.txt"), effectsText);
  assert.equal(box.info("a.belnk -n names.txt").namedUsers, 2);
  box.fails("-i a.belnk --names missing.txt", 1, /missing.txt: error: cannot read/);
});

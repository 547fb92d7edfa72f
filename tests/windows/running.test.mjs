import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Sandbox, xlinkPath } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { editedText, effectsText } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";
import { exe, inBatchFile, inConsole, Running, until } from "./wine.mjs";

const WAITS = /Press.+Enter/;

test("it needs only the DLLs of Windows, and has its manifest and version", () => {
  const headers = execFileSync("llvm-objdump", ["--private-headers", exe], { encoding: "utf8" });
  const libraries = [...headers.matchAll(/DLL Name: (\S+)/g)].map(([, name]) => name);
  assert.deepEqual(
    libraries.filter((name) => !name.startsWith("api-ms-win-crt-")),
    ["KERNEL32.dll"],
  );
  const bytes = readFileSync(exe);
  assert.ok(bytes.includes(readFileSync(join(projectRoot, "core/cli/windows/xlink.manifest"))));
  const { version } = JSON.parse(readFileSync(join(projectRoot, "package.json")));
  assert.ok(bytes.includes(Buffer.from(`ProductVersion\0${version}\0`, "utf16le")));
});

test("line ends and Ctrl+Z pass through the standard streams", async (t) => {
  const box = new Sandbox(t);
  box.write("cup.yml", 'Name: "a\\r\\nb\\nc\\x1Ad"\n');
  box.convert("-i cup.yml -o cup.byml");
  assert.ok(box.read("cup.byml").includes("a\r\nb\nc\x1Ad"));
  assert.deepEqual(box.print("-i - -ot Binary -o -", box.read("cup.byml")), box.read("cup.byml"));
  await inBatchFile(t, box, "xlink -i - -ot Binary <cup.byml >copy.byml").ended;
  assert.deepEqual(box.read("copy.byml"), box.read("cup.byml"));
});

/** Has cmd keep a file open, until what this gives is called. */
async function hold(t, box, name) {
  box.write("hold.bat", "@echo held>held\r\n:wait\r\n@if exist hold goto wait\r\n");
  box.write("hold", "");
  const holder = inBatchFile(t, box, `call hold.bat <${name}`);
  await until(() => box.has("held") && box.read("held").length > 0);
  return () => {
    rmSync(box.path("hold"));
    return holder.ended;
  };
}

test("a file that is open or read-only is not replaced, and the message says why", async (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -o a.belnk");
  const release = await hold(t, box, "a.belnk");
  box.refuses("-i edited.txt -o a.belnk", /^a.belnk: error: .*another program has it open/);
  await release();
  box.convert("-i edited.txt -o a.belnk");
  assert.equal(box.textOf("a.belnk"), editedText);

  chmodSync(box.path("a.belnk"), 0o444);
  box.refuses("-i a.txt -o a.belnk", /^a.belnk: error: .*read-only/);
});

test("a build that meets an open file takes back all that it did", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const edit = (text) => {
    for (const name of "abc") box.write(`mod/romfs/Model/${name}.bin`, `\0${text}`);
  };
  edit("old");
  assert.equal(box.run("build mod --romfs game -o out").status, 0);
  edit("new");
  const release = await hold(t, box, "out\\romfs\\Model\\b.bin");
  box.refuses("build mod --romfs game -o out", /b.bin: error: .*another program has it open/);
  await release();
});

test("--watch sees edits of the same size, however close together", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  box.write("mod/romfs/Model/a.bin", "\0-");
  const words = ["build", "mod\\", "--romfs", "game", "-o", "mod\\out\\", "--watch"];
  const run = new Running(t, box, [xlinkPath, ...words]);
  await run.prints(/watching/);
  for (const letter of "abcd") {
    run.printed = "";
    box.write("mod/romfs/Model/a.bin", `\0${letter}`);
    await run.prints(/watching/);
    await until(() => box.snapshot("mod/out")["romfs/Model/a.bin"]?.toString() === `\0${letter}`);
  }
  run.child.kill("SIGINT");
  await run.ended;
  assert.doesNotMatch(box.filesIn("mod").join(), /\.tmp/);
});

test("a console shows Japanese, in messages and in a long text", async (t) => {
  const box = new Sandbox(t);
  const missing = inConsole(t, box, `"${exe}" info 音.belnk`);
  await missing.ended;
  assert.match(missing.printed, /音.*\.belnk: error/);
  assert.doesNotMatch(missing.printed, WAITS);

  box.write("long.yml", `Name: ${"ほ".repeat(9000)}\n`);
  const long = inConsole(t, box, `"${exe}" -i long.yml -ot Text -o -`);
  await long.ended;
  assert.deepEqual([...new Set(long.printed.match(/\P{ASCII}/gu))], ["ほ"]);
});

test("a window of its own stays open for the help and for a message, and only then", async (t) => {
  const box = new Sandbox(t);
  box.write("bad.txt", effectsText.replace("0.5", "loud"));
  for (const [words, shown, status] of [
    ["", /xlink/, 0],
    ["bad.txt", /error/, 1],
  ]) {
    const run = inConsole(t, box, `"${exe}" ${words}`);
    await run.prints(WAITS);
    assert.match(run.printed, shown);
    assert.deepEqual(await run.pressEnterUntilEnded(), [status, null]);
  }
  box.write("shell.bat", `@"Z:${exe}" bad.txt\r\n`);
  for (const [words, shown] of [
    [`"${exe}" a.txt`, /^/],
    ["cmd /c shell.bat", /error/],
  ]) {
    const run = inConsole(t, box, words);
    await run.ended;
    assert.match(run.printed, shown);
    assert.doesNotMatch(run.printed, WAITS);
  }
  assert.ok(box.has("a.txt.bin"));
});

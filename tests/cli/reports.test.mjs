import assert from "node:assert/strict";
import test from "node:test";
import { effectsText, storedYaz0 } from "../support/invented.mjs";
import { Sandbox } from "./sandbox.mjs";

const backwardsRange = "RANDOM { Min = 2 Max = 1 }";

test("an error in a text shows its line, with a mark under the column", (t) => {
  const box = new Sandbox(t);
  box.write("bad.txt", effectsText.replace('"ほのお"', '"é" Scael = 1'));
  const { status, stderr } = box.run("-i bad.txt");
  const [message, line, mark] = stderr.split("\n");
  assert.equal(status, 1);
  assert.match(message, /^bad.txt:30:22: error: 'Scael' .*did you mean 'Scale'\?$/);
  assert.equal(mark.indexOf("^"), line.indexOf("Scael"));

  box.write("empty.txt", "");
  box.fails("-i empty.txt", 1, /^empty.txt:1:1: error: /);
});

test("an error in a binary gives the byte, and what was being read", (t) => {
  const box = new Sandbox(t);
  const binary = box.print("-i a.txt -o -");
  box.write("short.belnk", binary.subarray(0, 200));
  box.fails("-i short.belnk", 1, /^short.belnk: byte 0x4: error: .*cut short/);
  box.write("short.sbelnk", storedYaz0(binary.subarray(0, 40)));
  box.fails("info short.sbelnk", 1, /byte 0x0: error: .*the file header.*unwrapped/);
});

test("converting shows only the warnings that are new against a base", (t) => {
  const box = new Sandbox(t);
  const odd = effectsText.replace("0.5", backwardsRange);
  box.write("odd.txt", odd);
  box.write("odder.txt", odd.replace("2.0", backwardsRange));
  box.convert("-i odd.txt -o odd.belnk");
  box.convert("-i odd.txt --base odd.belnk -o same.belnk");
  const { status, stderr } = box.run("-i odder.txt --base odd.belnk -o odder.belnk");
  assert.equal(status, 0);
  assert.deepEqual(stderr.match(/^\S+ (warning|error)/gm), ["odder.txt:48:11: warning"]);
});

test("check is silent on a clean file, and fails only for errors", (t) => {
  const box = new Sandbox(t);
  box.convert("check a.txt");
  box.write("odd.txt", effectsText.replace("0.5", backwardsRange));
  box.convert("-i odd.txt -o odd.belnk");
  box.convert("check odd.txt --base odd.belnk");
  box.fails("check odd.txt", 0, /^odd.txt:31:11: warning: .*Min above/);
  box.fails("check odd.belnk", 0, /^odd.belnk: byte 0x\w+: warning: in user 'Torch'/);
  assert.equal(box.run("check odd.txt").stdout.toString(), "0 errors, 1 warning\n");

  box.write("new.txt", effectsText.replace("Unknown = -1", "Unknown = 1"));
  box.convert("check new.txt");
  box.fails("check new.txt --game botw", 1, /new.txt:20:5: error: .*or later/);
});

test("check gives hints that are new against a base, and all of them on request", (t) => {
  const box = new Sandbox(t);
  box.write("odd.txt", effectsText.replace("EmitCount = 1", "EmitCount = 0"));
  box.convert("-i a.txt -o plain.belnk");
  box.convert("-i odd.txt -o odd.belnk");
  box.convert("check odd.txt");
  box.convert("check odd.txt --base odd.belnk");
  for (const rest of ["--base plain.belnk", "--base odd.belnk --all", "--all"]) {
    box.fails(`check odd.txt ${rest}`, 0, /^odd.txt:\d+:\d+: hint: an EmitCount of 0/m);
  }
  const { stdout } = box.run("check odd.belnk --base plain.belnk");
  assert.equal(stdout.toString(), "0 errors, 0 warnings, 1 hint\n");

  box.write("defines.txt", effectsText.replace("SystemAssetParams {", "$& First = 0"));
  box.fails("check defines.txt --base plain.belnk", 1, /error: the game finds SystemAssetParams/);
});

test("check --json gives each problem with its place", (t) => {
  const box = new Sandbox(t);
  assert.deepEqual(JSON.parse(box.print("check a.txt --json")), {
    errors: 0,
    warnings: 0,
    problems: [],
  });
  box.write("bad.txt", effectsText.replace("0.5", "loud").replace("2.0", backwardsRange));
  const { status, stdout, stderr } = box.run("check bad.txt --json");
  const { errors, warnings, problems } = JSON.parse(stdout);
  assert.deepEqual([status, stderr, errors, warnings], [1, "", 1, 1]);
  assert.deepEqual(
    problems.map(({ file, severity, line, column }) => [file, severity, line, column]),
    [
      ["bad.txt", "error", 31, 19],
      ["bad.txt", "warning", 48, 11],
    ],
  );
  assert.equal(JSON.parse(box.run("check missing.txt --json").stdout).errors, 1);
});

test("info says what a file is, and whether it rebuilds exactly", (t) => {
  const box = new Sandbox(t);
  box.convert("-i a.txt -g acnh -o a.belnk");
  const binary = box.read("a.belnk");
  box.write("a.sbelnk", storedYaz0(binary));
  assert.partialDeepStrictEqual(box.info("a.sbelnk"), {
    module: "ELink",
    kind: "binary",
    version: 31,
    generation: "B",
    byteOrder: "little",
    games: ["Park"],
    layers: ["Yaz0"],
    size: binary.length,
    users: 2,
    callTables: 2,
    triggers: 0,
    rebuildsExactly: true,
  });
  assert.match(box.print("info a.sbelnk").toString(), /^rebuild: +exact \[ELink 31, Switch, /m);
  assert.partialDeepStrictEqual(box.info("a.txt"), { module: "ELink", kind: "text", users: 2 });

  // The total of asset parameters is derived, so the writer mends it; but only if it has to write.
  binary[0x0c] += 1;
  box.write("odd.belnk", binary);
  assert.match(box.info("odd.belnk").rebuild, /^same meaning, other bytes from 0xc/);
  box.convert("-i a.txt --base odd.belnk -o same.belnk");
  assert.deepEqual(box.read("same.belnk"), binary);
});

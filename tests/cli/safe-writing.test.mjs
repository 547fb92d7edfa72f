// Whatever goes wrong, and whatever things are called, no file is harmed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, globSync, statSync } from "node:fs";
import test from "node:test";
import { editedText, effectsText, sarc } from "../support/invented.mjs";
import { programs, Sandbox } from "./sandbox.mjs";

const largeText = effectsText.replace("ほのお", "x".repeat(100_000));

// Node ignores the signal that stops the native command, so its first write to a file ends it.
const killOnWrite = `
  const fs = require("node:fs");
  const { writeSync } = fs;
  fs.writeSync = (file, ...rest) => {
    const written = writeSync(file, ...rest);
    if (file > 2 && written > 0) process.kill(process.pid, "SIGKILL");
    return written;
  };`;

/** A limit on the size of files stands in for a full disk. */
function runWithLittleRoom(box, command, setUp) {
  const script = `${setUp}; ulimit -c 0; ulimit -f 1; exec "$@" ${command}`;
  return spawnSync("sh", ["-c", script, "sh", ...box.program], {
    cwd: box.folder,
    encoding: "utf8",
  });
}

function filesIn(box) {
  return globSync("**", { cwd: box.folder }).filter((path) => statSync(box.path(path)).isFile());
}

for (const [build, program] of Object.entries(programs)) {
  test(`${build}: a failure leaves the old output, and nothing else`, (t) => {
    const box = new Sandbox(t, program);
    const outputs = ["old.belnk", "old.txt", "old.zs", "locked.belnk"];
    box.write("bad.txt", effectsText.replace("0.5", "loud"));
    box.write("large.txt", largeText);
    for (const name of outputs) box.write(name, "old");
    chmodSync(box.path("locked.belnk"), 0o444);
    const before = box.list();

    box.fails("-i bad.txt -o old.belnk", 1, /bad.txt/);
    box.fails("-i missing.txt -o old.belnk", 1, /missing.txt: error: cannot read/);
    box.fails("-i a.txt -o old.zs", 1, /dictionary/);
    box.fails("-i a.txt -o locked.belnk", 1, /read-only/);
    box.fails("-i a.txt -o old.belnk/a.belnk", 1, /cannot write/);
    for (const name of ["old.belnk", "old.txt"]) {
      const full = runWithLittleRoom(box, `-i large.txt -o ${name}`, "trap '' XFSZ");
      assert.match(full.stderr, /^old\.\w+: error: cannot write/);
      assert.equal(full.status, 1);
    }

    assert.deepEqual(box.list(), before);
    for (const name of outputs) assert.equal(box.read(name).toString(), "old");
  });

  test(`${build}: a kill in mid-write leaves the old output`, (t) => {
    const box = new Sandbox(t, program);
    box.write("large.txt", largeText);
    box.write("old.belnk", "old");
    box.write("kill.cjs", killOnWrite);
    const setUp = "export NODE_OPTIONS=--require=./kill.cjs";
    assert.match(runWithLittleRoom(box, "-i large.txt -o old.belnk", setUp).signal, /XFSZ|KILL/);
    assert.equal(box.read("old.belnk").toString(), "old");
    const partial = box.list().find((name) => /^\.xlink-\w+\.tmp$/.test(name));
    assert.equal(box.read(partial).subarray(0, 4).toString(), "XLNK");
  });

  test(`${build}: the output may be the input, under a name with spaces and Japanese`, (t) => {
    const box = new Sandbox(t, program);
    const [text, binary, pack] = ["音 1.txt", "音 1.belnk", "袋 1.pack"].map(
      (n) => `私の mod/${n}`,
    );
    box.write(text, effectsText);
    box.convert(["-i", text, "-o", text]);
    assert.equal(box.read(text).toString(), effectsText);
    box.convert(["-i", text, "-o", binary]);
    box.write(pack, sarc({ "効果 a.belnk": box.read(binary) }));
    for (const path of [text, binary, `${pack}//効果 a.belnk`]) {
      box.convert(["set", path, "Torch/Glow:Scale", "0.25", "-o", path]);
      assert.equal(box.print(["-i", path, "-ot", "Text", "-o", "-"]).toString(), editedText);
    }
    box.convert(["merge", binary, text, "-o", binary]);
    box.convert(["-i", binary, "-ot", "Text", "-o", binary]);
    assert.equal(box.read(binary).toString(), editedText);
  });

  test(`${build}: no member's name leads out of the folder`, (t) => {
    const box = new Sandbox(t, program);
    const names = ["../x", "a/../../x", box.path("x"), "..\\x", "\\x", "C:\\x", "C:x", "..", "//x"];
    box.write("a.pack", sarc(Object.fromEntries(names.map((name) => [name, Buffer.from(name)]))));
    const before = filesIn(box);
    box.convert("-i a.pack -o out/tree/");
    const added = globSync(["out/**", "out/**/.*", "out/**/.*/**"], { cwd: box.folder }).filter(
      (path) => statSync(box.path(path)).isFile(),
    );
    for (const path of added) assert.match(path, /^out\/tree\/[^\\:]+$/);
    assert.deepEqual(added.map((path) => box.read(path).toString()).sort(), names.toSorted());
    assert.deepEqual(
      filesIn(box).filter((path) => !path.startsWith("out/")),
      before,
    );
  });
}

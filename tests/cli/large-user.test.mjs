import assert from "node:assert/strict";
import test from "node:test";
import { hugeUser } from "../bench/shapes.mjs";
import { Sandbox } from "./sandbox.mjs";

for (const equalKeys of [false, true]) {
  test(`edits all through a large user with ${equalKeys ? "equal" : "unique"} keys merge, and make a patch`, (t) => {
    const box = new Sandbox(t);
    const succeeds = (command) => assert.equal(box.run(command).status, 0, command);
    for (const mod of ["o", "a", "b"]) {
      box.write(`${mod}.txt`, hugeUser(400, { mod, equalKeys }));
      succeeds(`-i ${mod}.txt -o ${mod}.bslnk -g botw -p wiiu`);
    }
    succeeds("diff o.bslnk a.bslnk -o a.patch");
    succeeds("apply o.bslnk a.patch -o applied.bslnk");
    assert.equal(box.textOf("applied.bslnk"), box.textOf("a.bslnk"));

    succeeds("merge o.bslnk a.bslnk b.bslnk -o both.bslnk");
    const count = (file, line) => box.textOf(file).split(line).length - 1;
    assert.equal(count("both.bslnk", "Volume = 0.25"), 200);
    assert.equal(count("both.bslnk", "Pitch = 1.5"), 300);
    assert.equal(count("both.bslnk", "Execute = Asset"), 900);
  });
}

import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import test from "node:test";
import {
  deepestByml,
  excessiveByml,
  excessiveDatabases,
  excessiveSchema,
  excessiveYaml,
  jumpWebText,
  longAncestry,
  nestedText,
} from "../support/excessive.mjs";
import { programs, Sandbox } from "./sandbox.mjs";

for (const [build, program] of Object.entries(programs)) {
  test(`${build}: a file that is past a limit is refused, and nothing is written`, (t) => {
    const box = new Sandbox(t, program);
    const databases = excessiveDatabases((text) => box.print("-i - -o - -g botw -p switch", text));
    for (const { name, bytes, refusal } of [...databases, ...excessiveByml, ...excessiveYaml]) {
      box.write(name, bytes);
      box.fails(`-i ${name} -o out`, 1, refusal);
    }
    const errors = box.run("-i braces.txt -o out").stderr.match(/: error: /g);
    assert.ok(
      errors.length <= 201,
      "at most 100 of the braces, and 100 others with their last word",
    );
    box.write("large.belnk", "XLNK");
    truncateSync(box.path("large.belnk"), 2 ** 32 + 4);
    box.fails("-i large.belnk -o out", 1, /larger than 1 GiB/);
    assert.ok(!box.list().includes("out"));
  });

  test(`${build}: the deepest nesting that is allowed fits the stack`, (t) => {
    const box = new Sandbox(t, program);
    box.write("deep.txt", nestedText(200));
    box.convert("-i deep.txt -o deep.belnk");
    box.print("set deep.belnk Torch/**/A1:Scale 0.5 -o edited.belnk");
    box.print("diff deep.belnk edited.belnk -o edit.patch");
    box.print("merge deep.belnk edit.patch -o merged.belnk");
    assert.deepEqual(box.read("merged.belnk"), box.read("edited.belnk"));
    assert.match(box.print("plays merged.belnk Torch").toString(), /Scale = 0\.5/);

    box.write("deep.byml", deepestByml);
    box.convert("-i deep.byml -o deep.yml");
    assert.deepEqual(box.print("-i deep.yml -o -"), deepestByml);
  });

  test(`${build}: jumps, parents and schemas are followed only so far`, (t) => {
    const box = new Sandbox(t, program);
    box.write("web.txt", jumpWebText(15));
    assert.match(box.print("plays web.txt Torch").toString(), /too many paths/);
    box.write("web.txt", jumpWebText(1000));
    box.fails("plays web.txt Torch", 1, /the game ignores a Jump to 32 or more/);

    for (const [path, bytes] of Object.entries(longAncestry)) box.write(path, bytes);
    box.fails("resolve A/0.a__B.bgyml --romfs .", 0, /more than 32/);
    box.write("schema.json", excessiveSchema);
    box.fails("resolve A/100.a__B.bgyml --schema schema.json", 1, /nested too deeply/);
  });
}

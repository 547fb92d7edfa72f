import assert from "node:assert/strict";
import test from "node:test";
import { createWorkspace } from "../../wasm/src/index.ts";
import {
  conformanceCases,
  needsShared,
  readShared,
  realDatabases,
  realDictionaries,
  sha256,
} from "../support/shared.mjs";
import { convert, succeeded } from "./results.mjs";

const workspace = await createWorkspace();

function textOf(binary, options) {
  return convert(workspace, binary, "text", options).toString();
}

test("the reference tool's binaries print as it prints them", needsShared, () => {
  const cases = conformanceCases();
  assert.equal(cases.length, 78);
  for (const { stem, read } of cases) {
    assert.equal(textOf(read(".bin")), read(".expected.txt").toString(), stem);
    assert.equal(textOf(read(".bin"), { braces: false }), read(".nobraces.txt").toString(), stem);
  }
});

test("each of a case's three texts builds the same database", needsShared, () => {
  for (const { stem, game, platform, read } of conformanceCases()) {
    for (const ending of [".input.txt", ".expected.txt", ".nobraces.txt"]) {
      const binary = convert(workspace, read(ending), "bare", { game, platform });
      assert.equal(textOf(binary), read(".expected.txt").toString(), stem + ending);
    }
  }
});

for (const [path, expected] of realDatabases) {
  test(`${path} prints as the reference tool prints it, and saves unchanged`, needsShared, () => {
    succeeded(workspace.addDictionary(readShared(realDictionaries)));
    const original = readShared(path);
    const document = succeeded(workspace.open(path, original));
    assert.deepEqual(document.problems(), []);
    assert.equal(sha256(succeeded(document.save("text"))), expected);
    assert.ok(original.equals(succeeded(document.save("original"))));
    document.close();
  });
}

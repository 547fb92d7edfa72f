import assert from "node:assert/strict";
import test from "node:test";
import {
  bymlToYaml,
  checkYaml,
  createWorkspace,
  readPack,
  yamlToByml,
} from "../../wasm/src/index.ts";
import { plays } from "../../wasm/src/plays.ts";
import {
  deepestByml,
  excessiveByml,
  excessiveDatabases,
  excessiveSchema,
  excessiveYaml,
  jumpWebText,
  longAncestry,
} from "../support/excessive.mjs";
import { dictionary, effectsText } from "../support/invented.mjs";
import { notDatabases, oldYaml, zstdOfDictionaryWords } from "../support/wrong-files.mjs";
import { convert, failed, succeeded } from "./results.mjs";

const workspace = await createWorkspace();
const botw = { game: "UKing", platform: "NX" };
const totk = { game: "EXKing", platform: "NX" };
const newest = { version: 7, byteOrder: "little" };
const binary = convert(workspace, effectsText, "bare", botw);

const refusalOf = (result) => failed(result, "invalid").message;

/** A text may open with its errors, which then stand in the way of a save. */
function errorsOf(name, bytes) {
  const opened = workspace.open(name, bytes, name.endsWith(".txt") ? botw : {});
  if (!opened.ok) return refusalOf(opened);
  failed(opened.value.save("bare"), "has-errors");
  return JSON.stringify(opened.value.problems());
}

test("a database that is past a limit is refused, and the workspace lives on", () => {
  const files = excessiveDatabases((text) => convert(workspace, text, "bare", botw));
  for (const { name, bytes, refusal } of files) assert.match(errorsOf(name, bytes), refusal, name);
  assert.equal(convert(workspace, binary, "text").toString(), effectsText);
});

test("BYML and YAML that are past a limit are refused, and the deepest fit the stack", () => {
  for (const { name, bytes, refusal } of excessiveByml) {
    assert.match(refusalOf(bymlToYaml(workspace, name, bytes)), refusal);
  }
  for (const { name, bytes, refusal } of excessiveYaml) {
    assert.match(refusalOf(yamlToByml(workspace, name, bytes.toString(), newest)), refusal);
    assert.match(checkYaml(workspace, bytes.toString())[0].message, refusal);
  }
  const { text } = succeeded(bymlToYaml(workspace, "a", deepestByml));
  assert.ok(deepestByml.equals(succeeded(yamlToByml(workspace, "a", text, newest))));
});

test("a file that is too large is refused before it is copied", () => {
  // Its pages are never touched, so it takes no memory.
  const large = new Uint8Array(2 ** 30 + 1);
  for (const result of [
    workspace.open("a", large),
    workspace.addNames(large),
    readPack(workspace, "a", large),
    yamlToByml(workspace, "a", "a: 1", { base: large }),
  ]) {
    assert.match(refusalOf(result), /larger than 1 GiB/);
  }
});

test("jumps, parents and schemas are followed only so far", () => {
  const web = succeeded(workspace.open("a.txt", Buffer.from(jumpWebText(15)), totk));
  assert.equal(succeeded(plays(web, 1, { now: [], before: [], loops: [] })).complete, false);

  const { params } = workspace;
  assert.match(refusalOf(params.addSchema("a.json", excessiveSchema)), /nested too deeply/);
  const resolve = () => params.resolve("A/0.a__B.bgyml");
  while (resolve().error?.kind === "needs-files") {
    for (const path of resolve().error.paths) params.supply(path, longAncestry[path] ?? null);
  }
  assert.equal(succeeded(resolve()).ancestors.length, 32);
});

test("the wrong file is called what it is", () => {
  for (const { name, bytes, answer } of notDatabases) assert.match(errorsOf(name, bytes), answer);
  assert.equal(workspace.identify(oldYaml), "database");
  const [text, empty] = [Buffer.from(effectsText), Buffer.alloc(0)];
  for (const [result, answer] of [
    [bymlToYaml(workspace, "a", text), /not a BYML file: it is text/],
    [bymlToYaml(workspace, "a", empty), /not a BYML file: it is empty/],
    [bymlToYaml(workspace, "a", binary), /not a BYML file: it is an XLink database/],
    [workspace.open("a", deepestByml), /not an XLink database: it is a BYML file/],
    [readPack(workspace, "a", text), /not an archive: it is text/],
    [workspace.addNames(binary), /must be text, and this is an XLink database/],
    [workspace.addDictionary(text), /not a zstd dictionary/],
    [workspace.params.addSchema("a", binary), /must be text, and this is an XLink database/],
  ]) {
    assert.match(refusalOf(result), answer);
  }
});

test("another game's dictionary with the same id is suspected", async () => {
  const own = await createWorkspace();
  succeeded(own.addDictionary(dictionary(1, binary)));
  const compressed = convert(own, binary, "zstd");
  succeeded(own.addDictionary(dictionary(1, "Other words. ".repeat(100))));
  for (const bytes of [compressed, zstdOfDictionaryWords(1)]) {
    for (const result of [
      own.open("a", bytes),
      bymlToYaml(own, "a", bytes),
      readPack(own, "a", bytes),
    ]) {
      assert.match(refusalOf(result), /dictionary may be the wrong one/);
    }
  }
});

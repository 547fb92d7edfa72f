import assert from "node:assert/strict";
import { globSync } from "node:fs";
import test from "node:test";
import { zstdCompressSync, zstdDecompressSync } from "node:zlib";
import {
  bymlToYaml,
  checkYaml,
  createWorkspace,
  readPack,
  rewritePack,
  yamlToByml,
} from "../../wasm/src/index.ts";
import { sarc, storedYaz0 } from "../support/invented.mjs";
import { needsShared, readShared, realDictionaries, sharedPath } from "../support/shared.mjs";
import { failed, succeeded } from "./results.mjs";

const workspace = await createWorkspace();
const TOTK = { version: 7, byteOrder: "little" };
const TEXT = "Cups: 4\nHeat: 0.5\nLeaves: [Grey, 緑茶]\n";

function build(text, target = TOTK, name = "a.byml") {
  return Buffer.from(succeeded(yamlToByml(workspace, name, text, target)));
}

function contents(pack) {
  const { members } = succeeded(readPack(workspace, "a.pack", pack));
  return Object.fromEntries(members.map(({ name, bytes }) => [name, Buffer.from(bytes)]));
}

function rewrite(pack, changes, options) {
  return Buffer.from(succeeded(rewritePack(workspace, "a.pack", pack, changes, options)));
}

test("YAML builds for each version and byte order, and reads back", () => {
  for (const version of [1, 2, 3, 4, 5, 6, 7]) {
    for (const byteOrder of ["little", "big"]) {
      const read = succeeded(bymlToYaml(workspace, "a", build(TEXT, { version, byteOrder })));
      assert.deepEqual(read, { version, byteOrder, layers: [], notices: [], text: TEXT });
    }
  }
  for (const target of [{}, { version: 8, byteOrder: "big" }, { version: 2 }]) {
    assert.match(failed(yamlToByml(workspace, "a", TEXT, target), "invalid").message, /1 to 7/);
  }
});

test("a base gives the format and the compression, and comes back if no value differs", () => {
  const bare = build(TEXT, { version: 2, byteOrder: "big" });
  const base = storedYaz0(bare);
  assert.deepEqual(build(`# tea\n${TEXT}`, { base }), base);
  assert.deepEqual(build(TEXT, { base, bare: true }), bare);
  const text = TEXT.replace("4", "6");
  assert.deepEqual(succeeded(bymlToYaml(workspace, "a", build(text, { base }))), {
    version: 2,
    byteOrder: "big",
    layers: ["Yaz0"],
    notices: [],
    text,
  });
});

test("problems are placed as in a JavaScript string", () => {
  const text = "茶: 🍵\nA: !u -1\n🍵: 1\nB: !u -2\n";
  const problems = checkYaml(workspace, text);
  assert.deepEqual(
    problems.map(({ severity, line, to }) => [severity, line, text.slice(to - 2, to)]),
    [
      ["error", 2, "-1"],
      ["error", 4, "-2"],
    ],
  );
  assert.equal(failed(yamlToByml(workspace, "a", text, TOTK), "invalid").problems[0].line, 2);

  const retyped = TEXT.replace("0.5", "half");
  assert.deepEqual(checkYaml(workspace, retyped), []);
  const [error] = checkYaml(workspace, retyped, build(TEXT));
  assert.deepEqual([error.severity, error.line], ["error", 2]);
});

test("what is not a BYML or a pack, or is cut short, is refused with its place", () => {
  const pack = sarc({ a: Buffer.from("tea") });
  for (const bytes of [Buffer.alloc(0), build(TEXT).subarray(0, 30), pack.subarray(0, 30)]) {
    for (const read of [bymlToYaml, readPack]) {
      assert.equal(failed(read(workspace, "cut", bytes), "invalid").problems[0].file, "cut");
    }
  }
});

test("changes to a pack are made at once, and its compression stays", () => {
  const [a, b, c, d] = ["a", "bb", "ccc", ""].map((text) => Buffer.from(text));
  const pack = zstdCompressSync(sarc({ a, b, c }));
  assert.deepEqual(rewrite(pack, [{ kind: "change", name: "a", bytes: a }]), pack);
  const changes = [
    { kind: "change", name: "a", newName: "b" },
    { kind: "change", name: "b", newName: "a", bytes: d },
    { kind: "remove", name: "c" },
    { kind: "add", name: "c", bytes: b },
  ];
  const changed = rewrite(pack, changes);
  assert.deepEqual(contents(changed), { b: a, a: d, c: b });
  assert.deepEqual(zstdDecompressSync(changed), rewrite(pack, changes, { bare: true }));

  const refusal = (...list) => failed(rewritePack(workspace, "p", pack, list), "invalid").message;
  assert.match(refusal({ kind: "remove", name: "x" }), /no member .x/);
  assert.match(refusal(changes[2], changes[2]), /twice/);
  assert.match(refusal({ kind: "move", name: "a" }), /must be/);
  refusal(changes[0]);
  refusal(changes[3]);
});

test("random changes leave a pack holding what a map would", () => {
  let seed = 5;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const expected = {};
  let pack = sarc({});
  for (let round = 0; round < 200; round += 1) {
    const name = `Folder${below(3)}/${below(12)}`;
    const bytes = Buffer.alloc(below(40), round);
    const present = name in expected;
    const kind = present ? ["change", "remove"][below(2)] : "add";
    pack = rewrite(pack, [kind === "remove" ? { kind, name } : { kind, name, bytes }]);
    if (kind === "remove") delete expected[name];
    else expected[name] = bytes;
    assert.deepEqual(contents(pack), expected);
  }
});

const survey = (path, bytes) => workspace.bridge.expect("survey", { file: { path, bytes } });

test("a file's place in a mod is guessed from its name and content", () => {
  const guess = (name, bytes) => survey(name, bytes).modPath;
  const actor = sarc({ "Actor/Pot.engine__actor__ActorParam.bgyml": build(TEXT) });
  const wiiU = build(TEXT, { version: 2, byteOrder: "big" });
  assert.equal(guess("Pot.pack.zs", actor), "romfs/Pack/Actor/Pot.pack.zs");
  assert.equal(guess("ResidentCommon.pack.zs", actor), "romfs/Pack/ResidentCommon.pack.zs");
  assert.equal(guess("Pot.sbactorpack", sarc({})), "romfs/Actor/Pack/Pot.sbactorpack");
  assert.equal(guess("A.rstbl.byml.zs", wiiU), "romfs/RSDB/A.rstbl.byml.zs");
  assert.equal(guess("ActorInfo.product.sbyml", wiiU), "content/Actor/ActorInfo.product.sbyml");
  assert.equal(guess("Pot.bgyml.yml", TEXT), "romfs/Pot.bgyml.yml");
});

test("YAML is told from a list of user names that has a heading", () => {
  const kind = (name, text) => survey(name, text).kind;
  assert.equal(kind("names.txt", "SLink:\n  Frog\n  Bell\n"), "other");
  assert.equal(kind("pot.yml", "SLink:\n  Frog\n"), "yaml");
  assert.equal(kind("pot.txt", "Leaves:\n- {Name: Grey}\n"), "yaml");
  assert.equal(kind("pot.yaml", "not yet YAML\n"), "yaml");
});

test("a pack is outgrown if any member is new or larger, even if the whole is not", () => {
  const pack = (sizes) =>
    sarc(Object.fromEntries(Object.entries(sizes).map(([name, n]) => [name, Buffer.alloc(n)])));
  const outgrows = (sizes) =>
    succeeded(
      workspace.bridge.call("outgrows", { before: pack({ a: 64, b: 64 }), after: pack(sizes) }),
    );
  assert.equal(outgrows({ a: 64, b: 8 }), false);
  assert.equal(outgrows({ a: 100, b: 8 }), true);
  assert.equal(outgrows({ a: 64, c: 8 }), true);
});

test("an edit to one member of each real pack leaves the rest alone", needsShared, () => {
  const paths = globSync("corpus/totk/*/Pack/**/*.pack.zs", { cwd: sharedPath("") }).filter(
    (path) => path !== realDictionaries,
  );
  assert.ok(paths.length > 30);
  failed(readPack(workspace, "a", readShared(paths[0])), "needs-file");
  succeeded(workspace.addDictionary(readShared(realDictionaries)));
  for (const path of paths) {
    const pack = readShared(path);
    const before = contents(pack);
    const name = Object.keys(before).find((one) => one.endsWith(".bgyml"));
    const bytes = build(TEXT, { base: before[name] }, name);
    const edited = rewrite(pack, [{ kind: "change", name, bytes }]);
    assert.deepEqual(contents(edited), { ...before, [name]: bytes }, path);
    const layersOf = (file) => succeeded(readPack(workspace, path, file)).layers;
    assert.deepEqual(layersOf(edited), layersOf(pack), path);
  }
});

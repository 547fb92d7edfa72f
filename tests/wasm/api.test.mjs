import assert from "node:assert/strict";
import test from "node:test";
import { crc32, zstdCompressSync } from "node:zlib";
import { createWorkspace } from "../../wasm/src/index.ts";
import { dictionaryPack, editedText, effectsText, sarc, storedYaz0 } from "../support/invented.mjs";
import { convert, failed, succeeded } from "./results.mjs";

const wiiU = { game: "UKing", platform: "Cafe" };
const workspace = await createWorkspace();
const binary = convert(workspace, effectsText, "bare", wiiU);

function edit(document, user, from, to) {
  const page = document.findUser(user);
  return document.setText(page, document.text(page).replace(from, to));
}

function textOf(file, options) {
  return convert(workspace, file, "text", options).toString();
}

test("a text builds for every game and platform", () => {
  assert.equal(workspace.games().length, 20);
  assert.deepEqual(
    workspace.platforms().map(({ id }) => id),
    ["Cafe", "NX", "Ounce"],
  );
  for (const { id: game } of workspace.games()) {
    for (const { id: platform } of workspace.platforms()) {
      const built = convert(workspace, effectsText, "bare", { game, platform });
      const document = succeeded(workspace.open("a.belnk", built));
      assert.ok(
        document.info().games.some(({ id }) => id === game),
        game,
      );
      assert.equal(document.info().byteOrder, platform === "Cafe" ? "big" : "little");
      assert.equal(textOf(built), effectsText);
      document.close();
    }
  }
});

test("text without braces reads back", () => {
  const indented = textOf(binary, { braces: false });
  assert.doesNotMatch(indented, /[{}]/);
  assert.deepEqual(convert(workspace, indented, "bare", wiiU), binary);
});

test("a wrapped binary is opened, edited and saved", () => {
  const original = storedYaz0(binary);
  const document = succeeded(workspace.open("効果.sbelnk", original));
  assert.partialDeepStrictEqual(document.info(), {
    name: "効果.sbelnk",
    source: "binary",
    module: "ELink",
    version: 30,
    platform: "Wii U",
    encoding: "UTF-8",
    layers: ["Yaz0"],
  });
  assert.deepEqual(
    document.pages().map(({ id, kind, title }) => [id, kind, title]),
    [
      [0, "defines", "ParamDefines"],
      [1, "user", "Torch"],
      [2, "user", "Lamp"],
    ],
  );
  assert.deepEqual(document.saveChoices(), [
    { kind: "original", name: "効果.sbelnk" },
    { kind: "bare", name: "効果.belnk" },
    { kind: "text", name: "効果.belnk.txt" },
  ]);
  const untouched = succeeded(document.save("original"));

  assert.deepEqual(edit(document, "Torch", "0.5", "0.25"), []);
  assert.deepEqual(
    document.pages().map(({ edited }) => edited),
    [false, true, false],
  );
  const saved = Buffer.from(succeeded(document.save("original")));
  assert.equal(saved.toString("latin1", 0, 4), "Yaz0");
  assert.equal(textOf(saved), editedText);
  assert.ok(original.equals(untouched), "an earlier result is not overwritten by a later one");
});

test("problems are placed in JavaScript's units, and errors stop a save", () => {
  const document = succeeded(workspace.open("a.belnk", binary));
  const problems = edit(document, "Lamp", '"ほのお"', '"🔥ほ" Scael = 1');
  assert.partialDeepStrictEqual(problems, [{ page: 2, severity: "error", line: 12 }]);
  assert.equal(document.text(2).slice(problems[0].from, problems[0].to), "Scael");
  assert.deepEqual(document.problems(), problems);
  assert.equal(document.page(2).errors, 1);
  failed(document.save("bare"), "has-errors");
});

test("a text asks for its target, and a fragment for its base", () => {
  const text = Buffer.from(editedText);
  assert.equal(failed(workspace.open("a.txt", text), "needs-target").module, "ELink");
  assert.match(failed(workspace.open("a.txt", text, { game: "x" }), "invalid").message, /game/);
  const fragment = Buffer.from("Users { Candle { } }");
  failed(workspace.open("a.txt", fragment, wiiU), "needs-base");

  const base = succeeded(workspace.open("a.belnk", binary));
  const document = succeeded(workspace.open("a.txt", fragment, { base }));
  assert.deepEqual(convert(workspace, effectsText, "original", { base }), binary);
  base.close();
  assert.deepEqual(
    document
      .pages()
      .slice(1)
      .map(({ title }) => title),
    ["Torch", "Lamp", "Candle"],
  );
  assert.match(textOf(succeeded(document.save("original"))), /Candle/);
});

test("a dictionary is asked for by name, to save and to open", async () => {
  const [writer, reader] = [await createWorkspace(), await createWorkspace()];
  const document = succeeded(writer.open("a.belnk", binary));
  assert.equal(failed(document.save("zstd"), "needs-file").path, "Pack/ZsDic.pack.zs");
  failed(writer.addDictionary(binary), "invalid");
  succeeded(writer.addDictionary(dictionaryPack()));
  const compressed = succeeded(document.save("zstd"));

  assert.equal(failed(reader.open("a.zs", compressed), "needs-file").path, "Pack/ZsDic.pack.zs");
  succeeded(reader.addDictionary(dictionaryPack()));
  assert.deepEqual(convert(reader, compressed, "bare"), binary);
});

test("an archive with several databases asks which", () => {
  const pack = zstdCompressSync(sarc({ "a.belnk": binary, "b.belnk": binary }));
  const { members } = failed(workspace.open("a.pack.zs", pack), "needs-member");
  assert.deepEqual(members.toSorted(), ["a.belnk", "b.belnk"]);
  const document = succeeded(workspace.open("a.pack.zs", pack, { member: "b.belnk" }));
  edit(document, "Torch", "0.5", "0.25");
  const saved = succeeded(document.save("original"));
  assert.equal(textOf(saved, { member: "a.belnk" }), effectsText);
  assert.equal(textOf(saved, { member: "b.belnk" }), editedText);
});

test("a user known by hash is found by name, and a list names it in open documents", async () => {
  const own = await createWorkspace();
  const hash = `0x${crc32("Torch").toString(16).padStart(8, "0")}`;
  const hashed = convert(own, effectsText.replace("Torch", hash), "bare", wiiU);
  const document = succeeded(own.open("a.belnk", hashed));
  assert.partialDeepStrictEqual(document.page(document.findUser("Torch")), {
    title: hash,
    named: false,
  });
  assert.equal(document.findUser("Nobody"), null);
  assert.equal(succeeded(own.addNames(Buffer.from("Other\r\nTorch\r\n"))), 2);
  assert.partialDeepStrictEqual(document.page(1), { title: "Torch", named: true, edited: false });
  assert.ok(hashed.equals(succeeded(document.save("original"))));
});

test("files are told apart by their bytes", () => {
  const files = [
    binary,
    Buffer.from(effectsText),
    dictionaryPack(),
    Buffer.from("Torch\n"),
    Buffer.alloc(9),
  ];
  assert.deepEqual(
    files.map((file) => workspace.identify(file)),
    ["database", "database", "dictionary", "names", "unknown"],
  );
});

test("bad input comes back as a value, and the workspace lives on", () => {
  for (let at = 0; at < binary.length; at++) {
    const damaged = Buffer.from(binary);
    damaged[at] ^= 0xff;
    const opened = workspace.open("damaged.belnk", damaged);
    if (opened.ok) opened.value.close();
    else assert.equal(typeof failed(opened, "invalid").problems[0].offset, "number");
  }
  const stray = workspace.open("\ud800.txt", Buffer.from(`${effectsText}Stray`), wiiU);
  assert.partialDeepStrictEqual(failed(stray, "invalid").problems, [{ line: 54, column: 1 }]);
  assert.equal(textOf(binary), effectsText);
});

test("the deepest nesting that is allowed fits the stack, and deeper is an error", () => {
  const nested = (depth) => {
    const opening = Array.from({ length: depth }, (_, i) => `B[${i + 2}] { Execute = Blend {\n`);
    return `Torch { AssetCallTables { ${opening.join("")} A[1] { Execute = Asset { } } ${"} }".repeat(depth)} } }`;
  };
  const document = succeeded(workspace.open("a.belnk", binary));
  assert.deepEqual(document.setText(1, nested(199)), []);
  assert.match(textOf(succeeded(document.save("bare"))), /B\[0x000000c8\]/);
  assert.match(document.setText(1, nested(10_000))[0].message, /nested more than 200/);
});

test("a mistake of the calling program throws", () => {
  const document = succeeded(workspace.open("a.belnk", binary));
  assert.throws(() => document.text(3), /no such page/);
  document.close();
  assert.throws(() => document.pages(), /closed/);
});

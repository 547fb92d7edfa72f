import assert from "node:assert/strict";
import test from "node:test";
import { createWorkspace } from "../../wasm/src/index.ts";
import { rstb } from "../site/support/size-table.ts";
import { editedText, effectsText, emptySizeTable } from "../support/invented.mjs";
import { convert, failed, succeeded } from "./results.mjs";

const workspace = await createWorkspace();
const binary = convert(workspace, effectsText, "bare", { game: "UKing", platform: "Cafe" });
const open = (bytes = binary, options = {}) =>
  succeeded(workspace.open("a.belnk", Buffer.from(bytes), options));
const patch = (steps) => Buffer.from(`Patch {\nVersion = 1\n${steps}\n}`);
const paths = (changes) => changes.map(({ kind, path }) => `${kind} ${path}`);

function commit(document, { edits }) {
  for (const { page, text } of edits) assert.deepEqual(document.setText(page, text), []);
  return document;
}

function patched(steps, document = open()) {
  return commit(document, succeeded(document.proposePatch("p.txt", patch(steps))));
}

test("a proposal changes nothing until its edits are set, and they can be taken back", () => {
  const document = open();
  const lamp = document.findUser("Lamp");
  const lampText = document.text(lamp);
  const proposal = succeeded(
    document.proposePatch("p.txt", patch("Add @Users { Candle { } }\nRemove Lamp")),
  );
  assert.deepEqual(paths(proposal.changes), ["remove Lamp", "add Candle"]);
  assert.deepEqual(succeeded(document.changes()), []);

  commit(document, proposal);
  assert.equal(document.findUser("Lamp"), null);
  assert.deepEqual(paths(succeeded(document.changes())), paths(proposal.changes));
  document.setText(document.findUser("Candle"), null);
  document.setText(lamp, lampText);
  assert.ok(binary.equals(succeeded(document.save("bare"))));
});

test("a revert keeps the other changes, and the page's comments", () => {
  const document = open();
  const page = document.findUser("Torch");
  const commented = document.text(page).replace("EmitCount = 1", "EmitCount = 2 # twice");
  document.setText(page, commented.replace("Scale = 0.5", "Scale = 9"));
  commit(document, succeeded(document.revert(1)));
  assert.equal(document.text(page), commented);
  assert.match(
    succeeded(document.patch()),
    /Edit Torch\/Glow \{\n {4}EmitCount = 2 was 1\n {2}\}\n\}/,
  );
});

test("a page written on one line is laid out anew, but loses no comment", () => {
  const document = open();
  const page = document.findUser("Torch");
  document.setText(
    page,
    "# mine\nTorch { AssetCallTables { Glow[1] { Execute = Asset { Scale = 1 } } } } # all\n",
  );
  patched("Edit Torch/Glow { Scale = 2 }", document);
  assert.match(document.text(page), /^(?=.*# mine\n)(?=.*# all\n).* {8}Scale = 2.0\n/s);
});

test("commands are refused while there are errors, and a bad patch has its place", () => {
  const document = open();
  const [problem] = failed(
    document.proposePatch("p.txt", patch("Remove Lamb")),
    "invalid",
  ).problems;
  assert.deepEqual([problem.file, problem.line, problem.column], ["p.txt", 3, 8]);
  document.setText(document.findUser("Lamp"), "Lamp {");
  failed(document.changes(), "has-errors");
  failed(document.proposePatch("p.txt", patch("Remove Lamp")), "has-errors");
});

test("mods combine once each conflict has a choice", () => {
  const original = open();
  const mods = [open(editedText, { base: original }), patched("EditAll */Glow { Scale = 7 }")];
  const unsettled = succeeded(original.combine(mods));
  assert.equal(unsettled.edits, null);
  assert.deepEqual(
    unsettled.conflicts.map(({ path }) => path),
    ["Torch/Glow:Scale"],
  );
  commit(original, succeeded(original.combine(mods, [0])));
  assert.deepEqual(
    succeeded(original.changes()).map(({ after }) => after),
    ["0.25", "7.0"],
  );
});

test("a user is copied from another game, and a database is ported to one", () => {
  const later = patched(
    "Add Lamp { Hop { Execute = Jump => Glow } }",
    open(effectsText, { game: "totk" }),
  );
  const proposal = succeeded(open().proposeCopy(later, "Lamp", { as: "Lantern" }));
  assert.deepEqual(paths(proposal.changes), ["add Lantern"]);
  assert.match(proposal.warnings[0].message, /Lamp\/Hop is left out/);
  const ported = open(succeeded(later.port({ base: open() })).bytes);
  assert.deepEqual([ported.info().version, succeeded(ported.changes(open()))], [30, []]);
});

test("a file that has grown is measured, and gets its size table entry", () => {
  assert.equal(succeeded(open().measure()).outgrown, false);
  const document = patched("Copy Lamp => Lantern");
  const { after, outgrown, modPath } = succeeded(document.measure());
  assert.deepEqual([outgrown, modPath], [true, "content/ELink2/a.belnk"]);
  const table = { name: "t.rsizetable", bytes: emptySizeTable() };
  assert.deepEqual(
    [workspace.identify(table.bytes), workspace.identify(patch(""))],
    ["sizes", "patch"],
  );
  const files = [{ path: modPath, bytes: succeeded(document.save("bare")) }];
  assert.match(failed(workspace.updateSizes(table, files), "invalid").message, /a mod for Wii U/);
  table.bytes = rstb({ "Other.byml": 7 });
  const update = succeeded(workspace.updateSizes(table, files));
  assert.deepEqual(update.entries, [
    {
      name: "ELink2/a.belnk",
      before: null,
      needed: Math.ceil(after / 32) * 32 + 288,
      raised: true,
    },
  ]);
  assert.equal(update.bytes.length, table.bytes.length + 8);
});

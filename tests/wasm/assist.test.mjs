import assert from "node:assert/strict";
import test from "node:test";
import { Assist } from "../../wasm/src/assist.ts";
import { createWorkspace } from "../../wasm/src/index.ts";
import { needsShared, readShared } from "../support/shared.mjs";
import { convert, failed, succeeded } from "./results.mjs";

const workspace = await createWorkspace();
const source = `Metadata { ModuleType = ELink }
ParamDefines { SystemAssetParams { RuntimeAssetName = "" Red = 1.0 Green = 1.0 Blue = 1.0 } }
Users { Bell { } }`;
const binary = convert(workspace, source, "bare", { game: "UKing", platform: "Cafe" });

// What comes before each place takes more bytes than code units, and more of those than characters.
const bell = `Bell {  # 鈴😀
  AlwaysTriggers { 0x9 { Asset = 鳴る[0x1] } }
  AssetCallTables {
    鳴る[0x1] { Execute = Asset { RuntimeAssetName = "😀" Red = RANDOM { Min = 0.1 } } }
  }
}
`;

function open(text = bell) {
  const document = succeeded(workspace.open("a.belnk", binary));
  document.setText(1, text);
  return { document, assist: new Assist(document) };
}

function commit(document, result) {
  const edited = succeeded(result);
  for (const { page, text } of edited.edits) document.setText(page, text);
  return edited;
}

const slice = (text, { from, to }) => text.slice(from, to);

test("positions index the JavaScript string, in both directions", () => {
  const { document, assist } = open();
  const red = bell.indexOf("Red");
  assert.equal(slice(bell, assist.hover(1, red + 1)), "Red");
  assert.equal(slice(bell, assist.complete(1, red + 2)), "Red");
  assert.equal(assist.complete(1, bell.indexOf("鈴")), null);
  assert.equal(assist.definition(1, bell.indexOf("鳴る")).from, bell.lastIndexOf("鳴る"));
  assert.equal(slice(document.text(0), assist.definition(1, red)), "Red");
  assert.deepEqual(
    assist.references(1, bell.indexOf("鳴る")).map((hit) => [hit.line, slice(bell, hit)]),
    [
      [2, "鳴る"],
      [4, "鳴る"],
    ],
  );
  assert.deepEqual(
    assist.outline(1).map((item) => slice(bell, item.heading)),
    ["AlwaysTriggers", "0x9", "AssetCallTables", "鳴る"],
  );
  const { hits, total, pages } = assist.search({ text: "red", page: 1 });
  assert.deepEqual([total, pages, hits[0].from, hits[0].to], [1, 1, red, red + 3]);
  assert.ok(hits[0].preview.startsWith("Red", hits[0].previewFrom));
  for (const offset of [bell.indexOf("😀") + 1, 1e6]) assert.equal(assist.hover(1, offset), null);
});

test("the inspector reads and writes the text", () => {
  const { document, assist } = open();
  const { at, current, groups } = assist.inspect(1, bell.indexOf("Min"));
  assert.equal(current, "Execute:Red:Min");
  const [name, red, green] = groups[0].fields;
  assert.deepEqual([name.value, slice(bell, name.range)], ["😀", '"😀"']);
  assert.deepEqual([red.value, red.random.least, red.random.greatest], ["RANDOM", 0.1, 1]);
  assert.deepEqual([green.value, green.default, green.range], [null, "1.0", null]);
  const values = groups[0].color.ids.map((id, i) => ({ id, value: i < 2 ? `${i + 2}` : null }));
  commit(document, assist.setValues(1, at, values));
  assert.equal(document.text(1), bell.replace("RANDOM { Min = 0.1 }", "2.0 Green = 3.0"));
  failed(assist.setValues(1, at, [{ id: red.id, value: "pink" }]), "invalid");
});

test("commands change nothing until their edits are set", () => {
  const { document, assist } = open();
  const at = bell.lastIndexOf("鳴る");
  assert.equal(
    succeeded(assist.deleteTables(1, [at])).summary,
    "Deleted 1 call table and 1 trigger",
  );
  assert.deepEqual(succeeded(assist.deleteUser(1)).edits, [{ page: 1, text: null }]);
  assert.equal(document.text(1), bell);
  const copy = commit(document, assist.duplicateTables(1, [at]));
  assert.equal(slice(document.text(1), copy.reveal), "鳴る_Copy");
  commit(document, assist.renameTable(1, at, "Ring"));
  commit(document, assist.format(1));
  assert.equal(commit(document, assist.cloneUser(1, "Gong")).reveal.page, 2);
  commit(document, assist.renameUser(1, "Chime"));
  commit(document, assist.newUser("Horn"));
  failed(assist.newUser("Horn"), "invalid");
  assert.equal(commit(document, assist.replaceAll({ text: '😀"' }, 'Ding"')).edits.length, 2);
  assert.deepEqual(
    document.pages().map((page) => page.title),
    ["ParamDefines", "Chime", "Gong", "Horn"],
  );
  assert.deepEqual(document.problems(), []);
});

test("a fix has the place of its problem", () => {
  const { document, assist } = open(bell.replace("Red", "Rad"));
  const [problem] = document.problems();
  const [fix] = assist.fixes(1);
  assert.deepEqual(fix, {
    from: problem.from,
    to: problem.to,
    message: problem.message,
    title: "Change to 'Red'",
  });
  commit(document, assist.applyFix(1, fix));
  assert.equal(document.text(1), bell);
});

const oddities = {
  "ELink2DB.sbelnk": {
    "warning: another top-level": 1,
    "warning: this case is never reached": 5,
    "hint: another child": 75,
    "hint: this asset has no": 137,
    "hint: 0x4 is not a known value of Clip": 4,
    "hint: an EmitCount of 0": 1,
  },
  "SLink2DB.sbslnk": {
    "warning: this case is never reached": 3,
    "hint: nothing in this user reads": 2,
    "hint: this child has a weight of 0": 6,
    "hint: this asset has no": 321,
    "hint: this child plays for ever": 5,
  },
};

for (const [file, expected] of Object.entries(oddities)) {
  test(`${file} has only its known oddities, and only on request`, needsShared, () => {
    const document = succeeded(workspace.open(file, readShared(`corpus/botw/${file}`)));
    assert.deepEqual(document.problems(), []);
    new Assist(document).showOriginalProblems(true);
    const counts = {};
    for (const { severity, message } of document.problems()) {
      const line = `${severity}: ${message}`;
      const kind = Object.keys(expected).find((start) => line.startsWith(start)) ?? line;
      counts[kind] = (counts[kind] ?? 0) + 1;
    }
    assert.deepEqual(counts, expected);
    document.close();
  });
}

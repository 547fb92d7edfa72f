// Long runs of `get` and `set`, which keep a file's values open between calls.
import assert from "node:assert/strict";
import test from "node:test";
import { createWorkspace, memoryFiles, must, openProject } from "../../wasm/src/index.ts";
import { failed } from "./results.mjs";

const effects = `Metadata { ModuleType = ELink }
ParamDefines {
  CustomUserParams { Size = 1.0 }
  SystemAssetParams { Name = ""  Red = 1.0  Blue = 1.0 }
  TriggerParams { Red = 1.0 }
}
Users {
  Bell {
    Unknown = 0
    ActionSlots { Arm { Pull { 0x11 { Start = 3  Asset = Ring[0x1] } } } }
    AssetCallTables {
      # The loud one
      Ring[0x1] { Execute = Asset { Name = "ring"  Red = RANDOM { Min = 0  Max = 2 } } }
      Dice[0x2] {
        Execute = Random {
          1 => One[0x3] { Execute = Asset { Blue = 0.5 } }
          1 => Two[0x4] { Execute = Asset { } }
        }
      }
    }
  }
  Gong {
    Unknown = 0
    AssetCallTables { Ring[0x21] { Execute = Asset { Name = "gong" } } }
  }
}
`;

const curve = (property) =>
  `CURVE { Property = ${property}  Type = Standard  Points { (0, 0) (1, 1) } }`;
const numbers = ["0.25", "3", "unset", "nan", "red", "RANDOM { Min = 2  Max = 1 }"];

/** Each has paths, a field of theirs, and values of which some are wrong. */
const effectEdits = [
  [["Bell/Ring", "Bell/Dice/One", "*/**", "Bell/@ActionSlots/[0x11]"], "Red", numbers],
  [["Gong/Ring", "Bell/**"], "Blue", ["0.5", curve("Global::Wind"), curve("Local::Mood"), "inf"]],
  [["Bell/@UserParams", "@ParamDefines/CustomUserParams"], "Size", ["2", "nan"]],
  [["Bell/Ring", "*/Ring"], "Red:Min", ["-1", "5"]],
  [["Bell/Dice/*", "Bell/Dice/Two"], "@Case", ["0", "2", "-1", "nan"]],
  [["Bell/Dice/*", "*/Ring"], "@GUID", ["0x3", "0x31"]],
  [["Bell/Dice", "*/*"], "EmitCount", ["-1", "2", "many"]],
  [["Bell/@ActionSlots/[0x11]"], "End", ["1", "9"]],
  [["Gong/Ring"], "Execute", ["Blend { }", "Asset { Red = 4 }"]],
];

const table = `Actors:
${["Pan", "Pot", "Cup"].map((name, i) => `- {name: ${name}, price: ${i}, size: [1.0, 2.0], parts: [{id: a, n: 1}, {id: b, n: 2}]}`).join("\n")}
Hashes: [1, 2, 3]
`;
const tablePaths = ["/Hashes/0", "/Actors/*/price"].concat(
  ["0", "2", "Pan", "Lid", "name=Pot"].flatMap((row) =>
    ["name", "price", "size", "size/1", "parts/a/id", "parts/1/n", "parts/b/n", "fresh"].map(
      (field) => `/Actors/${row}/${field}`,
    ),
  ),
);
const tableValues = ["1", "2", "0.5", "a", "b", "Lid", "Pan", "[3, 4]", "!u 7", "null", "{"];

function chooser(seed) {
  let state = seed;
  return (list) => {
    state = (state * 48271) % 2147483647;
    return list[(state >> 8) % list.length];
  };
}

async function openTwice(name, text) {
  const files = memoryFiles();
  files.set(name, Buffer.from(text));
  const project = must(await openProject({ files }));
  return () => [project, must(project.open(name)), must(project.open(name))];
}

test("a run of sets in a database does what as many patches do", async () => {
  const open = await openTwice("effects.txt", effects);
  const outcomes = new Set();
  for (let seed = 1; seed <= 20; seed++) {
    const pick = chooser(seed);
    const [project, file, patched] = open();
    for (let i = 0; i < 40; i++) {
      const [paths, field, values] = pick(effectEdits);
      const [path, value] = [pick(paths), pick(values)];
      const step = `${path.includes("*") ? "EditAll" : "Edit"} ${path} { ${field} = ${value} }`;
      const [got, wanted] = [
        project.edit([{ file, path: `${path}:${field}`, value }]),
        patched.apply(`Patch {\nVersion = 1\n${step}\n}`),
      ].map((result) => result.value?.warnings.map(({ message }) => message).sort());
      assert.deepEqual(got, wanted, `${seed}: ${step}`);
      outcomes.add(got && Math.min(got.length, 1));
      for (const read of ["*", "*/**:Red", "@ParamDefines"]) {
        assert.deepEqual(file.get(read), patched.get(read), `${seed}: ${step}`);
      }
    }
    assert.deepEqual(must(file.bytes("bare")), must(patched.bytes("bare")));
  }
  assert.deepEqual(outcomes, new Set([undefined, 0, 1]));
});

test("a run of sets in a table does what each does alone", async () => {
  const open = await openTwice("ActorInfo.product.byml.yml", table);
  for (let seed = 1; seed <= 20; seed++) {
    const pick = chooser(seed);
    const [, file, stepwise] = open();
    for (let i = 0; i < 100; i++) {
      const [path, value, read] = [pick(tablePaths), pick(tableValues), pick(tablePaths)];
      assert.deepEqual(file.set(path, value), stepwise.set(path, value), `${path} ${value}`);
      // This needs the whole file.
      must(stepwise.info());
      assert.deepEqual(file.get(read), stepwise.get(read), `${path} ${value} ${read}`);
    }
    assert.deepEqual(must(file.bytes("bare")), must(stepwise.bytes("bare")));
  }
});

test("a step that fails takes back those of its call, and no earlier call's", async () => {
  const [project, file] = (await openTwice("effects.txt", effects))();
  must(file.set("Bell/Ring:Blue", 0.25));
  const steps = ["0.75", "nan"].map((value) => ({ file, path: "Bell/Ring:Blue", value }));
  failed(project.edit(steps), "invalid");
  assert.equal(must(file.get("Bell/Ring:Blue"))[0].value, "0.25");
});

test("a document's pages and its sets see each other", async () => {
  const workspace = await createWorkspace();
  const target = { game: "totk", platform: "nx" };
  const document = must(workspace.open("effects.txt", Buffer.from(effects), target));
  const page = document.findUser("Bell");
  must(document.set("Bell/Dice/One:Blue", 0.25));
  must(document.set("Gong/Ring:Name", "tam"));
  assert.match(document.text(page), /# The loud one.*Blue = 0\.25/s);

  must(document.set("Bell/Ring:Name", "peal"));
  const text = document.text(page);
  must(document.get("Bell/Ring:Name"));
  document.setText(page, text.replace("0.25", "0.125"));
  const values = (path) => must(document.get(path)).map(({ value }) => value);
  assert.deepEqual(values("*/**:Blue"), ["0.125"]);
  assert.deepEqual(values("*/Ring:Name").sort(), ['"peal"', '"tam"']);

  document.setText(page, `${text} {`);
  failed(document.set("Gong/Ring:Name", "late"), "has-errors");
});

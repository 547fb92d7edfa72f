import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "./sandbox.mjs";

/** Builds `text`, over a file built from `base` if there is one. Gives the messages and the YAML. */
function builder(t, base) {
  const box = new Sandbox(t);
  if (base) {
    box.write("base.yml", base);
    box.convert("-i base.yml -o base.byml");
  }
  let count = 0;
  const build = (text) => {
    const out = `${++count}.byml`;
    box.write("t.yml", text);
    const { status, stderr } = box.run(`-i t.yml ${base ? "--base base.byml" : ""} -o ${out}`);
    assert.equal(box.list().includes(out), status === 0);
    return { status, stderr, yaml: status === 0 ? box.textOf(out) : "" };
  };
  return {
    build,
    gives(text, yaml) {
      assert.deepEqual(build(text), { status: 0, stderr: "", yaml });
    },
    refuses(text, message) {
      const { status, stderr } = build(text);
      assert.match(stderr, message);
      assert.equal(status, 1);
    },
  };
}

test("an untagged number takes the type of the base's, and a tag overrides that", (t) => {
  const base = "{D: !f64 1.0, F: 1.0, I: 1, L: !l 1, U: !u 0x00000001}\n";
  const { gives, refuses } = builder(t, base);
  gives(
    "{D: 0.1, F: 3, I: 3.0, L: -5000000000, U: 4000000000}",
    "{D: !f64 0.1, F: 3.0, I: 3, L: !l -5000000000, U: !u 0xee6b2800}\n",
  );
  gives(
    base.replace("F: 1.0, I: 1", "F: !s 3, I: !f 2.5"),
    base.replace("F: 1.0, I: 1", "F: 3, I: 2.5"),
  );
  refuses(base.replace("I: 1", "I: 2.5"), /^t\.yml:1:26: error: .*an integer.*write !f 2\.5/);
  refuses(base.replace("!u 0x00000001", "-1"), /^t\.yml:1:\d+: error: .*unsigned.*write !s -1/);
});

const object = (id, actor, level, at, more = "") =>
  `- '!Parameters': {Level: ${level}}\n  HashId: ${id}\n${more}  Translate: [${at}]\n  UnitConfigName: ${actor}\n`;
const hash = (id) => `!u 0x0000000${id}`;
const crab = object(hash(1), "Crab", "1", "1.0, 2.0, 3.0", "  Scale: 2.0\n");
const kite = object(hash(2), "Kite", "1.5", "4.0, 5.0, 6.0");

test("types hold in a map whose objects are added, removed or moved", (t) => {
  const { build, gives, refuses } = builder(t, `Objs:\n${crab}${kite}`);
  gives(`Objs:\n${kite.replace("1.5", "2")}`, `Objs:\n${kite.replace("1.5", "2.0")}`);
  gives(
    `Objs:\n${object(3, "Kite", "7", "0, 0, 0")}${kite}${object(4, "Crab", "7.0", "0, 0, 0")}${crab}`,
    `Objs:\n${object(hash(3), "Kite", "7.0", "0.0, 0.0, 0.0")}${kite}${object(hash(4), "Crab", "7", "0.0, 0.0, 0.0")}${crab}`,
  );
  gives(
    `Objs:\n${crab.replace("Scale: 2.0", "Scale: [1, 2, 1]")}${kite}`,
    `Objs:\n${crab.replace("Scale: 2.0", "Scale: [1.0, 2.0, 1.0]")}${kite}`,
  );
  refuses(`Objs:\n${crab}${kite}${object(3, "Kite", "7", "0, 0")}`, /:13:14: error: .*vector of 3/);
  const unknown = build(`Objs:\n${crab}${kite}${object(3, "Moth", "7", "0, 0, 0")}`);
  assert.match(unknown.stderr, /:11:26: warning: .*not clear; write !s 7 or !f 7/);
});

test("a hash is signed or unsigned by its size, where the base has both", (t) => {
  const { gives } = builder(t, "Hashes: [5, 9, !u 0x90000000]\n");
  gives(
    "Hashes: [5, 7, 9, 0x90000000, 4000000000]",
    "Hashes: [5, 7, 9, !u 0x90000000, !u 0xee6b2800]\n",
  );
});

test("with no base, an item has the types of all its siblings", (t) => {
  const { build, gives, refuses } = builder(t);
  const rows = (...values) => values.map((value) => `- {V: ${value}}\n`).join("");
  gives(rows("1.5", "3", "2.5"), rows("1.5", "3.0", "2.5"));
  gives(rows("1", "2", "3.0"), rows("1", "2", "3"));
  gives(rows(hash(1), hash(2), "3"), rows(hash(1), hash(2), hash(3)));
  gives("Scale: [1, 2.5, 1]", "Scale: [1.0, 2.5, 1.0]\n");
  gives(rows("1", "2", "1.5", "2.5"), rows("1", "2", "1.5", "2.5"));
  refuses(rows("1", "2", "2.5"), /:3:7: error: the other items have an integer/);
  refuses("- V: 1.5\n- V: 2,5\n", /:2:6: error: .*a point, not a comma/);
  refuses("Scale: [0,5, 2.5, 1.0]", /:1:9: error: .*write 0\.5/);
  assert.match(build(rows(...Array(20).fill("1.5"), "1", "2")).stderr, /warning: most other items/);

  // What is printed says where a number really differs.
  gives(rows("1.5", "!s 3", "2.5"), rows("1.5", "!!int 3", "2.5"));
  gives(rows("1.5", "!!int 3", "2.5"), rows("1.5", "!!int 3", "2.5"));
});

test("a slip of shape is refused, unless a tag says that it is meant", (t) => {
  const base =
    "At: {X: 0.0, Y: 0.0}\nIsHot: true\nItems:\n- {Name: Cup}\nName: Pot\nScale: [1.0, 1.0, 1.0]\nSpeeds: [1.0, 2.0]\nWeight: 2.0\n";
  const { build, gives, refuses } = builder(t, base);
  for (const [from, slip, message, meant] of [
    ["[1.0, 1.0, 1.0]", "[0,5, 2.5, 1.0]", /:6:9: error: .*write 0\.5/, "!!seq [0,5, 2.5, 1.0]"],
    ["[1.0, 1.0, 1.0]", "[1.0, 1.0]", /:6:8: error: .*vector of 3.*!!seq/, "!!seq [1.0, 1.0]"],
    ["[1.0, 1.0, 1.0]", "2.0", /:6:8: error: .*an array here.*!f/, "!f 2.0"],
    [", Y: 0.0}", "}", /:1:5: error: .*vector of 2/],
    ["Weight: 2.0", "Weight: 1,5", /:8:9: error: .*not a comma.*!!str/, "Weight: !!str 1,5"],
    ["Weight: 2.0", "Weight: '3'", /:8:9: error: .*without quotes/],
    ["Weight: 2.0", "Weight: [3]", /:8:9: error: .*a float here.*!!seq/, "Weight: !!seq [3]"],
    ["Weight: 2.0", "Weight:", /:8:7: error: there is no value/, "Weight: null"],
    ["Pot", "123", /:5:7: error: .*put it in quotes/, "'123'"],
    ["true", "yes", /:2:8: error: .*true or false/],
    ["- {Name: Cup}", "  Name: Cup", /:3:1: error: .*starts with '- '/, "  !!map\n  Name: Cup"],
    [base, "- 1\n", /:1:1: error: .*a dictionary here.*!!seq/, "!!seq\n- 1\n"],
  ]) {
    refuses(base.replace(from, slip), message);
    if (meant) assert.partialDeepStrictEqual(build(base.replace(from, meant)), { stderr: "" });
  }
  gives(base.replace("2.0]", "2.0, 3]"), base.replace("2.0]", "2.0, 3.0]"));
});

test("a place that has two shapes in the base takes either", (t) => {
  const { gives } = builder(t, "- Fish: ''\n- Fish: [Carp]\n");
  gives("- Fish: [Eel]\n- Fish: ''\n", "- Fish: [Eel]\n- {Fish: ''}\n");
});

test("a text that is cut short says how much it removes", (t) => {
  const lines = Array.from({ length: 40 }, (_, i) => `- {Name: N${i}}\n`);
  const { build } = builder(t, `Rows:\n${lines.join("")}Version: 1\n`);
  const { stderr } = build(`Rows:\n${lines.slice(0, 5).join("")}`);
  assert.match(stderr, /^t\.yml:1:1: warning: this text removes 36 entries/);
  assert.equal(stderr.match(/warning/g).length, 1);
  assert.equal(build(`Rows:\n${lines.slice(2).join("")}Version: 1\n`).stderr, "");
});

test("Switch Toolbox's YAML is refused by name", (t) => {
  const text = "Version: 3\nIsBigEndian: True\nSupportPaths: False\nroot:\n  Cups: !ll 2\n";
  for (const base of ["", "Cups: 1"])
    builder(t, base).refuses(text, /^t\.yml:1:1: .*Switch Toolbox/);
});

test("a string in brackets may start with ?, : or -", (t) => {
  builder(t).gives("{A: ?Work/x, B: :b, C: -c}", "{A: '?Work/x', B: ':b', C: -c}\n");
});

test("check takes what building settles, and skips a schema's odd member", (t) => {
  const box = new Sandbox(t);
  const lamp = {
    Props: { Range: { Type: "f32", Value: 1 } },
    Embeds: {},
    Composites: { Odd: { Type: "demo__Bulb" } },
  };
  box.write("s.json", JSON.stringify({ demo__Lamp: lamp }));
  box.write("A.demo__Lamp.bgyml.yml", "Range: 2\nOdd: {Watts: 1}\n");
  const { status, stderr } = box.run("check A.demo__Lamp.bgyml.yml --schema s.json");
  assert.match(stderr, /^s\.json: warning: the member 'Odd' of demo__Lamp is skipped: .*\n$/);
  assert.equal(status, 0);
});

import assert from "node:assert/strict";
import { cpSync, renameSync, rmSync } from "node:fs";
import test from "node:test";
import { Sandbox } from "./sandbox.mjs";

const hashOf = (name, read = (byte) => byte) =>
  name.reduce((hash, byte) => (Math.imul(hash, 101) + read(byte)) >>> 0, 0);
const signed = (byte) => (byte << 24) >> 24;
const padded = (bytes) => Buffer.concat([bytes], Math.ceil(bytes.length / 8) * 8);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

function member(name, content, { hash = hashOf(Buffer.from(name)), stored = true } = {}) {
  return { hash, name: Buffer.from(stored ? name : ""), content };
}

const byHash = (members) => members.toSorted((a, b) => a.hash - b.hash);

function pack(members) {
  let [table, names, data] = [Buffer.alloc(0), Buffer.alloc(0), Buffer.alloc(0)];
  for (const { hash, name, content } of byHash(members)) {
    data = padded(data);
    const place = name.length > 0 ? 0x1000000 + names.length / 4 : 0;
    table = Buffer.concat([table, words(hash, place, data.length, data.length + content.length)]);
    if (place !== 0) names = padded(Buffer.concat([names, name, Buffer.alloc(1)]));
    data = Buffer.concat([data, Buffer.from(content)]);
  }
  const start = 40 + table.length + names.length;
  return Buffer.concat([
    ...[Buffer.from("SARC"), words(0xfeff0014, start + data.length, start, 0x100)],
    ...[Buffer.from("SFAT"), words(12 + members.length * 0x10000, 101), table],
    ...[Buffer.from("SFNT"), words(8), names, data],
  ]);
}

function membersOf(bytes) {
  const count = bytes.readUInt16LE(0x1a);
  const data = bytes.subarray(bytes.readUInt32LE(12));
  return Array.from({ length: count }, (_, index) => {
    const [hash, place, start, end] = [0, 4, 8, 12].map((at) =>
      bytes.readUInt32LE(32 + index * 16 + at),
    );
    const at = 40 + count * 16 + (place & 0xffffff) * 4;
    const name = bytes.subarray(at, place === 0 ? at : bytes.indexOf(0, at));
    return { hash, name, content: data.toString("utf8", start, end) };
  });
}

const shiftJis = Buffer.from("Sound/\x89\xb9.bin", "latin1");
const odd = [
  member(shiftJis, "Shift-JIS", { hash: hashOf(shiftJis, signed) }),
  member("Café.bin", "signed", { hash: hashOf(Buffer.from("Café.bin"), signed) }),
  member("Hidden.bin", "only a hash", { stored: false }),
];

function unpacked(t) {
  const box = new Sandbox(t);
  box.write("game/A.pack", pack([...odd, member("Plain.bin", "plain")]));
  box.convert("-i game -o tree");
  return box;
}

function rebuilt(box, name) {
  const { status, stderr } = box.run("-i tree --base game -o out");
  assert.equal(status, 0, stderr);
  return membersOf(box.read(`out/${name}`));
}

test("odd names and hashes stay when a member is added", (t) => {
  const box = unpacked(t);
  box.write("tree/A.pack/Né.bin", "new");
  const added = member("Né.bin", "new", { hash: hashOf(Buffer.from("Né.bin"), signed) });
  assert.deepEqual(rebuilt(box, "A.pack"), byHash([...odd, member("Plain.bin", "plain"), added]));
});

test("odd names and hashes stay when a member is renamed", (t) => {
  const box = unpacked(t);
  renameSync(box.path("tree/A.pack/Plain.bin"), box.path("tree/A.pack/Other.bin"));
  assert.deepEqual(rebuilt(box, "A.pack"), byHash([...odd, member("Other.bin", "plain")]));
});

test("odd names and hashes stay when a member is removed", (t) => {
  const box = unpacked(t);
  rmSync(box.path("tree/A.pack/Plain.bin"));
  assert.deepEqual(rebuilt(box, "A.pack"), byHash(odd));
});

test("members that go by their hashes keep them in a copy of the pack", (t) => {
  const box = unpacked(t);
  cpSync(box.path("tree/A.pack"), box.path("tree/B.pack"), { recursive: true });
  const copied = rebuilt(box, "B.pack");
  for (const { hash, content } of [odd[0], odd[2]]) {
    assert.equal(copied.find((found) => found.content === content).hash, hash);
  }
});

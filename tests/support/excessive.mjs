// Small files that are each past one of the limits in docs/limits.md.
import { zstdCompressSync } from "node:zlib";
import { effectsText, sarc, storedYaz0 } from "./invented.mjs";

const DEEP = 10_000;
const NEARLY_4_GB = 0xffff_fff0;

const range = (count, each) => Array.from({ length: count }, (_, index) => each(index));
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

function withWord(bytes, offset, value) {
  const copy = Buffer.from(bytes);
  copy.writeUInt32LE(value, offset);
  return copy;
}

function repeatedly(count, wrap, content) {
  return count === 0 ? content : repeatedly(count - 1, wrap, wrap(content));
}

/** A whole text whose one user, Torch, has these call tables. */
export function textWith(tables) {
  const defines = effectsText.slice(0, effectsText.indexOf("Users {"));
  return `${defines}Users { Torch { AssetCallTables {\n${tables.join("\n")}\n} } }\n`;
}

const asset = (guid, name = "A") => `A${guid}[${guid}] { Execute = Asset { Name = "${name}" } }`;
const blend = (guid) => `B${guid}[${guid}] { Execute = Blend {`;

export function nestedText(depth) {
  return textWith([...range(depth - 1, (i) => blend(i + 2)), asset(1), "} }".repeat(depth - 1)]);
}

/** Each level jumps twice to the next, so that there are 2 ** `levels` paths. */
export function jumpWebText(levels) {
  const guid = (level) => 3 * level + 1;
  const key = (level) => `${level < levels ? "B" : "A"}${guid(level)}[${guid(level)}]`;
  const jump = (own, level) => `J${own}[${own}] { Execute = Jump => ${key(level)} }`;
  const level = (i) =>
    `${blend(guid(i))} ${jump(guid(i) + 1, i + 1)} ${jump(guid(i) + 2, i + 1)} } }`;
  return textWith([...range(levels, level), asset(guid(levels))]);
}

/** Makes each of many containers the child of the one before it. */
function nestedDatabase(build) {
  const bytes = build(textWith(range(DEEP, (i) => `${blend(2 * i + 1)} ${asset(2 * i + 2)} } }`)));
  const tables = bytes.readUInt32LE(0x4c) + 0x30 + 2 * 2 * DEEP;
  const table = (index) => tables + 0x20 * index;
  const containers = range(2 * DEEP, (i) => i).filter((i) => bytes[table(i) + 6] & 1);
  for (const [i, next] of containers.slice(1).entries()) {
    const record = table(2 * DEEP) + bytes.readUInt32LE(table(containers[i]) + 0x18);
    words(next, next).copy(bytes, record + 4);
  }
  return bytes;
}

/** Lengthens the last string of the name table, which thousands of assets share. */
function databaseOfOneLongName(build) {
  const bytes = build(textWith(range(5000, (i) => asset(i + 1, "zzz"))));
  const start = bytes.subarray(0, bytes.lastIndexOf("zzz"));
  const longer = Buffer.concat([start, Buffer.alloc(2 ** 20, "z"), words(0)]);
  return withWord(longer, 4, longer.length);
}

/** Each of `arrays` lists the indices of the arrays that it holds. The first is the root. */
function bymlOfArrays(arrays) {
  const typesSize = (children) => 4 * Math.ceil(children.length / 4);
  const offsets = [16];
  for (const children of arrays) {
    offsets.push(offsets.at(-1) + 4 + typesSize(children) + 4 * children.length);
  }
  const nodes = arrays.flatMap((children) => [
    words(0xc0 + 0x100 * children.length),
    Buffer.concat([Buffer.alloc(children.length, 0xc0)], typesSize(children)),
    words(...children.map((child) => offsets[child])),
  ]);
  return Buffer.concat([Buffer.from("YB\x07\0"), words(0, 0, 16), ...nodes]);
}

/** Every member is the first one again. */
function sarcOfCopies(count, content) {
  const empty = Object.fromEntries(range(count - 1, (i) => [`${i}`, Buffer.alloc(0)]));
  const bytes = sarc({ ...empty, content });
  for (let i = 0; i < count; i++) words(0, content.length).copy(bytes, 0x28 + 16 * i);
  return bytes;
}

/** `build` gives the binary of a text for Breath of the Wild on Switch. */
export function excessiveDatabases(build) {
  const binary = build(effectsText);
  const yaz0 = storedYaz0(binary);
  yaz0.writeUInt32BE(NEARLY_4_GB, 4);
  const zstd = Buffer.concat([
    Buffer.from("28b52ffda0", "hex"),
    words(NEARLY_4_GB),
    Buffer.from("030010ff", "hex"),
  ]);
  const pack = sarc({ "a.belnk": binary });
  return [
    ["nested.txt", nestedText(DEEP), /nested more than 200/],
    ["unclosed.txt", textWith(range(DEEP, (i) => blend(i + 1))), /never closed/],
    ["braces.txt", textWith(["{".repeat(100 * DEEP)]), /expected|never closed/],
    ["nested.belnk", nestedDatabase(build), /nested more than 200/],
    ["one-long-name.belnk", databaseOfOneLongName(build), /text would be larger than 1 GiB/],
    ["size.belnk", withWord(binary, 4, NEARLY_4_GB), /size of 4294967280 bytes/],
    ["users.belnk", withWord(binary, 0x3c, NEARLY_4_GB), /the users' hashes/],
    ["size.sbelnk", yaz0, /4294967280 bytes, and the limit is 1 GiB/],
    ["size.belnk.zs", zstd, /4294967280 bytes, and the limit is 1 GiB/],
    ["size.pack", withWord(pack, 0x2c, NEARLY_4_GB), /SARC member a\.belnk/],
    ["layers.belnk.zs", repeatedly(17, zstdCompressSync, binary), /more than 16 layers/],
    ["layers.pack", repeatedly(1000, (inner) => sarc({ inner }), binary), /more than 16 layers/],
    ["paths.pack", repeatedly(8, (inner) => sarcOfCopies(100, inner), words(0)), /too much/],
  ].map(([name, content, refusal]) => ({ name, bytes: Buffer.from(content), refusal }));
}

const chainOfArrays = (depth, uses) =>
  bymlOfArrays(range(depth, (i) => range(i + 1 < depth ? uses : 0, () => i + 1)));

export const deepestByml = chainOfArrays(128, 1);

export const excessiveByml = [
  ["nested.byml", chainOfArrays(DEEP, 1), /nest more than 128 deep/],
  ["itself.byml", bymlOfArrays([[0]]), /holds itself/],
  ["shared.byml", chainOfArrays(100, 2), /larger than 512 MiB/],
  ["root.byml", withWord(bymlOfArrays([[]]), 12, NEARLY_4_GB), /the root/],
  ["count.byml", withWord(bymlOfArrays([[]]), 16, 0xffff_ffc0), /more children than fit/],
  [
    "blob.byml",
    Buffer.concat([bymlOfArrays([]), words(0x1c0, 0xa1, 28, NEARLY_4_GB)]),
    /binary data/,
  ],
].map(([name, bytes, refusal]) => ({ name, bytes, refusal }));

const aliases = range(100, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("");

export const excessiveYaml = [
  ["flow.yml", `a: ${"[".repeat(DEEP)}${"]".repeat(DEEP)}`, /nest more than 128 deep/],
  ["maps.yml", `a: ${"{a: ".repeat(DEEP)}`, /nest more than 128 deep/],
  ["block.yml", `${"- ".repeat(DEEP)}1`, /nest more than 128 deep/],
  ["itself.yml", "a: &a [*a]", /hold itself/],
  ["aliases.yml", `a0: &a0 [1]\n${aliases}`, /larger than 512 MiB/],
].map(([name, text, refusal]) => ({ name, bytes: Buffer.from(text), refusal }));

export const excessiveSchema = Buffer.from(`{"a": ${"[".repeat(DEEP)}${"]".repeat(DEEP)}}`);

/** Files by path, of which A/0.a__B.bgyml has 100 ancestors. */
export const longAncestry = Object.fromEntries(
  range(101, (i) => [
    `A/${i}.a__B.bgyml`,
    Buffer.from(i < 100 ? `$parent: Work/A/${i + 1}.a__B.gyml\nV${i}: 1\n` : "Last: 1\n"),
  ]),
);

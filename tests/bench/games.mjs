// Invented games of many packs.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { constants, zstdCompressSync } from "node:zlib";

const PLACEHOLDER = "Actor_00000";
const SARC_MULTIPLIER = 101;

export const actorName = (index) => `Actor_${String(index).padStart(5, "0")}`;

export function put(runner, path, content) {
  mkdirSync(dirname(runner.path(path)), { recursive: true });
  writeFileSync(runner.path(path), content);
}

function parameterText(kind) {
  const lines = [
    `$parent: Work/Component/Part${kind}/Default.demo__Part${kind}.gyml`,
    `ModelRef: ?Component/Model/${PLACEHOLDER}.demo__Model.bgyml`,
  ];
  for (let i = 0; i < 4 + (kind % 7) * 6; i++) {
    const word = Math.imul(kind * 64 + i + 1, 2654435761) >>> 0;
    lines.push(`Setting${word.toString(36)}: ${(word % 1000) / 8}e0`);
  }
  return `${lines.join("\n")}\n`;
}

/** Forty small parameter files, as an actor has. */
export function smallParts(runner, native) {
  return Array.from({ length: 40 }, (_, kind) => {
    put(runner, "part.yml", parameterText(kind));
    runner.seconds(native("-i part.yml -o out.bgyml -g totk -p switch"));
    return readFileSync(runner.path("out.bgyml"), "latin1");
  });
}

/**
 * Twenty files of 11 kB, which zstd packs to about a quarter. With the ending .byml their equal
 * containers are stored once, so that they mean the same in other bytes.
 */
export function largeParts(runner, native, ending) {
  return Array.from({ length: 20 }, (_, kind) => {
    const number = (i) => (Math.imul(kind * 4096 + i + 1, 2654435761) >>> 0) / 4099;
    const rows = Array.from(
      { length: 141 },
      (_, i) =>
        `- {Name: Bone${i}, Weight: ${number(i).toFixed(2)}, Group: ${i % 5}, Active: true, ` +
        `Offset: [${(i < 2 ? [0, 0, 0] : [number(i + 999), number(-i), i % 3]).map((one) => one.toFixed(1))}]}`,
    );
    put(runner, "part.yml", `Owner: ${PLACEHOLDER}\nBones:\n${rows.join("\n")}\n`);
    runner.seconds(native(`-i part.yml -o out${ending} -g totk -p switch`));
    return readFileSync(runner.path(`out${ending}`), "latin1");
  });
}

function archiveOf(members) {
  const padded = (text, size) => text.padEnd(Math.ceil(text.length / size) * size, "\0");
  const hashOf = (name) =>
    [...name].reduce((hash, c) => (Math.imul(hash, SARC_MULTIPLIER) + c.charCodeAt(0)) >>> 0, 0);
  const sorted = members.map((one) => [hashOf(one[0]), ...one]).sort((a, b) => a[0] - b[0]);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer).toString("latin1");
  let [table, names, data] = ["", "", ""];
  for (const [hash, name, content] of sorted) {
    table += words(hash, 2 ** 24 + names.length / 4, data.length, data.length + content.length);
    names += padded(`${name}\0`, 4);
    data += padded(content, 8);
  }
  const index = `SFAT${words(12 + members.length * 2 ** 16, SARC_MULTIPLIER)}${table}SFNT${words(8)}${names}`;
  const start = Math.ceil((20 + index.length) / 8) * 8;
  const header = `SARC${words(0xfeff0014, start + data.length, start, 0x100)}`;
  return Buffer.from(padded(header + index, 8) + data, "latin1");
}

export function inventPacks(runner, folder, parts, count, level = 3) {
  const params = { [constants.ZSTD_c_compressionLevel]: level };
  for (let i = 0; i < count; i++) {
    const actor = actorName(i);
    const members = parts.map((file, kind) => [
      `Component/Part${kind}/${actor}.demo__Part${kind}.bgyml`,
      file.replace(PLACEHOLDER, actor),
    ]);
    const pack = zstdCompressSync(archiveOf(members), { params });
    put(runner, `${folder}/romfs/Pack/Actor/${actor}.pack.zs`, pack);
  }
}

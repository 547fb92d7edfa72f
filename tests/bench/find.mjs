// Times `xlink find` against `zstd -d` on invented games. Both must be built optimised.
// Usage: node tests/bench/find.mjs [--runs N] [--packs N]
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { zstdCompressSync } from "node:zlib";
import { projectRoot } from "../support/shared.mjs";
import { Runner } from "./runner.mjs";

const MEMBERS = 40;
const PLACEHOLDER = "Actor_00000";
const SARC_MULTIPLIER = 101;

const { values: options } = parseArgs({
  options: { runs: { type: "string", default: "7" }, packs: { type: "string", default: "15000" } },
});
const runner = new Runner();
const xlink = (...words) => [join(projectRoot, "build/bin/xlink"), ...words];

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

function parameterFiles() {
  return Array.from({ length: MEMBERS }, (_, kind) => {
    writeFileSync(runner.path("part.yml"), parameterText(kind));
    runner.seconds(xlink("-i", "part.yml", "-o", "out.bgyml"));
    return readFileSync(runner.path("out.bgyml"), "latin1");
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

function inventGame(files, packs) {
  rmSync(runner.path("game"), { recursive: true, force: true });
  mkdirSync(runner.path("game/Pack/Actor"), { recursive: true });
  for (let i = 0; i < packs; i++) {
    const actor = `Actor_${String(i).padStart(5, "0")}`;
    const members = files.map((file, kind) => [
      `Component/Part${kind}/${actor}.demo__Part${kind}.bgyml`,
      file.replace(PLACEHOLDER, actor),
    ]);
    writeFileSync(
      runner.path(`game/Pack/Actor/${actor}.pack.zs`),
      zstdCompressSync(archiveOf(members)),
    );
  }
}

const jobs = {
  "A text that is nowhere": xlink("find", "game", "Samovar"),
  "A text in one pack": xlink("find", "game", "actor_00042"),
  "References to one file": xlink("find", "game", "Actor_00042.demo__Model.bgyml", "--references"),
  "A text in one member of every pack": xlink("find", "game", "Part7/Default"),
};

try {
  const files = parameterFiles();
  const runs = Number(options.runs);
  console.log(
    "| Packs | Job | Seconds | Times zstd -d | Peak memory |\n| --- | --- | --- | --- | --- |",
  );
  for (const packs of [Number(options.packs) / 10, Number(options.packs)]) {
    inventGame(files, packs);
    const floor = runner.measure("zstd -d -q -f -r game -o /dev/null".split(" "), runs, false);
    for (const [title, command] of Object.entries(jobs)) {
      const { seconds, mebibytes } = runner.measure(command, runs, false);
      const factor = (seconds / floor.seconds).toFixed(2);
      console.log(
        `| ${packs} | ${title} | ${seconds.toFixed(3)} | ${factor} | ${Math.round(mebibytes)} MiB |`,
      );
    }
  }
} finally {
  runner.close();
}

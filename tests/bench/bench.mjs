// Prints the tables of docs/speed.md.
import { copyFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { projectRoot, sharedPath } from "../support/shared.mjs";
import { inventedActors, inventedDatabase } from "./invented.mjs";
import { measurePage } from "./page.mjs";
import { median, Runner } from "./runner.mjs";
import { measureSizes } from "./sizes.mjs";

const { values: options, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: { peer: { type: "string" }, runs: { type: "string", default: "7" } },
});
const runs = Number(options.runs);
const runner = new Runner();
const commandOf =
  (...program) =>
  (words) => [...program, ...words.split(" ")];
const native = commandOf(join(projectRoot, "build/bin/xlink"));
const wasm = commandOf(process.execPath, join(projectRoot, "dist/node/xlink.js"));
const number = (value) => Math.round(value).toLocaleString("en");

function printTable(headings, rows) {
  const lines = [headings, headings.map(() => "---"), ...rows];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

/** Says whether the file is the real one. */
function supply(name, real, invent, flags) {
  if (existsSync(sharedPath(real))) {
    copyFileSync(sharedPath(real), runner.path(name));
    return true;
  }
  const [textName, text] = invent();
  writeFileSync(runner.path(textName), text);
  runner.seconds(native(`-i ${textName} -o ${name} ${flags}`));
  return false;
}

function prepare() {
  const wiiU = "-g botw -p wiiu";
  const real = supply(
    "db.bslnk",
    "corpus/botw/SLink2DB.bslnk",
    () => ["invented.txt", inventedDatabase()],
    wiiU,
  );
  supply(
    "actors.byml",
    "corpus/byml/botw/ActorInfo.product.byml",
    () => ["invented.yml", inventedActors()],
    wiiU,
  );
  for (const words of [
    "-i db.bslnk -o db.txt",
    "-i actors.byml -o actors.yml",
    // Both mods edit hundreds of the same users.
    "set db.bslnk */*1*:Volume 0.125 -o a.bslnk",
    "set db.bslnk */*1*:Lpf 0.125 -o b.bslnk",
    "-i a.bslnk -o a.txt",
  ]) {
    runner.seconds(native(words));
  }
  const size = number(statSync(runner.path("db.txt")).size);
  console.log(
    `${real ? "Real" : "Invented"} files. The sound database is ${size} bytes as text.\n`,
  );
}

function commands() {
  const toText = "-i db.bslnk -o out.txt -g UKing -p Cafe";
  const toBinary = "-i db.txt -o out.bslnk -g UKing -p Cafe";
  const jobs = [
    ["Sound database to text", native(toText), "2.0, 150 MiB"],
    ["Text to binary, read back", native(toBinary), "3.6, 126 MiB"],
    ["Edited text to binary, with its base", native("-i a.txt --base db.bslnk -o out.bslnk")],
    ["To text, with the npm package", wasm(toText), "2.0"],
    ["To binary, with the npm package", wasm(toBinary), "3.6"],
    ["Binary to Yaz0", native("-i db.bslnk -o out.sbslnk"), "0.58"],
    ["Diff of an edited copy", native("diff db.bslnk a.bslnk")],
    ["Merge of two edited copies", native("merge db.bslnk a.bslnk b.bslnk -o out.bslnk")],
    ["ActorInfo to YAML", native("-i actors.byml -o out.yml"), "1.0, 57 MiB"],
    ["YAML to BYML, read back", native("-i actors.yml -o out.byml -g botw -p wiiu"), "0.9, 80 MiB"],
  ];
  if (options.peer) {
    const peer = commandOf(resolve(options.peer));
    jobs.push(
      ["To text, with the peer", peer(toText)],
      ["To binary, with the peer", peer(toBinary)],
    );
  }
  const rows = jobs.map(([title, command, peer = ""]) => {
    const { seconds, units, mebibytes } = runner.measure(command, runs);
    return [title, seconds.toFixed(3), units.toFixed(2), `${number(mebibytes)} MiB`, peer];
  });
  printTable(["Job", "Seconds", "Units", "Peak memory", "Peer, in units"], rows);
}

async function page() {
  const unit = median(Array.from({ length: runs }, () => runner.unit()));
  const { subject, rows } = await measurePage(Math.min(runs, 5));
  printTable(
    [`In Chromium, on ${subject}`, "Milliseconds", "Units"],
    rows.map(({ title, milliseconds }) => [
      title,
      milliseconds,
      (milliseconds / 1000 / unit).toFixed(2),
    ]),
  );
}

async function sizes() {
  const rows = await measureSizes();
  printTable(
    ["Download", "kB, gzipped"],
    rows.map(({ title, bytes }) => [title, (bytes / 1000).toFixed(1)]),
  );
}

try {
  prepare();
  for (const [name, table] of Object.entries({ commands, page, sizes })) {
    if (asked.length === 0 || asked.includes(name)) await table();
  }
} finally {
  runner.close();
}

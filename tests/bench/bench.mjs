// Prints the tables of docs/speed.md.
import { copyFileSync, existsSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { projectRoot, sharedPath } from "../support/shared.mjs";
import { copiesOfDatabase, measureGrowth, modding } from "./growth.mjs";
import { inventedActors, inventedDatabase } from "./invented.mjs";
import { measureMods } from "./mods.mjs";
import { measureEditor, measureFiles, measureOpening } from "./page.mjs";
import { measurePageMods } from "./page-mods.mjs";
import { Runner } from "./runner.mjs";
import { measureSizes } from "./sizes.mjs";
import { measureValues } from "./values.mjs";

const { values: options, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: {
    peer: { type: "string" },
    runs: { type: "string", default: "7" },
    only: { type: "string", default: "" },
  },
});
const runs = Number(options.runs);
const pageRuns = Math.min(runs, 5);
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
    "-i actors.byml -o alone.yml",
    ...modding.map((words) => words.replaceAll("@", "db")),
    "-i dba.bslnk -o dba.txt",
    "-i db.txt -o db.bslnk.zs -g totk -p switch --no-dict",
  ]) {
    runner.seconds(native(words));
  }
  const size = number(statSync(runner.path("db.txt")).size);
  console.log(
    `${real ? "Real" : "Invented"} files. The sound database is ${size} bytes as text.\n`,
  );
}

function commandRows() {
  const toText = "-i db.bslnk -o out.txt -g UKing -p Cafe";
  const toBinary = "-i db.txt -o out.bslnk -g UKing -p Cafe";
  const list = [
    ["Sound database to text", native(toText), "2.0, 150 MiB"],
    ["Text to binary, read back", native(toBinary), "3.6, 126 MiB"],
    ["Edited text to binary, with its base", native("-i dba.txt --base db.bslnk -o out.bslnk")],
    ["To text, with the npm package", wasm(toText), "2.0"],
    ["To binary, with the npm package", wasm(toBinary), "3.6"],
    ["Binary to Yaz0", native("-i db.bslnk -o out.sbslnk"), "0.58"],
    ["Diff of an edited copy", native("diff db.bslnk dba.bslnk")],
    ["Merge of two edited copies", native("merge db.bslnk dba.bslnk dbb.bslnk -o out.bslnk")],
    ["Find every name with an e", native("find db.bslnk e")],
    ["ActorInfo to YAML", native("-i actors.byml -o out.yml"), "1.0, 57 MiB"],
    ["YAML to BYML, read back", native("-i alone.yml -o out.byml -g botw -p wiiu"), "0.9, 80 MiB"],
    ["The same, with its base", native("-i actors.yml --base actors.byml -o out.byml")],
  ];
  if (options.peer) {
    const peer = commandOf(resolve(options.peer));
    list.push(
      ["To text, with the peer", peer(toText)],
      ["To binary, with the peer", peer(toBinary)],
    );
  }
  return list.map(([title, command, peer = ""]) => {
    const { seconds, units, mebibytes } = runner.measure(command, runs);
    return [title, seconds.toFixed(3), units.toFixed(2), `${number(mebibytes)} MiB`, peer];
  });
}

async function pageRows() {
  const rows = await measureFiles(runner.path("db.bslnk.zs"), pageRuns, () => runner.unit());
  return rows.map(({ title, seconds, units }) => [
    title,
    seconds.toFixed(3),
    units.toFixed(2),
    "",
    "",
  ]);
}

function printJobs(rows) {
  printTable(["Job", "Seconds", "Units", "Peak memory", "Peer, in units"], rows);
}

async function editor() {
  const { subject, rows } = await measureEditor(pageRuns);
  printTable([`In Chromium, on ${subject}`, "Milliseconds"], rows);
}

async function growth() {
  const factor = (large, small) => (large / small).toFixed(1);
  printTable(
    ["Job", "Seconds", "At ten times the size", "Factor", "Of memory"],
    Array.from(measureGrowth(runner, native, runs, options.only), ({ title, small, large }) => [
      title,
      small.seconds.toFixed(3),
      large.seconds.toFixed(3),
      factor(large.seconds, small.seconds),
      factor(large.mebibytes, small.mebibytes),
    ]),
  );
  if (options.only) return;
  for (const words of copiesOfDatabase(runner, "large", 10)) {
    runner.seconds(native(words.replaceAll("@", "large")));
  }
  const seconds = await measureOpening(runner.path("large.bslnk"));
  console.log(`The page opens the tenfold database in ${seconds.toFixed(1)} s.\n`);
}

function mods() {
  printTable(
    ["Job", "Seconds", "Times zstd -d", "Peak memory"],
    Array.from(measureMods(runner, native, runs), ({ title, seconds, factor, mebibytes }) => [
      title,
      seconds.toFixed(3),
      factor.toFixed(2),
      `${number(mebibytes)} MiB`,
    ]),
  );
}

async function workers() {
  const rows = await Array.fromAsync(measurePageMods(native, Math.min(runs, 3)));
  printTable(
    ["Job in the page", "Seconds", "The command", "Factor"],
    rows.map(({ title, seconds, native }) => [
      title,
      seconds.toFixed(2),
      native.toFixed(2),
      (seconds / native).toFixed(1),
    ]),
  );
}

async function values() {
  const rows = await measureValues(runner, Math.min(runs, 3));
  printTable(
    ["45,000 calls of the npm package", "Seconds"],
    rows.map(({ title, seconds }) => [title, seconds.toFixed(2)]),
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
  const wanted = (name) => asked.length === 0 || asked.includes(name);
  const jobs = [
    ...(wanted("commands") ? commandRows() : []),
    ...(wanted("page") ? await pageRows() : []),
  ];
  if (jobs.length > 0) printJobs(jobs);
  for (const [name, table] of Object.entries({ values, mods, workers, editor, growth, sizes })) {
    if (wanted(name)) await table();
  }
} finally {
  runner.close();
}

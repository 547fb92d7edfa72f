// Prints the table of docs/speed.md.
import { spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { projectRoot, sharedPath } from "../support/shared.mjs";
import { inventedDatabase } from "./invented.mjs";

const runs = 7;
const xlink = join(projectRoot, "build/bin/xlink");
const folder = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "linkwright-"));

function seconds(program, words) {
  const output = openSync(join(folder, "stdout"), "w");
  const start = performance.now();
  const run = spawnSync(program, words, { cwd: folder, stdio: ["ignore", output, "inherit"] });
  const elapsed = (performance.now() - start) / 1000;
  closeSync(output);
  if (run.status !== 0) throw new Error(`${program} ${words.join(" ")} failed`);
  return elapsed;
}

const ours = (command) => seconds(xlink, command.split(" "));
const unit = () => seconds("gzip", ["-1", "-c", "db.txt"]);
const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

function prepare() {
  const real = sharedPath("corpus/botw/SLink2DB.bslnk");
  if (!existsSync(real)) writeFileSync(join(folder, "invented.txt"), inventedDatabase());
  seconds(xlink, [
    "-i",
    existsSync(real) ? real : "invented.txt",
    "-o",
    "db.bslnk",
    "-g",
    "botw",
    "-p",
    "wiiu",
  ]);
  ours("-i db.bslnk -o db.txt");
  // Both mods edit hundreds of the same users.
  ours("set db.bslnk */*1*:Volume 0.125 -o a.bslnk");
  ours("set db.bslnk */*1*:Lpf 0.125 -o b.bslnk");
  ours("-i a.bslnk -o a.txt");
  return existsSync(real) ? "Breath of the Wild's SLink" : "An invented database";
}

const jobs = [
  ["Binary to text", "-i db.bslnk -o out.txt", "2.0"],
  ["Text to binary, read back", "-i db.txt -o out.bslnk -g botw -p wiiu", "3.6"],
  ["Edited text to binary, with its base", "-i a.txt --base db.bslnk -o out.bslnk", ""],
  ["Binary to Yaz0", "-i db.bslnk -o out.sbslnk", ""],
  ["Diff of an edited copy", "diff db.bslnk a.bslnk", ""],
  ["Merge of two edited copies", "merge db.bslnk a.bslnk b.bslnk -o out.bslnk", ""],
];

try {
  const name = prepare();
  console.log(`${name}, ${statSync(join(folder, "db.txt")).size} bytes as text\n`);
  console.log("| Job | Seconds | Units | Reference tool, units |\n|---|---|---|---|");
  for (const [title, command, reference] of jobs) {
    const pairs = Array.from({ length: runs }, () => [ours(command), unit()]);
    const time = median(pairs.map(([job]) => job)).toFixed(3);
    const units = median(pairs.map(([job, gzip]) => job / gzip)).toFixed(2);
    console.log(`| ${title} | ${time} | ${units} | ${reference} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}

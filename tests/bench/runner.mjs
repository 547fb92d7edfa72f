// Times whole processes in a folder in memory, each run paired with one of the unit.
import { spawnSync } from "node:child_process";
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export class Runner {
  constructor(parent = existsSync("/dev/shm") ? "/dev/shm" : tmpdir()) {
    this.folder = mkdtempSync(join(parent, "linkwright-"));
  }

  path(name) {
    return join(this.folder, name);
  }

  /** First removes the last run's output, whose name starts with "out". */
  seconds([program, ...words]) {
    for (const name of readdirSync(this.folder)) {
      if (name.startsWith("out")) rmSync(this.path(name), { recursive: true });
    }
    const output = openSync(this.path("stdout"), "w");
    const start = performance.now();
    const run = spawnSync(program, words, {
      cwd: this.folder,
      stdio: ["ignore", output, "pipe"],
      maxBuffer: 2 ** 28,
    });
    const elapsed = (performance.now() - start) / 1000;
    closeSync(output);
    if (run.status !== 0) throw new Error(`${program} ${words.join(" ")} failed\n${run.stderr}`);
    return elapsed;
  }

  unit() {
    return this.seconds(["gzip", "-1", "-c", "db.txt"]);
  }

  measure(command, runs, paired = true) {
    this.seconds(["time", "-f", "%M", "-o", "peak", ...command]);
    const pairs = Array.from({ length: runs }, () => [
      this.seconds(command),
      paired ? this.unit() : Number.NaN,
    ]);
    return {
      seconds: median(pairs.map(([job]) => job)),
      units: median(pairs.map(([job, unit]) => job / unit)),
      mebibytes: Number(readFileSync(this.path("peak"), "utf8")) / 1024,
    };
  }

  close() {
    rmSync(this.folder, { recursive: true });
  }
}

// Times whole processes in a folder in memory, each run paired with one of the unit.
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export class Runner {
  folder = mkdtempSync(join(existsSync("/dev/shm") ? "/dev/shm" : tmpdir(), "linkwright-"));

  path(name) {
    return join(this.folder, name);
  }

  seconds([program, ...words]) {
    const output = openSync(this.path("stdout"), "w");
    const start = performance.now();
    const run = spawnSync(program, words, { cwd: this.folder, stdio: ["ignore", output, "pipe"] });
    const elapsed = (performance.now() - start) / 1000;
    closeSync(output);
    if (run.status !== 0) throw new Error(`${program} ${words.join(" ")} failed\n${run.stderr}`);
    return elapsed;
  }

  unit() {
    return this.seconds(["gzip", "-1", "-c", "db.txt"]);
  }

  measure(command, runs) {
    this.seconds(["time", "-f", "%M", "-o", "peak", ...command]);
    const pairs = Array.from({ length: runs }, () => [this.seconds(command), this.unit()]);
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

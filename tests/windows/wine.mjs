// These tests run within with-wine.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { projectRoot } from "../support/shared.mjs";

const HANG = 60_000;

export const exe = join(projectRoot, "build/bin/xlink.exe");
export const linuxCommand = join(projectRoot, "build/bin/xlink");

/** Wine shows the whole file system as Z:. */
export const onDrive = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Makes a sandbox a drive, as "m:", or a share, as "unc/host/share". */
export function attach(t, box, device) {
  const link = join(process.env.WINEPREFIX, "dosdevices", device);
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { force: true });
  symlinkSync(box.folder, link);
  t.after(() => rmSync(link));
}

/** A program that runs on, until the test ends at the latest. */
export class Running {
  printed = "";

  constructor(t, box, [program, ...words]) {
    this.child = spawn(program, words, { cwd: box.folder, timeout: HANG, killSignal: "SIGKILL" });
    this.ended = once(this.child, "close");
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.setEncoding("utf8").on("data", (more) => (this.printed += more));
    t.after(() => this.child.kill("SIGKILL"));
  }

  /** Wine loses a key that comes before the program has begun to read. */
  async pressEnterUntilEnded() {
    this.child.stdin.on("error", (error) => assert.equal(error.code, "EPIPE"));
    const pressing = setInterval(() => this.child.stdin.write("\r"), 200);
    return await this.ended.finally(() => clearInterval(pressing));
  }

  async prints(pattern) {
    await until(
      () => pattern.test(this.printed),
      () => `${pattern} is not in ${JSON.stringify(this.printed)}`,
    );
  }
}

export async function until(isSo, describe = () => `never ${isSo}`) {
  for (const deadline = Date.now() + HANG; !isSo(); await setTimeout(5)) {
    if (Date.now() > deadline) throw new Error(describe());
  }
}

/** Runs a line of a batch file, in which `xlink` is ours. */
export function inBatchFile(t, box, line) {
  box.write("run.bat", `@echo off\r\n${line.replace(/^ *xlink/gm, `"${onDrive(exe)}"`)}\r\n`);
  return new Running(t, box, ["wine", "cmd", "/c", "run.bat"]);
}

/** On a terminal, for which Wine makes a console. The program is alone in it. */
export function inConsole(t, box, words) {
  const line = `stty cols 200 rows 50; exec wine ${words}`;
  return new Running(t, box, ["script", "--quiet", "--return", "--command", line, "/dev/null"]);
}

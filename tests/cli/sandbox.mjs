import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { editedText, effectsText } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";

/** Set by tests/windows/with-wine. */
export const underWine = Boolean(process.env.LINKWRIGHT_WINE);

export const xlinkPath = join(projectRoot, underWine ? "tests/windows/bin" : "build/bin", "xlink");

/** Ends a command that would never finish. */
const HANG = 120_000;

/** What starts each build of the command. */
export const programs = {
  native: [xlinkPath],
  ...(!underWine && { npm: [process.execPath, join(projectRoot, "dist/node/xlink.js")] }),
};

/** A folder that lasts for one test. It starts with a.txt, and edited.txt, which differs a little. */
export class Sandbox {
  constructor(test, program = programs.native) {
    this.program = program;
    this.folder = mkdtempSync(join(tmpdir(), "xlink-test-"));
    test.after(() => rmSync(this.folder, { recursive: true }));
    this.write("a.txt", effectsText);
    this.write("edited.txt", editedText);
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, content) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  edit(name, from, to) {
    const text = this.read(name).toString();
    assert.notEqual(text.replace(from, to), text, `${name} lacks ${from}`);
    this.write(name, text.replace(from, to));
  }

  has(name) {
    return existsSync(this.path(name));
  }

  /** At any depth, hidden ones too. */
  filesIn(folder) {
    return readdirSync(this.path(folder), { recursive: true })
      .filter((path) => statSync(join(this.path(folder), path)).isFile())
      .sort();
  }

  /** The bytes of every file, by its path. */
  snapshot(folder = ".") {
    return Object.fromEntries(
      this.filesIn(folder).map((path) => [path, this.read(join(folder, path))]),
    );
  }

  list() {
    return readdirSync(this.folder).sort();
  }

  /** `command` is a list of arguments, or a string of them without spaces of their own. */
  run(command, input = "") {
    const words = typeof command === "string" ? command.split(" ").filter(Boolean) : command;
    const [file, ...rest] = [...this.program, ...words];
    const limits = { maxBuffer: 2 ** 28, timeout: HANG };
    const result = spawnSync(file, rest, { cwd: this.folder, input, ...limits });
    assert.ifError(result.error);
    return { status: result.status, stdout: result.stdout, stderr: result.stderr.toString() };
  }

  /** Expects success and no message, and gives what was printed. */
  print(command, input) {
    const { status, stdout, stderr } = this.run(command, input);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: "" }, `xlink ${command}`);
    return stdout;
  }

  /** Expects success in silence. */
  convert(command) {
    assert.equal(this.print(command).toString(), "");
  }

  fails(command, expectedStatus, message) {
    const { status, stderr } = this.run(command);
    assert.match(stderr, message, `xlink ${command}`);
    assert.equal(status, expectedStatus, `xlink ${command}`);
  }

  /** Expects a refusal that leaves every file as it was. */
  refuses(command, message) {
    const before = this.snapshot();
    this.fails(command, 1, message);
    assert.deepEqual(this.snapshot(), before, `xlink ${command}`);
  }

  get(file, path) {
    return this.print(["get", file, path]).toString().trimEnd();
  }

  textOf(command) {
    return this.print(`-i ${command} -o -`).toString();
  }

  info(command) {
    return JSON.parse(this.print(`info ${command} --json`));
  }
}

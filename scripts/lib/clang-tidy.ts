// Runs clang-tidy on every C++ source file, or on those under the paths given as arguments.
// A pass is remembered by a hash of all that it depended on, and is not repeated.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, relative } from "node:path";

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
}

const databaseFolder = "build/clang-tidy";
const passedFolder = ".tools/tidy-passed";
const includeRoots = ["core", "tests", "wasm"];
const clangTidy = ".tools/tidy/bin/clang-tidy";
// It comes without the compiler's own headers.
const resourceFolder = execFileSync("clang", ["-print-resource-dir"], { encoding: "utf8" }).trim();
// Those for SSE use builtins that this later version has dropped. Only fast_float includes them.
const withoutIntrinsics = "--extra-arg=-U__SSE2__";
// The first two stand for the versions of every third-party header and of clang-tidy.
const settingsFiles = ["environment.yml", ".tools/tidy/.linkwright-stamp", ".clang-tidy"];

/** A source file, or the folder that a bundle stands for. */
function nameOf(file: string): string {
  return relative(".", file).replace(/^build\/\w+\/bundles\/(.*\/)all\.cpp$/, "$1");
}

function settingsFor(file: string): string {
  return nameOf(file).startsWith("tests/") ? "tests/.clang-tidy" : ".clang-tidy";
}

function readCommands(buildFolder: string, sources: RegExp): CompileCommand[] {
  const commands: CompileCommand[] = JSON.parse(
    readFileSync(join(buildFolder, "compile_commands.json"), "utf8"),
  );
  return commands.filter(({ file }) => sources.test(nameOf(file)));
}

// clang-tidy does not run em++, so it has to be told what that wrapper would add.
function withEmscriptenFlags(entry: CompileCommand): CompileCommand {
  const flags = execFileSync("em++", ["--cflags", "-fwasm-exceptions"], { encoding: "utf8" });
  return { ...entry, command: `${entry.command} ${flags.trim()}` };
}

function projectFilesReadBy(file: string, found = new Set<string>()): Set<string> {
  if (found.has(file)) return found;
  found.add(file);
  for (const [, name = ""] of readFileSync(file, "utf8").matchAll(/^#include "(.+?)"/gm)) {
    const header = [dirname(file), ...includeRoots]
      .map((root) => join(root, name))
      .find(existsSync);
    if (header) projectFilesReadBy(header, found);
  }
  return found;
}

function passMarker({ command, file }: CompileCommand): string {
  const source = relative(".", file);
  const inputs = [...settingsFiles, settingsFor(file), ...projectFilesReadBy(source)];
  const hash = createHash("sha256").update(command);
  for (const input of inputs.filter(existsSync)) hash.update(input).update(readFileSync(input));
  return join(passedFolder, hash.digest("hex"));
}

function check(file: string): Promise<boolean> {
  return new Promise((resolve) => {
    const options = { maxBuffer: Number.POSITIVE_INFINITY };
    const flags = ["--quiet", "-p", databaseFolder, `--extra-arg=-resource-dir=${resourceFolder}`];
    execFile(
      clangTidy,
      [...flags, withoutIntrinsics, `--config-file=${settingsFor(file)}`, file],
      options,
      (error, findings) => {
        console.log(`${error ? "FAILED" : "passed"} ${nameOf(file)}`);
        if (error) console.log(findings || error.message);
        resolve(!error);
      },
    );
  });
}

const commands = [
  ...readCommands("build/native", /^(core|tests)\//),
  ...readCommands("build/wasm", /^wasm\//).map(withEmscriptenFlags),
];
for (const folder of [databaseFolder, passedFolder]) mkdirSync(folder, { recursive: true });
writeFileSync(join(databaseFolder, "compile_commands.json"), JSON.stringify(commands));

const wanted = process.argv.slice(2).map((path) => relative(".", path));
const queue = commands
  .map((entry) => ({ file: relative(".", entry.file), marker: passMarker(entry) }))
  .filter(({ file }) => wanted.length === 0 || wanted.some((path) => nameOf(file).startsWith(path)))
  .filter(({ marker }) => !existsSync(marker));

async function drainQueue(): Promise<void> {
  for (let job = queue.shift(); job; job = queue.shift()) {
    if (await check(job.file)) writeFileSync(job.marker, "");
    else process.exitCode = 1;
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, drainQueue));

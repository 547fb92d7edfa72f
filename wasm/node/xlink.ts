#!/usr/bin/env node
// The `xlink` of the npm package: the C++ command, built for Node.
import { runInThisContext } from "node:vm";
import { adaptFiles, type FileSystem, isSpeltAs } from "./files.ts";
import { Leftovers } from "./leftovers.ts";

interface Command {
  FS: FileSystem;
  ENV: Record<string, string>;
  callMain(words: string[]): number;
}

const INTERRUPTED = 130;

/** Node answers Ctrl+C only between scripts, unless a script is run so that it can be broken off. */
function runInterruptibly(main: () => number, leftovers: Leftovers): number {
  const name = Symbol.for("linkwright.main");
  Object.assign(globalThis, { [name]: main });
  try {
    return runInThisContext(`globalThis[Symbol.for("${name.description}")]()`, {
      breakOnSigint: true,
    });
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    leftovers.clear();
    return INTERRUPTED;
  }
}

async function run(words: string[]): Promise<number> {
  const generated = new URL("../generated/xlink.mjs", import.meta.url);
  const create: (options: object) => Promise<Command> = (await import(generated.href)).default;
  const onWindows = process.platform === "win32";
  const leftovers = new Leftovers();
  const prepare = ({ FS, ENV }: Command): void => {
    leftovers.track(FS);
    adaptFiles(FS, onWindows);
    if (onWindows) ENV.XLINK_WINDOWS_PATHS = "1";
    if (process.env.XLINK_ROMFS) ENV.XLINK_ROMFS = process.env.XLINK_ROMFS;
  };
  const command = await create({ preRun: [prepare], isSpeltAs });
  const main = (): number => command.callMain(words);
  // A script that waits for standard input cannot be broken off.
  return words.includes("-") ? main() : runInterruptibly(main, leftovers);
}

const words = process.argv.slice(2);
if (words[0] === "serve" && !words.includes("--help") && !words.includes("-h")) {
  await (await import("./serve.ts")).serve(words.slice(1));
} else {
  process.exitCode = await run(words);
}

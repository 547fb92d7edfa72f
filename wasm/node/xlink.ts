#!/usr/bin/env node
// The `xlink` of the npm package: the C++ command, built for Node.
import { adaptFiles, type FileSystem } from "./files.ts";

interface Command {
  FS: FileSystem;
  ENV: Record<string, string>;
  callMain(words: string[]): number;
}

async function run(words: string[]): Promise<number> {
  const generated = new URL("../generated/xlink.mjs", import.meta.url);
  const create: (options: object) => Promise<Command> = (await import(generated.href)).default;
  const onWindows = process.platform === "win32";
  const prepare = ({ FS, ENV }: Command): void => {
    adaptFiles(FS, onWindows);
    if (onWindows) ENV.XLINK_WINDOWS_PATHS = "1";
  };
  return (await create({ preRun: [prepare] })).callMain(words);
}

const words = process.argv.slice(2);
if (words[0] === "serve" && !words.includes("--help") && !words.includes("-h")) {
  await (await import("./serve.ts")).serve(words.slice(1));
} else {
  process.exitCode = await run(words);
}

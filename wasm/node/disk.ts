import * as fs from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import type { Files } from "../src/files.ts";
import { commitToDisk, reasonOf } from "./disk-commit.ts";

const MOST_LINKS = 40;

/** The real file system, read only as it is asked for. Relative paths start at `folder`. */
export function nodeFiles(folder = "."): Files {
  const root = resolve(folder);
  // It is for the system to say what "link/.." means.
  const full = (path: string): string => (isAbsolute(path) ? path : `${root}${sep}${path}`);
  return {
    takesBackslashes: sep === "\\",
    kindOf: (path) => kindOf(full(path)),
    sizeOf: (path) => reading(() => fs.statSync(full(path)).size),
    read: (path, offset, most) => reading(() => readPart(full(path), offset, most)),
    list: (path) => reading(() => list(full(path))),
    resolve: (path) => realPath(full(path)).replaceAll(sep, "/"),
    commit: (changes) =>
      commitToDisk(new Map([...changes].map(([path, bytes]) => [realPath(full(path)), bytes]))),
  };
}

function reading<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new Error(reasonOf(error));
  }
}

function kindOf(path: string): "file" | "folder" | null {
  try {
    const found = fs.statSync(path, { throwIfNoEntry: false });
    if (!found) return null;
    return found.isDirectory() ? "folder" : "file";
  } catch {
    // It is below a file, or below a folder that may not be entered.
    return null;
  }
}

function list(folder: string): { name: string; isFolder: boolean }[] {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const { name } = entry;
    if (entry.isFile() || entry.isDirectory()) return [{ name, isFolder: entry.isDirectory() }];
    const kind = entry.isSymbolicLink() ? kindOf(`${folder}${sep}${name}`) : null;
    return kind ? [{ name, isFolder: kind === "folder" }] : [];
  });
}

function readPart(path: string, offset: number, most: number): Uint8Array {
  // Opening a pipe would wait for its writer.
  const found = fs.statSync(path);
  if (!found.isFile()) throw new Error("it is not an ordinary file");
  const bytes = new Uint8Array(Math.max(0, Math.min(most, found.size - offset)));
  const file = fs.openSync(path, "r");
  try {
    let done = 0;
    while (done < bytes.length) {
      const count = fs.readSync(file, bytes, done, bytes.length - done, offset + done);
      if (count === 0) break;
      done += count;
    }
    return bytes.subarray(0, done);
  } finally {
    fs.closeSync(file);
  }
}

/** Follows links as far as the path exists, and also one that leads to nothing yet. */
function realPath(path: string, links = 0): string {
  try {
    return fs.realpathSync.native(path);
  } catch {
    if (dirname(path) === path) return path;
    const folder = realPath(dirname(path), links);
    const file = join(folder, basename(path));
    const target = links < MOST_LINKS ? linkTarget(file) : null;
    return target === null ? file : realPath(resolve(folder, target), links + 1);
  }
}

function linkTarget(path: string): string | null {
  try {
    return fs.readlinkSync(path);
  } catch {
    return null;
  }
}

// Writes beside each file first and then renames, so that a failure can be undone.
import { dirname, join } from "node:path";
import { fs } from "./fs.ts";

const OWNER_MAY_WRITE = 0o200;

type Step = () => void;

/** "ENOENT: no such file or directory, open 'a'" gives the words in the middle. */
export function reasonOf(error: unknown): string {
  return (error as Error).message.replace(/^E[A-Z]+: ([^,]*),.*/s, "$1");
}

/** Paths are absolute, and without links. */
export function commitToDisk(changes: Map<string, Uint8Array | null>): void {
  const undo: Step[] = [];
  const tidy: Step[] = [];
  const move = (from: string, to: string): void => {
    fs.renameSync(from, to);
    undo.push(() => fs.renameSync(to, from));
  };
  let at = "";
  try {
    const staged: [path: string, temporary: string | null][] = [];
    for (const [path, bytes] of changes) {
      at = path;
      if (!holds(path, bytes)) staged.push([path, bytes && stage(path, bytes, undo)]);
    }
    for (const [index, [path, temporary]] of staged.entries()) {
      at = path;
      // The last step needs no way back, and replaces its file in one go.
      if (
        (!temporary || index < staged.length - 1) &&
        fs.statSync(path, { throwIfNoEntry: false })?.isFile()
      ) {
        const aside = temporaryBeside(path);
        move(path, aside);
        tidy.push(() => fs.rmSync(aside));
      }
      if (temporary) move(temporary, path);
    }
    for (const [path, temporary] of staged) if (!temporary) tidy.push(() => removeEmptyAbove(path));
  } catch (error) {
    tryEach(undo.reverse());
    throw new Error(`cannot write ${at}: ${reasonOf(error)}`);
  }
  tryEach(tidy);
}

function holds(path: string, bytes: Uint8Array | null): boolean {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (!old) return bytes === null;
  if (!old.isFile())
    throw new Error(`it is ${old.isDirectory() ? "a folder" : "no ordinary file"}`);
  if ((old.mode & OWNER_MAY_WRITE) === 0) throw new Error("it is read-only");
  return old.size === bytes?.length && fs.readFileSync(path).equals(bytes);
}

function stage(path: string, bytes: Uint8Array, undo: Step[]): string {
  makeFolder(dirname(path), undo);
  const temporary = temporaryBeside(path);
  undo.push(() => fs.rmSync(temporary));
  fs.writeFileSync(temporary, bytes, { flag: "wx" });
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old) tryEach([() => fs.chmodSync(temporary, old.mode)]);
  return temporary;
}

function makeFolder(folder: string, undo: Step[]): void {
  if (folder === dirname(folder) || fs.existsSync(folder)) return;
  makeFolder(dirname(folder), undo);
  fs.mkdirSync(folder);
  undo.push(() => fs.rmdirSync(folder));
}

function temporaryBeside(path: string): string {
  return join(dirname(path), `.xlink-${crypto.randomUUID().slice(0, 8)}.tmp`);
}

/** Ends by throwing, at the first folder that holds something. */
function removeEmptyAbove(path: string): void {
  for (let folder = dirname(path); ; folder = dirname(folder)) fs.rmdirSync(folder);
}

export function tryEach(steps: Step[]): void {
  for (const step of steps) {
    try {
      step();
    } catch {
      // The others are still worth doing.
    }
  }
}

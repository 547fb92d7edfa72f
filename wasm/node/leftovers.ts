// Ctrl+C breaks the command off anywhere, without running its C++ again. This then clears up.

import { tryEach } from "./disk-commit.ts";
import type { FileSystem } from "./files.ts";
import { fs } from "./fs.ts";

const TEMPORARY = /\.xlink-\w+\.tmp$/;

export class Leftovers {
  readonly #made: string[][] = [];
  readonly #moves: string[][] = [];

  /** Notes the temporary files and the folders that are made, and what is renamed. */
  track(files: FileSystem): void {
    for (const name of ["open", "mkdir", "rename"]) {
      const inner = files[name] as (...values: string[]) => unknown;
      files[name] = (path: string, ...rest: string[]) => {
        if (name === "open" && !TEMPORARY.test(path)) return inner(path, ...rest);
        // Those were of an earlier build.
        if (name !== "rename") this.#moves.length = 0;
        const notes = name === "rename" ? this.#moves : this.#made;
        notes.push([path, ...rest]);
        try {
          return inner(path, ...rest);
        } catch (error) {
          notes.pop();
          throw error;
        }
      };
    }
  }

  /** Puts the old files back, unless all of the new ones are in their places. */
  clear(): void {
    const made = this.#made.map(([path = ""]) => path).reverse();
    // An empty one is a lock.
    const isUnfinished = made.some(
      (path) => TEMPORARY.test(path) && fs.statSync(path, { throwIfNoEntry: false })?.size,
    );
    const settle = ([from = "", to = ""]: string[]): void => {
      if (isUnfinished && !fs.existsSync(from)) fs.renameSync(to, from);
      if (!isUnfinished && TEMPORARY.test(to)) fs.rmSync(to);
    };
    tryEach([
      ...this.#moves.toReversed().map((move) => () => settle(move)),
      ...made.map((path) => () => (TEMPORARY.test(path) ? fs.rmSync : fs.rmdirSync)(path)),
    ]);
  }
}

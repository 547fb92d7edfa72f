import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { soundText } from "./invented.ts";
import { XLINK } from "./paths.ts";

export const WII_U = ["-g", "UKing", "-p", "Cafe"];
export const SWITCH = ["-g", "EXKing", "-p", "NX"];

/** Makes and reads one test's files, with the `xlink` command as the site's witness. */
export class Files {
  readonly #folder: string;
  #made = 0;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Each file has a folder of its own, so names can repeat. */
  freshPath(name: string): string {
    const folder = join(this.#folder, String(++this.#made));
    mkdirSync(folder, { recursive: true });
    return join(folder, name);
  }

  write(name: string, content: string | Uint8Array): string {
    const path = this.freshPath(name);
    writeFileSync(path, content);
    return path;
  }

  /** Builds a binary, whose name chooses its layers. */
  build(name: string, text = soundText(), options = WII_U): string {
    const path = this.freshPath(name);
    execFileSync(XLINK, ["-i", this.write("source.txt", text), "-o", path, ...options]);
    return path;
  }

  textOf(database: string, options: string[] = []): string {
    const path = this.freshPath("text.txt");
    execFileSync(XLINK, ["-i", database, "-o", path, ...options]);
    return readFileSync(path, "utf8");
  }

  /** The lines of `after` that differ from those of `before`, which must be as many. */
  changedLines(before: string, after: string, options: string[] = []): string[] {
    const old = this.textOf(before, options).split("\n");
    const lines = this.textOf(after, options).split("\n");
    if (lines.length !== old.length) throw new Error(`${old.length} lines became ${lines.length}`);
    return lines.filter((line, index) => line !== old[index]).map((line) => line.trim());
  }

  /** A copy of a database, under the same name, with one value set. */
  set(database: string, path: string, value: string): string {
    const out = this.freshPath(basename(database));
    execFileSync(XLINK, ["set", database, path, value, "-o", out]);
    return out;
  }

  get(database: string, path: string): string {
    return execFileSync(XLINK, ["get", database, path], { encoding: "utf8" }).trim();
  }

  apply(database: string, ...patches: string[]): string {
    const out = this.freshPath(basename(database));
    execFileSync(XLINK, ["apply", database, ...patches, "-o", out]);
    return out;
  }

  merge(original: string, mods: string[], prefer: "first" | "last"): string {
    const out = this.freshPath(basename(original));
    execFileSync(XLINK, ["merge", original, ...mods, "-o", out, "--prefer", prefer]);
    return out;
  }

  /** Gives the path of each member of a zip, written out. */
  unzip(zip: string): Record<string, string> {
    const members = Object.entries(unzipSync(readFileSync(zip)));
    return Object.fromEntries(
      members.map(([name, bytes]) => [name, this.write(basename(name), bytes)]),
    );
  }

  dictionary(): string {
    const samples = Array.from({ length: 40 }, (_, index) =>
      this.write("sample", soundText([`Sample${index}`, `Other${index * index}`])),
    );
    const path = this.freshPath("zs.zsdic");
    execFileSync(
      "zstd",
      ["-q", "--train", ...samples, "--dictID=1", "--maxdict=2048", "-o", path],
      {
        stdio: "pipe",
      },
    );
    return path;
  }
}

export function magic(path: string): string {
  return readFileSync(path).toString("latin1", 0, 4);
}

export function sameBytes(a: string, b: string): boolean {
  return readFileSync(a).equals(readFileSync(b));
}

// The core reads files synchronously, and a browser lists a folder only asynchronously. So a request
// that meets something unknown notes it and goes on as if it were absent. Its answer is thrown away,
// the page supplies all that was noted, and the request is made again. What was supplied is kept.

import {
  type Chores,
  type MemoryFiles,
  memoryFiles,
  type PageFiles,
} from "../../../../wasm/src/files.ts";
import { fileNameOf, folderOf } from "../../base/paths.ts";
import type { Needs, Supply } from "../files/sharing.ts";
import { BlobReader } from "./blob-reader.ts";
import type { Answers } from "./protocol.ts";

/** What the core writes stays in memory, below this folder. */
export const OUTPUT = "/out";

/** Each round asks for this many times as many files ahead, so that a scan takes only a few. */
const GROWTH = 4;

/** Fewer chores take less time than starting a worker for them. */
const FEWEST_TO_SHARE = 400;

const keyOf = (chore: number, paths: string[]): string => `${chore}\n${paths.join("\n")}`;

export class SuppliedFiles implements PageFiles {
  readonly #listings = new Map<string, Map<string, boolean> | string>();
  readonly #files = new Map<string, File | string>();
  readonly #missed = { folders: new Set<string>(), files: new Set<string>() };
  readonly #answers = new Map<string, Answers[number]>();
  readonly #reader = new BlobReader();
  #chores: Chores | undefined;
  #written = memoryFiles();

  /** Whether the request under way has met something unknown. */
  isGuessing(): boolean {
    return this.#missed.folders.size + this.#missed.files.size > 0 || this.#chores !== undefined;
  }

  shareOut(chore: number, all: string[][]): Answers {
    if (this.isGuessing()) return [];
    const answers = all.map((paths) => this.#answers.get(keyOf(chore, paths)));
    const unasked = all.filter((_, index) => answers[index] === undefined);
    if (unasked.length >= FEWEST_TO_SHARE) this.#chores = { chore, all: unasked };
    else for (const path of all.filter((_, index) => !answers[index]).flat()) this.#expect(path);
    return answers.map((answer) => answer ?? null);
  }

  take({ folders, files }: Supply, answers: Answers): void {
    for (const [path, listing] of folders) this.#listings.set(path, listing);
    for (const [path, file] of files) this.#files.set(path, file);
    const inOrder = files.toSorted(([a], [b]) => (a < b ? -1 : 1));
    this.#reader.expect(inOrder.flatMap(([, file]) => (typeof file === "string" ? [] : file)));
    const { chore = 0, all = [] } = this.#chores ?? {};
    for (const [index, paths] of all.entries())
      this.#answers.set(keyOf(chore, paths), answers[index] ?? null);
    this.#chores = undefined;
  }

  takeNeeds(round: number): { needs: Needs; chores?: Chores } | undefined {
    if (!this.isGuessing()) {
      this.#reader.forget();
      return undefined;
    }
    const { folders, files } = this.#missed;
    const [first] = files;
    const wanted = files.size + GROWTH ** round - 1;
    for (const path of first ? this.#unknownAfter(first) : []) {
      if (files.size >= wanted) break;
      files.add(path);
    }
    const needs = { folders: [...folders], files: [...files] };
    folders.clear();
    files.clear();
    return { needs, chores: this.#chores };
  }

  takeWritten(): MemoryFiles {
    const written = this.#written;
    this.#written = memoryFiles();
    return written;
  }

  /** Drops all that is known of a shared folder. */
  forget(top: string): void {
    for (const known of [this.#listings, this.#files]) {
      for (const path of known.keys()) if (`${path}/`.startsWith(`${top}/`)) known.delete(path);
    }
    for (const key of this.#answers.keys())
      if (key.includes(`\n${top}/`)) this.#answers.delete(key);
  }

  kindOf(given: string): "file" | "folder" | null {
    const path = this.resolve(given);
    if (path.startsWith(OUTPUT)) return this.#written.kindOf(path);
    if (/^\/\d*$/.test(path)) return "folder";
    if (!/^\/\d+\//.test(path)) return null;
    const parent = folderOf(path).slice(0, -1);
    const kind = this.kindOf(parent);
    if (kind !== "folder" && !this.#missed.folders.has(folderOf(parent).slice(0, -1))) return null;
    const isFolder = this.#listing(parent).get(fileNameOf(path));
    if (isFolder === undefined) return null;
    return isFolder ? "folder" : "file";
  }

  sizeOf(path: string): number {
    return path.startsWith(OUTPUT) ? this.#written.sizeOf(path) : this.#file(path).size;
  }

  read(path: string, offset: number, most: number): Uint8Array {
    if (path.startsWith(OUTPUT)) return this.#written.read(path, offset, most);
    const file = this.#file(path);
    try {
      return this.#reader.read(file, offset, most);
    } catch {
      this.#files.delete(this.resolve(path));
      throw new Error("it has been changed or moved meanwhile. Try again");
    }
  }

  list(folder: string): { name: string; isFolder: boolean }[] {
    if (folder.startsWith(OUTPUT)) return this.#written.list(folder);
    return [...this.#listing(this.resolve(folder))].map(([name, isFolder]) => ({ name, isFolder }));
  }

  resolve(path: string): string {
    return this.#written.resolve(path);
  }

  commit(changes: Map<string, Uint8Array | null>): void {
    this.#written.commit(changes);
  }

  #listing(path: string): Map<string, boolean> {
    const listing = this.#listings.get(path);
    if (typeof listing === "string") throw new Error(listing);
    if (!listing) this.#missed.folders.add(path);
    return listing ?? new Map();
  }

  /** What is in a zip is no file of the browser's, and its zip is known by now. */
  #expect(given: string): void {
    const path = this.resolve(given);
    if (!path.startsWith(OUTPUT) && !this.#files.has(path) && this.kindOf(path) === "file")
      this.#missed.files.add(path);
  }

  #file(given: string): File {
    const path = this.resolve(given);
    const file = this.#files.get(path);
    if (typeof file === "object") return file;
    if (file === undefined) this.#missed.files.add(path);
    throw new Error(file ?? "it has not been supplied");
  }

  /** In the order in which the core goes through a folder. */
  *#unknownAfter(start: string): Generator<string> {
    const top = start.slice(0, start.indexOf("/", 1));
    for (const folder of [...this.#listings.keys()].sort()) {
      const listing = this.#listings.get(folder);
      if (typeof listing !== "object" || !folder.startsWith(`${top}/`)) continue;
      if (`${folder}/` < folderOf(start)) continue;
      for (const name of [...listing.keys()].sort()) {
        const path = `${folder}/${name}`;
        if (path > start && !listing.get(name) && !this.#files.has(path)) yield path;
      }
    }
  }
}

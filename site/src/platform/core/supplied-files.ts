// The core reads files synchronously, and a browser lists a folder only asynchronously. So a request
// that meets something unknown notes it and goes on as if it were absent. Its answer is thrown away,
// the page supplies all that was noted, and the request is made again. What was supplied is kept.

import { type Files, type MemoryFiles, memoryFiles } from "../../../../wasm/src/files.ts";
import { fileNameOf, folderOf } from "../../base/paths.ts";
import type { Needs, Supply } from "../files/sharing.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** What the core writes stays in memory, below this folder. */
export const OUTPUT = "/out";

/** Each round asks for this many times as many files ahead, so that a scan takes only a few. */
const GROWTH = 4;

export class SuppliedFiles implements Files {
  readonly #listings = new Map<string, Map<string, boolean> | string>();
  readonly #files = new Map<string, File | string>();
  readonly #missed = { folders: new Set<string>(), files: new Set<string>() };
  #written = memoryFiles();

  /** Whether the request under way has met something unknown. */
  get isGuessing(): boolean {
    return this.#missed.folders.size + this.#missed.files.size > 0;
  }

  /** The same, within some shared folders. */
  isGuessingAbout(tops: string[]): boolean {
    const shares = new Set(tops.map((top) => top.split("/")[1]));
    const { folders, files } = this.#missed;
    return [...folders, ...files].some((path) => shares.has(path.split("/")[1]));
  }

  take({ folders, files }: Supply): void {
    for (const [path, listing] of folders) this.#listings.set(path, listing);
    for (const [path, file] of files) this.#files.set(path, file);
  }

  takeNeeds(round: number): Needs | undefined {
    if (!this.isGuessing) return undefined;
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
    return needs;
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
    const part = this.#file(path).slice(offset, offset + most);
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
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

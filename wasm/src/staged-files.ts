import type { Files } from "./files.ts";
import type { Result } from "./types.ts";

/** Holds commits back, so that several requests write as one, each reading what the last wrote. */
export class StagedFiles implements Files {
  readonly #files: Files;
  #staged: Map<string, Uint8Array | null> | null = null;

  constructor(files: Files) {
    this.#files = files;
  }

  /** What `work` writes takes effect only if it succeeds. */
  asOneStep<T>(work: () => Result<T>): Result<T> {
    const staged = new Map();
    this.#staged = staged;
    let result: Result<T>;
    try {
      result = work();
    } finally {
      this.#staged = null;
    }
    try {
      if (result.ok) this.#files.commit(staged);
      return result;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      return { ok: false, error: { kind: "invalid", message, problems: [] } };
    }
  }

  kindOf(path: string): "file" | "folder" | null {
    const bytes = this.#find(path);
    if (bytes === undefined) return this.#files.kindOf(path);
    return bytes && "file";
  }

  sizeOf(path: string): number {
    return this.#find(path)?.length ?? this.#files.sizeOf(path);
  }

  read(path: string, offset: number, most: number): Uint8Array {
    const staged = this.#find(path)?.subarray(offset, offset + most);
    return staged ?? this.#files.read(path, offset, most);
  }

  list(folder: string): { name: string; isFolder: boolean }[] {
    return this.#files.list(folder);
  }

  resolve(path: string): string {
    return this.#files.resolve(path);
  }

  commit(changes: Map<string, Uint8Array | null>): void {
    if (!this.#staged) this.#files.commit(changes);
    else for (const [path, bytes] of changes) this.#staged.set(path, bytes);
  }

  #find(path: string): Uint8Array | null | undefined {
    return this.#staged?.size ? this.#staged.get(this.resolve(path)) : undefined;
  }
}

/**
 * Where a project's files are. Paths have forward slashes. A method that cannot do its work throws,
 * and the call that needed it fails as `invalid` with that message.
 */
export interface Files {
  /** Whether the paths that a project is given may have backslashes in their place, as on Windows. */
  readonly takesBackslashes?: boolean;
  /** `null` if nothing is there. */
  kindOf(path: string): "file" | "folder" | null;
  sizeOf(path: string): number;
  /** At most `most` bytes, from `offset` on. */
  read(path: string, offset: number, most: number): Uint8Array;
  list(folder: string): { name: string; isFolder: boolean }[];
  /** One absolute path for all the names of a file, whether or not it exists. */
  resolve(path: string): string;
  /** Makes all of the changes, with any folders that they need, or none. `null` removes a file. */
  commit(changes: Map<string, Uint8Array | null>): void;
}

/** Files that last as long as the object. A relative path starts at its root. */
export interface MemoryFiles extends Files {
  get(path: string): Uint8Array | undefined;
  /** A text is stored as UTF-8. `null` removes the file. */
  set(path: string, content: Uint8Array | string | null): void;
  /** All the files below a folder, by their paths from there, in order. */
  paths(folder?: string): string[];
}

type Folder = Map<string, Folder | Uint8Array>;

export function memoryFiles(contents: Record<string, Uint8Array | string> = {}): MemoryFiles {
  const files = new Tree();
  for (const [path, content] of Object.entries(contents)) files.set(path, content);
  return files;
}

class Tree implements MemoryFiles {
  readonly #root: Folder = new Map();

  kindOf(path: string): "file" | "folder" | null {
    const found = this.#find(namesIn(path));
    if (found === undefined) return null;
    return found instanceof Map ? "folder" : "file";
  }

  sizeOf(path: string): number {
    return this.#file(path).length;
  }

  read(path: string, offset: number, most: number): Uint8Array {
    return this.#file(path).subarray(offset, offset + most);
  }

  list(folder: string): { name: string; isFolder: boolean }[] {
    const found = this.#find(namesIn(folder));
    if (!(found instanceof Map)) throw new Error("there is no such folder");
    return [...found].map(([name, entry]) => ({ name, isFolder: entry instanceof Map }));
  }

  resolve(path: string): string {
    return `/${namesIn(path).join("/")}`;
  }

  commit(changes: Map<string, Uint8Array | null>): void {
    const before: [string, Uint8Array | null][] = [];
    try {
      for (const [path, bytes] of changes) {
        const old = this.get(path) ?? null;
        this.set(path, bytes);
        before.push([path, old]);
      }
    } catch (error) {
      for (const [path, old] of before.reverse()) this.set(path, old);
      throw error;
    }
  }

  get(path: string): Uint8Array | undefined {
    const found = this.#find(namesIn(path));
    return found instanceof Map ? undefined : found;
  }

  set(path: string, content: Uint8Array | string | null): void {
    if (this.kindOf(path) === "folder") throw new Error(`${path} is a folder`);
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    if (bytes !== null || this.get(path)) put(this.#root, namesIn(path), bytes);
  }

  paths(folder = ""): string[] {
    const below = (entry: Folder): string[] =>
      [...entry].flatMap(([name, one]) =>
        one instanceof Map ? below(one).map((path) => `${name}/${path}`) : [name],
      );
    const found = this.#find(namesIn(folder));
    return found instanceof Map ? below(found).sort() : [];
  }

  #find(names: string[]): Folder | Uint8Array | undefined {
    let found: Folder | Uint8Array | undefined = this.#root;
    for (const name of names) found = found instanceof Map ? found.get(name) : undefined;
    return found;
  }

  #file(path: string): Uint8Array {
    const bytes = this.get(path);
    if (!bytes) throw new Error("there is no such file");
    return bytes;
  }
}

/** A folder lasts as long as it holds a file. */
function put(folder: Folder, [name = "", ...rest]: string[], bytes: Uint8Array | null): void {
  let entry: Folder | Uint8Array | null = bytes;
  if (rest.length > 0) {
    const inner = folder.get(name) ?? new Map();
    if (!(inner instanceof Map)) throw new Error(`${name} is a file, not a folder`);
    put(inner, rest, bytes);
    entry = inner.size > 0 ? inner : null;
  }
  if (entry) folder.set(name, entry);
  else folder.delete(name);
}

function namesIn(path: string): string[] {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names;
}

/**
 * Work of one kind, each on a few files, that any core can do.
 * @internal
 */
export interface Chores {
  chore: number;
  all: string[][];
}

/**
 * What the files of a page add: see `Host` in the core.
 * @internal
 */
export interface PageFiles extends Files {
  isGuessing(): boolean;
  shareOut(chore: number, all: string[][]): (Uint8Array | null)[];
}

/**
 * What the core calls. An exception would pass through its C++ without unwinding it.
 * @internal
 */
export interface FileDoor {
  ask(
    what: Exclude<keyof PageFiles, "takesBackslashes">,
    ...values: unknown[]
  ): { value: unknown } | { error: string };
}

/** @internal */
export function doorTo(files: Files & Partial<PageFiles>): FileDoor {
  return {
    ask(what, ...values) {
      try {
        const method = files[what];
        return { value: (method && Reflect.apply(method, files, values)) ?? null };
      } catch (error) {
        return { error: error instanceof Error ? error.message : String(error) };
      }
    },
  };
}

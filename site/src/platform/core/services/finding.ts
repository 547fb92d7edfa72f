import type { Bridge } from "../../../../../wasm/src/bridge.ts";
import { readPack, type Workspace } from "../../../../../wasm/src/index.ts";
import { BlobReader } from "../blob-reader.ts";
import type { Context } from "../context.ts";
import type { Range, Result, Searched, TableRows } from "../types.ts";

export interface Sought {
  text: string;
  /** The text is the exact name of a file, an actor, a user or an asset. */
  references: boolean;
}

/** A file that the browser could not hand over has no content. */
type Contents = [path: string, content?: Blob][];

/** Searching files, and finding places in their texts. */
export class FindingService {
  readonly #workspace: Workspace;
  readonly #bridge: Bridge;

  constructor({ workspace }: Context) {
    this.#workspace = workspace;
    this.#bridge = workspace.bridge;
  }

  names(paths: string[], sought: Sought): { named: string[]; toRead: string[] } {
    return this.#bridge.expect("searchNames", { paths, ...sought });
  }

  /** Gives at most `most` hits. */
  contents(files: Contents, sought: Sought, most: number): Searched {
    const found = mapContents(files, (path, bytes): Searched => {
      const result =
        bytes && this.#bridge.call("searchContent", { file: { path, bytes }, ...sought });
      if (result?.ok) return result.value;
      const message = `not searched: ${result?.error.message ?? "the browser could not read it"}`;
      return { hits: [], warnings: [{ severity: "warning", file: path, message }] };
    });
    return {
      hits: found.flatMap(({ hits }) => hits).slice(0, most),
      warnings: found.flatMap(({ warnings }) => warnings),
    };
  }

  placeInYaml(name: string, text: string, path: string): Result<Range> {
    return this.#bridge.call("placeInYaml", { name, text, path });
  }

  rows(name: string, text: string): TableRows {
    return this.#bridge.expect("tableRows", { name, text });
  }

  flagHash(name: string): string {
    return this.#bridge.expect("flagHash", { name });
  }

  /** The names of each pack's members, a line for each. What cannot be read has none. */
  members(packs: Contents): string[] {
    return mapContents(packs, (path, bytes) => {
      const read = bytes && readPack(this.#workspace, path, bytes);
      return read?.ok ? read.value.members.map(({ name }) => name).join("\n") : "";
    });
  }
}

function mapContents<T>(files: Contents, use: (path: string, bytes?: Uint8Array) => T): T[] {
  const reader = new BlobReader();
  reader.expect(files.flatMap(([, content]) => content ?? []));
  function bytesOf(content: Blob): Uint8Array | undefined {
    try {
      return reader.read(content);
    } catch {
      return undefined;
    }
  }
  return files.map(([path, content]) => use(path, content && bytesOf(content)));
}

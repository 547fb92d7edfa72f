import type { Bridge } from "../../../../../wasm/src/bridge.ts";
import { readPack, type Workspace } from "../../../../../wasm/src/index.ts";
import type { Context } from "../context.ts";
import type { Range, Result, Searched, TableRows } from "../types.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Sought {
  text: string;
  /** The text is the exact name of a file, an actor, a user or an asset. */
  references: boolean;
}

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

  /** A file that the browser could not hand over has no content. Gives at most `most` hits. */
  contents(files: [path: string, content?: Blob][], sought: Sought, most: number): Searched {
    const found = files.map(([path, content]): Searched => {
      const bytes = content && bytesOf(content);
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
  members(packs: [path: string, content?: Blob][]): string[] {
    return packs.map(([path, content]) => {
      const bytes = content && bytesOf(content);
      const read = bytes && readPack(this.#workspace, path, bytes);
      return read?.ok ? read.value.members.map(({ name }) => name).join("\n") : "";
    });
  }
}

function bytesOf(content: Blob): Uint8Array | undefined {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(content));
  } catch {
    return undefined;
  }
}

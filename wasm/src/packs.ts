import { mapResult } from "./bridge.ts";
import type { Result } from "./types.ts";
import type { Workspace } from "./workspace.ts";

export interface PackContents {
  /** For people, outermost first: "zstd (dictionary 3)". */
  layers: string[];
  /**
   * A member that the archive knows only by hash is named like "0x70A052ED". Names are as the file
   * has them, so check one before using it as a path. All `bytes` are views of one buffer.
   */
  members: { name: string; bytes: Uint8Array<ArrayBuffer> }[];
}

/** `name` is the member's name before any of the changes, which are all made at once. */
export type PackChange =
  | { kind: "add"; name: string; bytes: Uint8Array }
  | { kind: "change"; name: string; newName?: string; bytes?: Uint8Array }
  | { kind: "remove"; name: string };

/** What a file is under its compression. */
export interface Survey {
  /** `printable` is another binary that has a text, such as messages, and `printed` such a text. */
  kind: "byml" | "yaml" | "printable" | "printed" | "pack" | "database" | "other";
  /** A guess at where it goes in a mod, such as `romfs/Pack/Actor/NAME`. */
  modPath: string;
}

/** Reads a SARC archive, bare or compressed. */
export function readPack(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
): Result<PackContents> {
  const read = workspace.bridge.call("readPack", { file: { path: name, bytes } });
  return mapResult(read, ({ layers, members, bytes: bare }) => ({
    layers,
    members: members.map(([name, offset, size]) => ({
      name,
      bytes: bare.subarray(offset, offset + size),
    })),
  }));
}

/**
 * Gives an archive with changes. Other members, the alignment and, unless `bare` is set, the
 * compression and its dictionary stay as they are. If nothing differs, the same bytes come back.
 */
export function rewritePack(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
  changes: PackChange[],
  { bare = false } = {},
): Result<Uint8Array<ArrayBuffer>> {
  return workspace.bridge.call("rewritePack", { file: { path: name, bytes }, changes, bare });
}

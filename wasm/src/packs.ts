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

interface Listing {
  layers: string[];
  members: [name: string, offset: number, size: number][];
}

/** Reads a SARC archive, bare or compressed. */
export function readPack(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
): Result<PackContents> {
  const { bridge } = workspace;
  const read = bridge.call<Listing>("readPack", { name }, bytes);
  if (!read.ok) return read;
  const bare = bridge.takeOutput();
  const members = read.value.members.map(([name, offset, size]) => ({
    name,
    bytes: bare.subarray(offset, offset + size),
  }));
  return { ok: true, value: { layers: read.value.layers, members } };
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
  const { bridge } = workspace;
  const parts = [bytes];
  const described = changes.map((change) => {
    const { bytes, ...rest } = { bytes: undefined, ...change };
    if (bytes) parts.push(bytes);
    return { ...rest, hasBytes: bytes !== undefined };
  });
  const built = bridge.callWithParts("rewritePack", { name, bare, changes: described }, parts);
  return built.ok ? { ok: true, value: bridge.takeOutput() } : built;
}

import type { DocumentInfo, Page, SaveChoice } from "../../../wasm/src/index.ts";

export type * from "../../../wasm/src/types.ts";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** All that it takes to open a document, so that a new worker can open it again. */
export interface Source extends NamedBytes {
  member?: string;
  game?: string;
  platform?: string;
  base?: Source;
}

export interface OpenedDocument {
  info: DocumentInfo;
  pages: Page[];
  saveChoices: SaveChoice[];
}

export interface CopyRequest {
  path: string;
  to?: string;
  as?: string;
}

export interface PortTarget {
  /** The key of an open binary. */
  base?: number;
  game?: string;
  platform?: string;
}

export interface ModFile {
  /** From the top of the mod, such as `romfs/SLink2/...`. */
  path: string;
  bytes: Uint8Array;
  /** An earlier copy of a pack, which the size table suffices for. */
  covered?: Uint8Array;
}

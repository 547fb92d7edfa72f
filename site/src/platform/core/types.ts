import type * as Assist from "../../../../wasm/src/assist-types.ts";
import type * as Core from "../../../../wasm/src/types.ts";
import type { Splice } from "../../base/splices.ts";

export type * from "../../../../wasm/src/assist-types.ts";
export type { BymlFormat, BymlTarget } from "../../../../wasm/src/byml.ts";
export type * from "../../../../wasm/src/folder-types.ts";
export type { PackChange, PackContents, Survey } from "../../../../wasm/src/packs.ts";
export type * from "../../../../wasm/src/param-editor-types.ts";
export type * from "../../../../wasm/src/param-types.ts";
export type * from "../../../../wasm/src/plays.ts";
export type {
  Assembly,
  Cloned,
  CloneOptions,
  Finding,
  Progress,
  Searched,
  SearchHit,
} from "../../../../wasm/src/project-types.ts";
export type { Checking, Settlement } from "../../../../wasm/src/requests.ts";
export type * from "../../../../wasm/src/snippets.ts";
export type * from "../../../../wasm/src/types.ts";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** All that it takes to open a database, so that a new worker can open it again. */
export interface Source extends NamedBytes {
  member?: string;
  game?: string;
  platform?: string;
  base?: Source;
}

export interface OpenedDocument {
  info: Core.DocumentInfo;
  pages: Core.Page[];
  saveChoices: Core.SaveChoice[];
}

export interface CopyRequest {
  path: string;
  to?: string;
  as?: string;
  replace?: boolean;
}

export interface PortTarget {
  /** The key of an open binary. */
  base?: number;
  game?: string;
  platform?: string;
}

/** Only what changes in a page, unless the page comes or goes. */
export type PageChange = Core.PageEdit | { page: number; splices: Splice[] };

type Spliced<T> = Omit<T, "edits"> & { edits: PageChange[] };
export type Proposal = Spliced<Core.Proposal>;
export type PatchProposal = Spliced<Core.PatchProposal>;
export type Edited = Spliced<Assist.Edited>;

export interface FixableProblem extends Core.Problem {
  fixes?: Assist.Fix[];
}

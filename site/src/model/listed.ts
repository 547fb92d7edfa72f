// What the frame knows of open BYML files, packs and folders, whose code is fetched on first use.
import type { NamedBytes } from "../core/types.ts";
import type { OpenFile } from "./open-file.ts";

/** Under this name their edits are kept over a reload. */
export const DRAFT_KIND = "pack";

export interface BuiltFile extends NamedBytes {
  /** Where it goes in a mod. */
  modPath: string;
  /** It was opened by itself, so only its name tells that. */
  isPathGuessed?: boolean;
  /** Whether it differs from the file that was opened. */
  changed: boolean;
  outgrown: boolean;
  /** For a pack that the size table of its folder suffices for: the pack as it was opened. */
  covered?: Uint8Array;
  markSaved(): void;
}

/** One file of a mod. */
export interface ModSource {
  /** Gives nothing, having said why, if it cannot be built. */
  build(): Promise<BuiltFile | undefined>;
}

/** Writes over the file that was opened. */
export interface Saver {
  /** It has done so before, and asks nothing now. */
  readonly established: boolean;
  save(): Promise<void>;
}

export interface Edits {
  /** It differs from what was opened, or last downloaded in any form. */
  readonly unsaved: boolean;
  /** It has comments that were not downloaded as text, which is the only form that holds them. */
  readonly unsavedComments: boolean;
}

export function hasWorkToLose(edits: Edits): boolean {
  return edits.unsaved || edits.unsavedComments;
}

/** A row of the file list that is not an XLink database. */
export interface Listed extends Edits {
  readonly key: number;
  readonly name: string;
  readonly kind: "file" | "pack" | "folder";
  readonly errors: number;
  /** Its files that may have changed. */
  modSources(): ModSource[];
  sizeTable(): Promise<NamedBytes | undefined>;
  /** Asks first if edits would be lost. */
  close(): Promise<void>;
}

/** The pack or folder that a database was opened from. */
export interface Holder {
  within: Listed;
  /** The database's own name, rather than its pack's. */
  name: string;
  /** Its path within the pack on disk, if it is in one. */
  member: string | undefined;
  /** The file of a mod that it is, or is in. */
  modSource: ModSource;
  /** For a member: downloads its pack, with the edits to every member. Says whether it did. */
  downloadPack: (() => Promise<boolean>) | undefined;
  saver: Saver | undefined;
  /** Closes the database. Its edits stay in the pack or folder. */
  close(): Promise<void>;
}

export const holders = new WeakMap<OpenFile, Holder>();

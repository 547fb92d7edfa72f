// What an editor is told of folders, and of files of any format.

import type { BymlText } from "./byml.ts";
import type { Assembly } from "./project-types.ts";

/** For each row of a table's YAML: its title, and where its lines start and end. */
export interface TableRows {
  titles: string[];
  starts: number[];
  ends: number[];
}

/** The files that a game has only one of. */
export type LandmarkName = "ELink" | "SLink" | "actors" | "dictionary" | "sizes";

/** A folder that stands for the root of the game's files, or for a part of them. */
export interface FolderRoot {
  /** From the top of the folder or the zip. */
  folder: string;
  /** Its game path, with a slash; "" for the main root. */
  prefix: string;
  option: string;
  /** Where an editor's tree has its files. */
  inTree: string;
}

export interface FolderLayout {
  /** It has a file that every dump has, and no mod. */
  isGame: boolean;
  /** It has no sign of either, and so may be a part of a dump as well as a mod. */
  mayBeGame: boolean;
  /** It looks like a game or a mod at all. */
  isLaidOut: boolean;
  /** It has patches or texts that are yet to be built. */
  isSource: boolean;
  /** For one of a game's own folders, such as `Pack`: its game path. */
  part: string | null;
  /** The folders around a mod's own, with a slash. */
  wrapper: string;
  /** The topmost comes last. */
  roots: FolderRoot[];
  /** Game paths, which may lead into a pack. */
  landmarks: Partial<Record<LandmarkName, string>>;
}

export interface FolderEdition {
  /** For people, or "" where it does not show. */
  game: string;
  platform: string;
  /** Where a mod has the main game's files, and the DLC's. */
  root: string;
  dlcRoot: string;
  /** What the game path of a DLC file starts with. */
  dlcPrefix: string;
  installing: { where: string; how: string }[];
}

/** What a path in a mod means. */
export interface FilePlace {
  /** In the game. */
  path: string;
  option: string;
  /** In an editor's tree, where an option has a folder. Null if it is in no root folder. */
  inTree: string | null;
  /** False if it has no root folder, or lies directly in one. */
  hasFolder: boolean;
  /** Where that mod has its size table. */
  tableFolder: string;
  landmark?: LandmarkName;
  /** The game reads such a file only as this member of a pack. */
  home?: { pack: string; modPath: string; member: string };
}

export interface PrintedFile extends BymlText {
  /** Such as "BYML". */
  format: string;
  textEnding: string;
}

/** `database` is one that does not say which. */
export type PatchKind = "ELink" | "SLink" | "database" | "pack" | "text";

/** A run of lines in a new text, from `line` on, and how many of the old text they replace. */
export interface DifferingLines {
  line: number;
  added: number;
  removed: number;
}

/** A file's text, or a page of it, as it stands in an editor. */
export interface TypedText {
  /** In the game. */
  path: string;
  option: string;
  members: string[];
  /** As it is printed without the mod's changes. */
  before: string;
  text: string;
}

export interface OptionFile {
  name: string;
  original?: Uint8Array;
  main: Uint8Array;
  option: Uint8Array;
}

/** Only the packs whose copies of this member have to change. */
export interface OnlyCopies {
  member: string;
  /** Where its edited copies differ, the pack whose copy is to be kept. */
  like?: string;
}

export type MergedFiles = Pick<Assembly, "written" | "changes" | "conflicts" | "problems"> & {
  /** Once every conflict is settled. */
  bytes?: Uint8Array<ArrayBuffer>;
};

/** What names mean. */
export interface Conventions {
  /** By a name's ending, in lower case. */
  kinds: Record<string, "pack" | "text" | "ELink" | "SLink">;
  patchEndings: string[];
  databasePatchEnding: string;
  paramEnding: string;
  /** What stands before and after an actor's name. */
  actorPack: [string, string];
  actorParam: [string, string];
  /** The file that makes a folder a mod's source. */
  manifest: { name: string; text: string };
}

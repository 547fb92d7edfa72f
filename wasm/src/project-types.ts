import type { Files } from "./files.ts";
import type { Change, Conflict, FileProblem, SizeTableUpdate } from "./types.ts";

export interface ProjectOptions {
  /** `memoryFiles()`, or `nodeFiles()` from "linkwright/node". */
  files: Files;
  /** A folder or a zip. Of several, such as a game and its update, later ones lie over earlier. */
  game?: string | string[];
  /** A folder or a zip. The folder need not exist until something is saved in it. */
  mod?: string;
  /** A file or a folder with the game's classes. */
  schema?: string;
  /** A list of user names, one to a line. */
  names?: string;
  /**
   * `ZsDic.pack.zs` or a `.zsdic`. By default it is the game's, or one in a folder above the file.
   * With `false`, zstd is written without one.
   */
  dictionary?: string | false;
}

export interface FileOptions {
  /** For a text: the path of the binary that it was made from. */
  base?: string;
  /** For a text without a base: such as "totk" and "switch". */
  game?: string;
  platform?: string;
  /** Where it is to be saved. By default that is where it came from. */
  output?: string;
}

export interface ConvertOptions extends Omit<FileOptions, "output"> {
  /** Of a database: print only these users. */
  users?: string[];
  /** With `false`, a database's text has indentation alone. */
  braces?: boolean;
}

export interface BuildOptions {
  /** The index of a side for each conflict in turn, or `null`. `prefer` settles the rest. */
  choices?: (number | null)[];
  prefer?: Preference;
  /** The folder of a newer version of the game, to carry the changes over to. */
  onto?: string;
  /** The mods' options to merge in. With none, a mod that is alone keeps them as options. */
  options?: string[];
  /** Whether a change to a member goes into every pack that has a copy of it. */
  allCopies?: boolean;
  /** Write the mod even if its check finds errors. */
  force?: boolean;
}

/** As the file's text would spell it. */
export type Value = string | number | bigint | boolean;

/** The text of a patch, or where it is. */
export type Patch = string | Uint8Array | { path: string };

/** Which of two mods wins a conflict. */
export type Preference = "first" | "last";

/** What `xlink info --json` prints. The fields depend on the format. */
export type Facts = Record<string, string | number | boolean | string[]>;

export interface Found {
  path: string;
  value: string;
  /** In an archive, the member. */
  file?: string;
}

/** With an empty path, it is the file's own name that was found. */
export interface SearchHit extends Found {
  /** Of a reference: what is referred to, such as "ELink user". */
  kind?: string;
  role?: "use" | "parent" | "entry" | "definition";
}

export interface Searched {
  hits: SearchHit[];
  /** About files that could not be searched. */
  warnings: FileProblem[];
}

export interface Renamed {
  /** Each `file` is a game path, and may go on to a member. */
  changes: FileChange[];
  files: { path: string; kind: "changed" | "added" | "removed" }[];
  warnings: FileProblem[];
}

/** How many things a path with wildcards reached. `line` is that of a patch. */
export interface EditCount {
  line: number;
  count: number;
}

export interface EditsMade {
  /** For each step. */
  counts: EditCount[][];
  warnings: FileProblem[];
}

export interface Written {
  warnings: FileProblem[];
  /** Texts that were in the way, and where they are now. */
  backups: { path: string; backup: string }[];
}

/** One difference in meaning, in any format. */
export type FileChange = Omit<Change, "page">;

export interface FileMerge {
  /** False if a conflict has no choice, or `problems` has an error. Nothing has changed then. */
  merged: boolean;
  /** Who changed what. */
  changes: (FileChange & { mod: number })[];
  conflicts: Conflict[];
  problems: FileProblem[];
}

export interface ModComparison {
  /** `path` is the game's. `option` is "" for the main part of the mod. */
  files: { path: string; option: string; kind: "add" | "set"; changes: number }[];
  /** How many files were only saved again. */
  unchanged: number;
  changes: FileChange[];
  problems: FileProblem[];
}

export interface Assembly {
  /** False if a conflict has no choice, or `problems` has an error. Nothing was written then. */
  written: boolean;
  /** What `mod` and `mods` index. */
  mods: string[];
  files: string[];
  /** Only those that conflict. */
  changes: (FileChange & { mod: number })[];
  conflicts: Conflict[];
  problems: FileProblem[];
  /** What was done to the size table, if there is one. */
  sizes?: RaisedSizes & { game: string };
}

export type RaisedSizes = Omit<SizeTableUpdate, "bytes" | "modPath" | "game">;

export interface CloneOptions {
  /** Whether it gets a copy of its donor's effect user, or sound user, rather than sharing that. */
  ownEffects?: boolean;
  ownSounds?: boolean;
}

export interface Cloned {
  /** Files of the source. */
  created: string[];
  amended: string[];
  /** For people: what was copied, and what is left to do. */
  copied: string[];
  left: string[];
  warnings: FileProblem[];
}

/** A problem that has more fields if it is about a whole mod. */
export interface Finding extends FileProblem {
  rule?: string;
  /** How many cases it stands for, and the names of those after the first. */
  count?: number;
  others?: string[];
  option?: string;
  /** A changed member, of which other packs have another copy. */
  copiedMember?: string;
  /** If its edited copies differ, a pack for each version. */
  versionsIn?: string[];
  fix?: {
    title: string;
    /** `file` and `to` are game paths, and `step` is one of a patch. */
    changes: {
      kind: "move" | "edit" | "sort" | "resize";
      file: string;
      to?: string;
      step?: string;
    }[];
  };
}

export interface Progress {
  /** For people, such as "Checking". */
  task: string;
  done: number;
  all: number;
}

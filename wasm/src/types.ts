/** Errors are values: nothing in this API throws because of what a file holds. */
export type Result<T> = { ok: true; value: T } | { ok: false; error: Failure };

export type Failure =
  /** The input cannot be used. `problems` gives the places, where they are known. */
  | { kind: "invalid"; message: string; problems: FileProblem[] }
  /** Nothing has changed. Supply `path` with `addDictionary`, then call again. */
  | { kind: "needs-file"; message: string; path: string }
  /** A text does not say which game it is for. Call again with `base`, or `game` and `platform`. */
  | { kind: "needs-target"; message: string; module: Module }
  /** The text has no ParamDefines, so it only adds to a database. Call again with `base`. */
  | { kind: "needs-base"; message: string }
  /** The archive holds several databases. Call again with one of these as `member`. */
  | { kind: "needs-member"; message: string; members: string[] }
  /** The document has errors, which `problems()` lists, so it was not saved. */
  | { kind: "has-errors"; message: string };

export type Module = "ELink" | "SLink";
/** Only an error stops a save. A hint is about something that is harmless, but may not be meant. */
export type Severity = "error" | "warning" | "hint";

/** A problem in a file that was being opened. */
export interface FileProblem {
  file: string;
  severity: Severity;
  message: string;
  /** In a binary, within its innermost layer; in a text, within its UTF-8. */
  offset?: number;
  /** In a text, from 1. The column counts characters. */
  line?: number;
  column?: number;
  /** In a text: the line, and under it a second line that marks the place. */
  excerpt?: string;
}

/** A problem in a page. `from` and `to` index the page's text, as a JavaScript string. */
export interface Problem {
  page: number;
  severity: Severity;
  message: string;
  from: number;
  to: number;
  line: number;
  column: number;
}

export interface Game {
  /** What `game` options take, such as "UKing". */
  id: string;
  title: string;
}

export interface Platform {
  /** What `platform` options take, such as "Cafe". */
  id: string;
  title: string;
}

/** `database` covers binaries, wrapped or not, and XLink text. `names` is any other text. */
export type FileKind = "database" | "dictionary" | "names" | "patch" | "sizes" | "unknown";

export interface DocumentInfo {
  name: string;
  source: "binary" | "text";
  module: Module;
  version: number;
  byteOrder: "little" | "big";
  encoding: "UTF-8" | "Shift-JIS";
  /** "Wii U" or "Switch". */
  platform: string;
  /** The games that have this version. The bytes do not tell which of them it is. */
  games: Game[];
  /** For people, outermost first: "Yaz0", "zstd (dictionary 1)". */
  layers: string[];
  /** What the user should know about the opened bytes. */
  notices: FileProblem[];
}

/** A piece of a document that is edited as one text: ParamDefines, or a user. */
export interface Page {
  /** Stays the same while the document is open, and whenever the same file is opened again. */
  id: number;
  kind: "defines" | "user";
  /** "ParamDefines", the user's name, or its hash as "0x0123abcd". */
  title: string;
  /** False for a user known only by hash. */
  named: boolean;
  /** Whether its text differs from the one it was opened with. */
  edited: boolean;
  errors: number;
  /** Whether the page has no text now: its user is removed, or its addition undone. */
  removed: boolean;
}

/** `original` is the binary in the layers that it, or its base, was opened in. */
export type SaveKind = "original" | "bare" | "yaz0" | "zstd" | "text";

export interface SaveChoice {
  kind: SaveKind;
  /** The usual name for such a file. */
  name: string;
}

/** A page's new text, for `setText`. `null` removes its user; a page that is new adds one. */
export interface PageEdit {
  page: number;
  text: string | null;
}

/** One difference in meaning. Layout, comments and the order of users are none. */
export interface Change {
  kind: "set" | "add" | "remove" | "move" | "rename";
  /** Such as `Sword/Swing:Volume`. */
  path: string;
  /** A value or a block of text; for a move, the place. Empty where there is none. */
  before: string;
  after: string;
  /** The page that shows it in the document that was asked, if one does. */
  page: number | null;
  /** In an archive or a mod, the file that it is in. */
  file?: string;
}

/** What a command would do. Nothing has changed until `edits` are given to `setText`. */
export interface Proposal {
  changes: Change[];
  edits: PageEdit[];
  /** Warnings about the result, and what had no place in it. */
  warnings: FileProblem[];
}

export interface PatchProposal extends Proposal {
  /** How many things each EditAll reached. */
  counts: { line: number; count: number }[];
}

export interface Conflict {
  path: string;
  reason: string;
  /** In an archive or a mod, the file that it is in. */
  file?: string;
  /** `mods` index the mods as they were given, and `changes` those of the combination. */
  sides: { mods: number[]; changes: number[] }[];
}

export interface Combination {
  /** Who changed what. */
  changes: (Change & { mod: number })[];
  conflicts: Conflict[];
  /** `null` while a conflict has no choice, or the result has errors. */
  edits: PageEdit[] | null;
  /** Errors and warnings of the result. */
  problems: FileProblem[];
}

export interface PortedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** What had no place in the target. */
  warnings: FileProblem[];
}

/** Sizes are those of the bare database. */
export interface Measurement {
  /** `null` for a text without a base. */
  before: number | null;
  after: number;
  /** Whether the game's size table may no longer set aside enough memory for it. */
  outgrown: boolean;
  /** A guess at its path in a mod when saved as the first of `saveChoices`: `romfs/SLink2/...`. */
  modPath: string;
}

export interface SizeTableUpdate {
  /** The table, wrapped as it was. */
  bytes: Uint8Array<ArrayBuffer>;
  /** Its usual path in a mod. */
  modPath: string;
  game: string;
  entries: { name: string; before: number | null; needed: number; raised: boolean }[];
  /** Entries of Breath of the Wild that no formula can size, and that the game does without. */
  removed: { name: string; before: number }[];
  skipped: { path: string; reason: string }[];
  warnings: FileProblem[];
}

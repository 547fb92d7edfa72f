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
export type Severity = "error" | "warning";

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
export type FileKind = "database" | "dictionary" | "names" | "unknown";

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
}

/** `original` is the binary in the layers that it, or its base, was opened in. */
export type SaveKind = "original" | "bare" | "yaz0" | "zstd" | "text";

export interface SaveChoice {
  kind: SaveKind;
  /** The usual name for such a file. */
  name: string;
}

import { mapResult } from "./bridge.ts";
import type { Document } from "./document.ts";
import type { Module, Problem, Result } from "./types.ts";
import type { Workspace } from "./workspace.ts";

/** A text that stands by itself. Of an XLink text, what is left out is inferred. */
export interface Snippet {
  language: "xlink" | "yaml";
  text: string;
  /** The user that the text is of, or the file's name for YAML and for a patch. */
  name?: string;
  module?: Module;
  version?: number;
  /** A ParamDefines section. */
  defines?: string;
}

export type SnippetProblem = Omit<Problem, "page" | "column"> & { column?: number };

export interface TopLevelTable {
  key: string;
  guid: number;
}

export interface CompletedSnippet {
  /** A whole database's text, to be opened for `game`. It is no use to that game. */
  bytes: Uint8Array;
  game: string;
  /** Unless it had to be guessed. */
  module?: Module;
  problems: SnippetProblem[];
  /** What `proposeCopy` can take from it, or "". */
  copyPath: string;
  /** For each user's page, what to add to a line's number to get that in the snippet. */
  lineShifts: number[];
}

export function topLevelTables(document: Document, page: number): Result<TopLevelTable[]> {
  return document.bridge.call("snippetTables", { document: document.id, page });
}

/** A user, or its call table with that GUID. */
export function makeSnippet(document: Document, page: number, table?: number): Result<Snippet> {
  const made = document.bridge.call("makeSnippet", { at: { document: document.id, page }, table });
  return mapResult(made, (snippet) => ({ language: "xlink", ...snippet }));
}

export function completeSnippet({ bridge }: Workspace, snippet: Snippet): Result<CompletedSnippet> {
  return bridge.call("completeSnippet", snippet);
}

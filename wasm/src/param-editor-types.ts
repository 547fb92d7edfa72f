// What the editor learns about a parameter file. Every `from`, `to` and `offset` indexes its text,
// as a JavaScript string.

import type { Module, Severity } from "./types.ts";

/** A text in the place of the file at `path`. */
export interface ParamText {
  path: string;
  text: string;
}

export interface Range {
  from: number;
  to: number;
}

export interface Insertion extends Range {
  insert: string;
}

export interface ParamRow {
  /** In a list, the index. */
  key: string;
  /** Empty without a schema. */
  type: string;
  /** As YAML. Empty if it has rows, or if the schema does not give the default. */
  value: string;
  /** Indexes `files`; `null` for a default. */
  file: number | null;
  assumed?: true;
  incomplete?: true;
  ignored?: true;
  /** The value, if it names a file. */
  link?: string;
  rows?: ParamRow[];
}

/** Only one in the file itself has a range. */
export interface ParamProblem extends Range {
  file: number;
  severity: Severity;
  message: string;
  /** What to put in that range. */
  fix?: string;
}

export interface ParamInspection {
  class: string;
  /** Whether the schema has it. */
  hasClass: boolean;
  /** The first is the file itself. */
  files: { path: string; name: string }[];
  ancestors: number[];
  rows: ParamRow[];
  assumed: boolean;
  incomplete: boolean;
  problems: ParamProblem[];
  /** The XLink user that it names. The range is empty if the name is inherited. */
  user: (Range & { module: Module; name: string }) | null;
}

export interface ParamLink {
  reference: string;
  isParent: boolean;
}

export interface ParamHover extends Range {
  title: string;
  lines: string[];
}

export interface ParamCompletions extends Range {
  options: { label: string; detail: string; text: string; isKey: boolean }[];
}

/** A row of the game's ActorInfo table. A user that it lacks is "". */
export interface ActorRow {
  actor: string;
  elink: string;
  slink: string;
}

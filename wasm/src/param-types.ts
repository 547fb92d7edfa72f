import type { FileProblem, Result } from "./types.ts";

/** With `needs-files`, nothing has changed: `supply` each of the paths, then call again. */
export type ParamResult<T> =
  Result<T> | { ok: false; error: { kind: "needs-files"; message: string; paths: string[] } };

export interface SchemaInfo {
  classes: number;
  /** Whether it says how collections are inherited. The older shape does not. */
  hasResolveTypes: boolean;
  /** The side files of the older shape that have not been given. They hold the names of enums. */
  missing: string[];
  /** From `addSchema`, if there is anything to say about that file. */
  notes?: FileProblem[];
}

/** An integer above 2^53, or a float that is not finite, is a string. */
export type ParamValue =
  null | boolean | number | string | ParamValue[] | { [key: string]: ParamValue };

export interface ParamOrigin {
  from: "file" | "ancestor" | "default";
  /** The file that sets the value: `path`, or `archive//member`. A default has none. */
  file?: string;
  /** It depends on how a collection is inherited, which the schema does not say. */
  assumed?: true;
  /** An ancestor that could not be read may set it otherwise. */
  incomplete?: true;
  /** Its class has no such member. */
  ignored?: true;
}

export interface Resolution {
  class: string;
  /** Nearest first. */
  ancestors: string[];
  /** The effective document. */
  values: { [key: string]: ParamValue };
  /** For each value, by its JSON Pointer. A vector, a colour or a curve is one value. */
  origins: Record<string, ParamOrigin>;
  /** The class of each object that has a `$type`, by its JSON Pointer. */
  classes: Record<string, string>;
  assumed: boolean;
  incomplete: boolean;
  problems: FileProblem[];
}

export interface ActorUsers {
  actor: string;
  /** The names of its users, or "". */
  elink: string;
  slink: string;
  /** A file that could not be read may name other users. */
  incomplete: boolean;
  problems: FileProblem[];
}

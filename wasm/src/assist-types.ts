// What the editor learns from the core. Every `from`, `to`, `at` and `offset` indexes a page's text,
// as a JavaScript string. All text is plain text: it may come from a file, so never treat it as HTML.

import type { PageEdit } from "./types.ts";

export interface TextRange {
  from: number;
  to: number;
}

export interface Location extends TextRange {
  page: number;
}

/** What a command would do. Nothing has changed until `edits` are given to `setText`. */
export interface Edited {
  /** Whole texts that differ only where they must. Empty if there is nothing to do. */
  edits: PageEdit[];
  /** For a status line or an undo label: "Deleted 2 call tables and 3 triggers". */
  summary: string;
  /** What to show afterwards, in the new text. */
  reveal: Location | null;
}

/** `from` and `to` are the word being typed, with any quotes, which an option replaces. */
export interface Completions extends TextRange {
  /** Not filtered by what has been typed. The likeliest come first. */
  options: Completion[];
}

export interface Completion {
  /** To show, and to match against what has been typed after any opening quote. */
  label: string;
  kind: "field" | "parameter" | "word" | "property" | "table" | "name" | "snippet";
  /** A few words to show beside the label: "float = 1.0". May be empty. */
  detail: string;
  /** A sentence or two. May be empty. */
  help: string;
  /** What to insert. */
  text: string;
  /**
   * Whether `text` is a template for CodeMirror's `snippet()`: it has `${1:placeholders}`, a tab for
   * each level of indentation, and a backslash before any brace that is part of a name.
   */
  snippet: boolean;
}

export interface Hover extends TextRange {
  /** Code, such as "Scale: float = 1.0". */
  title: string;
  /** One or more paragraphs, with a line feed between them. */
  help: string;
  /** The bits or choices, if it has any. `active` marks those that the text has now. */
  rows: { value: string; name: string; help: string; active: boolean }[];
}

/** The user, trigger or call table at the cursor; or a slot, action or watched property. */
export interface Inspection extends TextRange {
  /** Where its heading starts. Give this to `setValues` and to the commands on call tables. */
  at: number;
  kind: OutlineKind;
  /** Its key, name or GUID. */
  title: string;
  /** "Asset", "Switch (Local::Weather)", "Action trigger". */
  detail: string;
  help: string;
  groups: FieldGroup[];
  /** The id of the innermost field that the cursor is in. */
  current: string | null;
}

export interface FieldGroup {
  /** "Parameters", "Call table", "Trigger", "Overwrites". */
  title: string;
  /** All that it can have, set or not, in the order of the text form. */
  fields: Field[];
  /** Red, Green, Blue and, if it is defined, Alpha: their ids, and their values or defaults. */
  color: { ids: string[]; values: number[] } | null;
}

export interface Field {
  /** For `setValues`. Unique within the inspection. */
  id: string;
  name: string;
  /** `choice` and `flags` have `options`. `code` is any other piece of the text form. */
  type: "int" | "float" | "bool" | "string" | "choice" | "flags" | "code";
  /**
   * `null` if the text leaves it out. A `string` is given without quotes or escapes; a float in its
   * fewest digits, or as "RANDOM" or "CURVE"; anything else as it is written, even if it is wrong.
   */
  value: string | null;
  /** What holds when it is left out, spelt as `value` is. `null` if it cannot be left out. */
  default: string | null;
  help: string;
  /** Its value in the text, if it is set. */
  range: TextRange | null;
  /** Whether "RANDOM" and "CURVE" are values for it. */
  varies: boolean;
  /**
   * For a `choice`, `value` is what to set. For `flags` it is the bit's mask in decimal: set the sum
   * of the wanted masks. A set bit or a chosen value that has no known name is listed too.
   */
  options: { value: string; name: string; help: string; active: boolean }[];
  /** The fields inside a RANDOM or a CURVE. Points are `code`: "(0.0, 1.0) (1.0, 0.5)". */
  members: Field[];
  /** For a RANDOM. `chances` are those of equal steps from `least` to `greatest`, and sum to 1. */
  random: { least: number; greatest: number; mean: number; chances: number[] } | null;
  /** For a CURVE. `line` is what the game gives, a little beyond the points on both sides. */
  curve: { property: string; points: [number, number][]; line: [number, number][] } | null;
}

export interface FieldValue {
  id: string;
  /**
   * Spelt as `Field.value` is; `null` unsets it. "RANDOM" or "CURVE" alone makes one around the
   * present value.
   */
  value: string | null;
}

export type OutlineKind =
  | "user"
  | "section"
  | "slot"
  | "action"
  | "property"
  | "trigger"
  | "asset"
  | "container"
  | "parameter";

/** `from` and `to` cover the whole item. */
export interface OutlineItem extends TextRange {
  kind: OutlineKind;
  /** Its key or name. For a trigger, the key that it plays. */
  title: string;
  /** An asset's RuntimeAssetName, a container's kind, a trigger's type. May be empty. */
  detail: string;
  /** What to select on going there. `heading.from` serves as an `at`. */
  heading: TextRange;
  /** How many items it is inside. The list is flat, in the order of the text. */
  depth: number;
}

export interface SearchQuery {
  /** Plain text within one line. */
  text: string;
  /** Without it, ASCII letters match in either case. */
  matchCase?: boolean;
  /** Not next to a letter, a digit, `_` or any character beyond ASCII. */
  wholeWord?: boolean;
  /** Only where the text is the value of this field or parameter. */
  field?: string;
  /** Only this page. */
  page?: number;
}

export interface Hit extends Location {
  /** From 1. */
  line: number;
  /** The line without its indentation, cut short around the hit if it is long. */
  preview: string;
  /** Where the hit starts in `preview`. */
  previewFrom: number;
}

export interface SearchResult {
  /** The first hits, in the order of the pages. */
  hits: Hit[];
  /** How many there are in all, and in how many pages. */
  total: number;
  pages: number;
}

/** `from`, `to` and `message` are those of the Problem that it mends. */
export interface Fix extends TextRange {
  message: string;
  /** "Change to 'Volume'". */
  title: string;
}

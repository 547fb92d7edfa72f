import type { Failure, Severity } from "../platform/core/types.ts";
import type { Database } from "./database.ts";
import type { Pack } from "./pack.ts";
import type { TextDocument } from "./text-document.ts";

/** What is edited as text. */
export type Document = Database | TextDocument;

/** What an entry has been opened as. */
export type Content = Document | Pack;

export type Built =
  { ok: true; bytes: Uint8Array; markSaved(): void } | { ok: false; error: Failure; at?: Document };

/** A draft is for reading, not for the game: it may lack its compression and faulty edits. */
export type Purpose = "draft" | "download";

export interface Unsaved {
  /** It differs from what was opened, or last downloaded in any form. */
  readonly unsaved: boolean;
  /** It has comments that were not downloaded as text, which is the only form that holds them. */
  readonly unsavedComments: boolean;
}

export interface Buildable extends Unsaved {
  readonly edited: boolean;
  readonly errors: number;
  /** Its compression, for people. */
  readonly layers: string[];
  /** Another value whenever its bytes may have changed. */
  readonly stamp: unknown;
  build(purpose: Purpose): Promise<Built>;
}

export function hasWorkToLose(edits: Unsaved): boolean {
  return edits.unsaved || edits.unsavedComments;
}

export function isError({ severity }: { severity: Severity }): boolean {
  return severity === "error";
}

export function invalid(message: string): { ok: false; error: Failure } {
  return { ok: false, error: { kind: "invalid", message, problems: [] } };
}

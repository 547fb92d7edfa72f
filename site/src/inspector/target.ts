import type { Field, FieldValue } from "../core/services/assist.ts";

/** What a row can do to the thing that is being inspected. */
export interface Target {
  /** Writes to the text. Gives the reason if the core refuses. */
  set(values: FieldValue[]): Promise<string | undefined>;
  /** Selects a field's value in the text. */
  reveal(id: string): void;
  /** The values that completion would offer for a field that is set. */
  suggestions(id: string): Promise<string[]>;
  findEverywhere(id: string, name: string): void;
}

export function findField(fields: Field[], id: string): Field | undefined {
  return fields.flatMap((field) => [field, ...field.members]).find((field) => field.id === id);
}

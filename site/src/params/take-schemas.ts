import type { NamedBytes } from "../core/types.ts";
import type { Session } from "../model/session.ts";

/** Uses the files that are parts of a schema, and gives back the others. */
export async function takeSchemas<Input extends { file: NamedBytes }>(
  session: Session,
  inputs: Input[],
): Promise<Input[]> {
  const schemas: NamedBytes[] = [];
  const others: Input[] = [];
  for (const input of inputs) {
    const { bytes } = input.file;
    // Spares sending every large file to the core again.
    const mayBeJson = bytes.subarray(0, 64).includes("{".charCodeAt(0));
    if (mayBeJson && (await session.core.call("params.isSchema", bytes))) schemas.push(input.file);
    else others.push(input);
  }
  if (schemas.length > 0) await (await import("./schema.ts")).addSchemaFiles(session, schemas);
  return others;
}

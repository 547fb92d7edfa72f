import { number } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import type { NamedBytes, SchemaInfo } from "../../platform/core/types.ts";
import { type FolderSource, walk } from "../../platform/files/folder-source.ts";
import { showFailure } from "../../ui/failure.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";
import { identifyFiles } from "./read-file.ts";

/** A folder with more JSON files than this is no schema, nor the repository of one. */
const MOST_TRIED = 200;

/** Uses and remembers a schema and its side files, which may come in any order. */
export async function addSchemaFiles(session: Session, files: NamedBytes[]): Promise<void> {
  const { library } = session;
  let info: SchemaInfo | undefined;
  let kept = true;
  for (const file of files) {
    const added = await withProgress(`Reading ${file.name}`, library.addSchema(file));
    if (!added.ok) {
      await showFailure(`Cannot use ${file.name}`, added.error);
      continue;
    }
    info = added.value;
    kept = (await library.remember("schema", file)) && kept;
  }
  if (!info) return;
  if (info.missing.length > 0) {
    toast(`The schema is not complete: also open ${info.missing.join(", ")}.`, { tone: "warning" });
  } else {
    const classes = `${number(info.classes)} ${info.classes === 1 ? "class" : "classes"}`;
    toast(`The schema, with ${classes}, is in use${kept ? " and remembered" : ""}.`);
  }
}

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
  await addSchemaFiles(session, schemas);
  return others;
}

/** Says whether the folder had a schema in it. */
export async function takeSchemaFolder(session: Session, folder: FolderSource): Promise<boolean> {
  const sources = (await walk(folder)).filter(([path]) => /\.json$/i.test(path));
  if (sources.length > MOST_TRIED) return false;
  const inputs = await identifyFiles(session, await Promise.all(sources.map(([, file]) => file())));
  return (await takeSchemas(session, inputs)).length < inputs.length;
}

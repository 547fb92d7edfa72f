// What is given to Combine: whole mods, and single files.

import type { Layer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { Combination, FolderEdition, Source } from "../../platform/core/types.ts";
import { addDictionary } from "../../workbench/opening/dictionaries.ts";
import { addNames } from "../../workbench/opening/names.ts";
import { supply } from "../../workbench/opening/open-database.ts";
import { useSizeTable } from "../../workbench/opening/open-files.ts";
import { identifyFiles } from "../../workbench/opening/read-file.ts";

export interface FileInput {
  kind: "binary" | "text" | "patch";
  source: Source;
}

export interface ModInput {
  kind: "mod";
  source: Layer;
  /** The open mod that it is a copy of, and how that stood. */
  copied?: { project: Project; stamp: unknown };
}

export type Input = FileInput | ModInput;

/** What came of one try at combining. */
export interface Merged extends Pick<Combination, "conflicts" | "problems"> {
  /** Of whole mods, only those that conflict. */
  changes: Omit<Combination["changes"][number], "page">[];
  /** What a change's `mod` indexes. An option is a party of its own. */
  parties: { input: Input; option?: string }[];
  /** Once all is settled and sound: a database's edits, or else the finished mod. */
  edits?: Combination["edits"];
  zip?: Blob;
  edition?: FolderEdition;
}

export function isFile(input: Input): input is FileInput {
  return input.kind !== "mod";
}

export function optionsOf(input: Input): string[] {
  const roots = isFile(input) ? [] : input.source.layout.roots;
  return [...new Set(roots.map(({ option }) => option).filter(Boolean))];
}

/** Whatever is not a mod, but may be needed for one, is taken as it is anywhere else. */
export async function toInputs(
  session: Session,
  files: File[],
  known: FileInput[],
): Promise<FileInput[]> {
  const identified = await identifyFiles(session, files);
  for (const { file, kind } of identified) {
    if (kind === "dictionary") await addDictionary(session, file);
    else if (kind === "sizes") useSizeTable(session, file);
    else if (kind === "names") await addNames(session, file);
  }
  const inputs: FileInput[] = [];
  for (const { file, kind } of identified) {
    if (kind === "patch") inputs.push({ kind, source: file });
    else if (kind !== "dictionary" && kind !== "sizes" && kind !== "names")
      inputs.push(...(await probe(session, file, [...known, ...inputs])));
  }
  return inputs;
}

async function probe(session: Session, source: Source, known: FileInput[]): Promise<FileInput[]> {
  const probed = await session.core.call("probe", source);
  if (probed.ok) return [{ kind: probed.value, source }];
  const { kind } = probed.error;
  if (kind === "needs-target" || kind === "needs-base") return [{ kind: "text", source }];
  // Having asked which database of one pack is meant, take the same from the others.
  const members = probed.error.kind === "needs-member" ? probed.error.members : [];
  const member = members.find((name) => known.some((input) => input.source.member === name));
  const completed = member ? { ...source, member } : await supply(session, source, probed.error);
  return completed ? probe(session, completed, known) : [];
}

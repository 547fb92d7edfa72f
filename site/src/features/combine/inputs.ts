// What is given to Combine: whole mods, and single files.

import type { Layer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type {
  Failure,
  FolderEdition,
  MergedFiles,
  NamedBytes,
  Result,
} from "../../platform/core/types.ts";
import { attempt } from "../../workbench/opening/attempt.ts";
import { addDictionary } from "../../workbench/opening/dictionaries.ts";
import { addNames } from "../../workbench/opening/names.ts";
import { useSizeTable } from "../../workbench/opening/open-files.ts";
import { identifyFiles } from "../../workbench/opening/read-file.ts";

export interface FileInput {
  kind: "binary" | "text" | "patch";
  source: NamedBytes;
}

export interface ModInput {
  kind: "mod";
  source: Layer;
  /** The open mod that it is a copy of, and how that stood. */
  copied?: { project: Project; stamp: unknown };
}

export type Input = FileInput | ModInput;

/** Of whole mods, `changes` has only those that conflict. */
export interface Merged extends MergedFiles {
  /** What a change's `mod` indexes. An option is a party of its own, and so is a newer game. */
  parties: { input: Input; option?: string }[];
  /** In place of `bytes`, once whole mods are settled and sound. */
  zip?: Blob;
  edition?: FolderEdition;
}

/** What came of one try at combining, and the files that could not be used. */
export type Outcome = Result<Merged> & { faults?: Map<Input, Failure> };

export function isFile(input: Input): input is FileInput {
  return input.kind !== "mod";
}

export function optionsOf(input: Input): string[] {
  const roots = isFile(input) ? [] : input.source.layout.roots;
  return [...new Set(roots.map(({ option }) => option).filter(Boolean))];
}

/** Whatever is not a mod, but may be needed for one, is taken as it is anywhere else. */
export async function toInputs(session: Session, files: File[]): Promise<FileInput[]> {
  const identified = await identifyFiles(session, files);
  for (const { file, kind } of identified)
    if (kind === "dictionary") await addDictionary(session, file);
  const inputs: FileInput[] = [];
  for (const { file: source, kind } of identified) {
    if (kind === "sizes") useSizeTable(session, source);
    if (kind === "patch") inputs.push({ kind, source });
    if (kind === "sizes" || kind === "patch" || kind === "dictionary") continue;
    const survey = await attempt(session, "use", source.name, () =>
      session.core.call("packs.survey", source),
    );
    if (!survey) continue;
    const isText = ["yaml", "printed", "other"].includes(survey.kind);
    if (survey.kind === "other" && kind === "names") await addNames(session, source);
    else inputs.push({ kind: isText ? "text" : "binary", source });
  }
  return inputs;
}

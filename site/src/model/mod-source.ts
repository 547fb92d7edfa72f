// A mod's source: patches and texts, with the comments that it came with and those typed since.

import type { Result, TypedText } from "../platform/core/types.ts";
import { baselineText } from "./baseline-text.ts";
import type { Folder } from "./folder.ts";
import type { Project } from "./project.ts";
import {
  type BuiltFile,
  folderFor,
  gatherFolder,
  withoutSharedPaths,
  withShared,
} from "./shipment.ts";

export interface ModSource {
  zip: Blob;
  /** Counts the edits and the comments that it holds as downloaded. */
  markSaved(): void;
}

export async function writeSource(
  project: Project,
  folder: Folder,
  built: BuiltFile[],
): Promise<Result<ModSource>> {
  const { session } = project;
  const commented = project.documents.flatMap((document) =>
    (document.kind === "text" ? [document.buffer] : document.touchedBuffers())
      .filter(({ hasComments }) => hasComments)
      .map((buffer) => ({ document, buffer, text: buffer.text })),
  );
  const typed: TypedText[] = [];
  for (const { document, buffer, text } of commented) {
    const [file = "", ...members] = document.entry?.steps ?? [];
    const isBuiltFrom = document.kind === "text" && !document.pack;
    const { option, gamePath: path } = folder.partOf(isBuiltFrom ? document.path : file);
    const before = await baselineText(document, buffer);
    typed.push({ path, option, members, before, text: `${text}` });
  }
  const gathered = await gatherFolder(project, folder, built);
  if (!gathered.ok) return gathered;
  const comments = { earlier: folder.mod?.sourcePath, typed };
  const written = await withShared(session, folderFor(gathered.value), async (mod) =>
    withoutSharedPaths(await session.jobs.call("mods.source", gathered.value.game, mod, comments)),
  );
  if (!written.ok) return written;
  function markSaved(): void {
    project.markSaved(built);
    for (const { buffer, text } of commented) buffer.markCommentsSaved(text);
  }
  return { ok: true, value: { zip: written.value.output[0]?.[1] ?? new Blob(), markSaved } };
}

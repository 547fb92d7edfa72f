import { invalid } from "../../model/content.ts";
import { readLayer } from "../../model/layer.ts";
import { writeSource } from "../../model/mod-source.ts";
import type { Project } from "../../model/project.ts";
import { changedFiles } from "../../model/shipment.ts";
import type { Result } from "../../platform/core/types.ts";
import { walk } from "../../platform/files/folder-source.ts";
import { unshare } from "../../platform/files/sharing.ts";
import { buildEntries } from "../../workbench/saving/build.ts";
import { downloadSource } from "../../workbench/saving/download-mod.ts";
import type { Shareable } from "./dialog.tsx";
import { type LinkedFile, type LinkedMod, linkedFile, toLinkedMod } from "./linked-mod.ts";
import { requireSmall } from "./snippet.ts";

export function wholeMod(project: Project): Shareable[] {
  if (!project.folder || (!project.folder.mod && project.changes.length === 0)) return [];
  let made: Promise<Result<LinkedMod>> | undefined;
  return [
    {
      label: `The whole mod: ${project.title}`,
      title: project.title,
      make: () => (made ??= sourceOf(project)),
      downloadSource: () => downloadSource(project),
    },
  ];
}

async function sourceOf(project: Project): Promise<Result<LinkedMod>> {
  const { session, folder, title } = project;
  if (!folder?.game.length)
    return invalid("a link says how the mod differs from the game. Open the game too, under More");
  const built = await buildEntries(changedFiles(project));
  if (!built) return invalid("mend the errors in the mod first");
  const written = await writeSource(project, folder, built);
  if (!written.ok) return written;
  const zip = new File([written.value.zip], "source.zip");
  requireSmall(zip.size);
  const layer = await readLayer(session.core.call, zip, "mod");
  if (!layer.ok) return layer;
  try {
    const files: LinkedFile[] = [];
    let size = 0;
    for (const [path, read] of await walk(layer.value.source)) {
      const file = await read();
      size += file.size;
      requireSmall(size);
      files.push(linkedFile(path, new Uint8Array(await file.arrayBuffer())));
    }
    return { ok: true, value: toLinkedMod({ name: title, files }) };
  } finally {
    unshare(layer.value.path);
  }
}

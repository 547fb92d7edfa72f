import { SerialQueue } from "../../base/serial-queue.ts";
import type { Entry } from "../../model/entry.ts";
import { fileOfLayer } from "../../model/layer.ts";
import type { Session } from "../../model/session.ts";
import type { Source } from "../../platform/core/types.ts";
import type { PickedFolder } from "../../platform/files/picking.ts";
import { showFailure } from "../../ui/failure.tsx";
import { commands } from "../../workbench/commands.ts";
import { addDictionary } from "../../workbench/opening/dictionaries.ts";
import { isZip, layerOf } from "../../workbench/opening/layers.ts";
import { entryWithin, loadEntry } from "../../workbench/opening/load-entry.ts";
import { addNames } from "../../workbench/opening/names.ts";
import { supply } from "../../workbench/opening/open-database.ts";
import { useSizeTable } from "../../workbench/opening/open-files.ts";
import { projectOf } from "../../workbench/opening/projects.ts";
import { askForMember } from "../../workbench/opening/questions.tsx";
import { identifyFiles } from "../../workbench/opening/read-file.ts";
import { downloadEntry } from "../../workbench/saving/download.ts";
import { downloadMod } from "../../workbench/saving/download-mod.ts";
import { Combiner, type Input } from "./combiner.ts";
import { showCombiner } from "./dialog.tsx";

type NewInput = Pick<Input, "kind" | "source">;

export function registerCombine(session: Session): void {
  commands.add({ id: "combine", title: "Combine mods…", run: () => combineMods(session) });
}

async function combineMods(session: Session): Promise<void> {
  const combiner = new Combiner(session);
  // Adding may ask questions, and they should come one at a time.
  const additions = new SerialQueue();
  async function withResult(use: (file: Entry) => Promise<boolean>): Promise<boolean> {
    const file = await openResult(session, combiner);
    return !!file && use(file).finally(() => file.project.close());
  }

  session.core.start().catch(() => {});
  try {
    const edit = await showCombiner(combiner, {
      openOriginals: session.databases.filter(({ info }) => info.source === "binary"),
      add: (given) =>
        additions.run(async () =>
          combiner.add(await toInputs(session, await filesIn(session, given), combiner.inputs)),
        ),
      download: () => withResult(downloadEntry),
      downloadMod: () => withResult(({ project }) => downloadMod(project)),
    });
    const file = edit && (await openResult(session, combiner));
    if (file) session.add(file.project);
  } finally {
    await combiner.close();
  }
}

/** The original afresh, in a project that is not listed, with the combination as its edits. */
async function openResult(session: Session, combiner: Combiner): Promise<Entry | undefined> {
  const result = await combiner.result();
  const project =
    result &&
    (await projectOf(session, { name: result.original.name, bytes: result.original.bytes }));
  const file = project?.file;
  if (!result || !file) return undefined;
  if (result.carried) project.commit([file.replace(result.carried)], file);
  const entry = await entryWithin(file, result.member?.split("//") ?? []);
  const database = entry && (await loadEntry(entry));
  if (database?.kind !== "database") return undefined;
  await database.apply(result.edits, database.revision);
  project.view(entry);
  return file;
}

/** A folder or a zip stands for the files in it that hold its databases. */
async function filesIn(session: Session, given: (File | PickedFolder)[]): Promise<File[]> {
  const files: File[] = [];
  for (const one of given) {
    if (one instanceof File && !isZip(one)) {
      files.push(one);
      continue;
    }
    const layer = await layerOf(session, one);
    if (!layer) continue;
    const { ELink, SLink } = layer.layout.landmarks;
    const paths = [...new Set([ELink, SLink].flatMap((path) => path?.split("//", 1) ?? []))];
    if (paths.length === 0)
      await showFailure(`Cannot combine ${layer.name}`, {
        message: "It has no database of sounds or effects.",
      });
    const path = paths.length > 1 ? await askForMember(layer.name, paths) : paths[0];
    const file = path && (await (await fileOfLayer(layer, path))?.());
    if (file) files.push(file);
  }
  return files;
}

/** Whatever is not a mod, but may be needed for one, is taken as it is anywhere else. */
async function toInputs(
  session: Session,
  files: File[],
  known: readonly NewInput[],
): Promise<NewInput[]> {
  const identified = await identifyFiles(session, files);
  for (const { file, kind } of identified) {
    if (kind === "dictionary") await addDictionary(session, file);
    else if (kind === "sizes") useSizeTable(session, file);
    else if (kind === "names") await addNames(session, file);
  }
  const inputs: NewInput[] = [];
  for (const { file, kind } of identified) {
    if (kind === "patch") inputs.push({ kind, source: file });
    else if (kind === "database" || kind === "unknown")
      inputs.push(...(await probe(session, file, [...known, ...inputs])));
  }
  return inputs;
}

async function probe(session: Session, source: Source, known: NewInput[]): Promise<NewInput[]> {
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

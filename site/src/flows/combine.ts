import type { Source } from "../core/types.ts";
import { showCombiner } from "../dialogs/combine.ts";
import { showFailure } from "../dialogs/failure.ts";
import { Combiner, type Input } from "../model/combiner.ts";
import type { OpenFile } from "../model/open-file.ts";
import { SerialQueue } from "../model/serial-queue.ts";
import type { Session } from "../model/session.ts";
import { addDictionary } from "./dictionaries.ts";
import { download } from "./download.ts";
import { addNames } from "./names.ts";
import { supply } from "./open-database.ts";
import { identifyFiles } from "./read-file.ts";
import { useSizeTable, warnOfGrowth } from "./size-table.ts";

type NewInput = Pick<Input, "kind" | "source">;

export async function combineMods(session: Session): Promise<void> {
  const combiner = new Combiner(session);
  // Adding may ask questions, and they should come one at a time.
  const additions = new SerialQueue();

  async function withResult(use: (result: OpenFile) => Promise<boolean>): Promise<boolean> {
    const opened = await combiner.openResult();
    if (opened?.ok) return use(opened.value).finally(() => session.release(opened.value));
    if (opened) await showFailure("Cannot combine the mods", opened.error);
    return false;
  }

  /** The result itself knows only whether its database has grown. */
  async function downloadResult(result: OpenFile): Promise<boolean> {
    const { original, carried } = combiner;
    const growth =
      original &&
      carried &&
      (await session.core.call("packs.outgrows", original.source.bytes, carried.bytes));
    if (!(await download(session, result))) return false;
    if (growth && (!growth.ok || growth.value)) {
      const wording = {
        name: result.name,
        noun: "pack",
        growth: "has a member that is new or larger",
      };
      await warnOfGrowth(result, wording, () => downloadAsMod(result));
    }
    return true;
  }

  async function downloadAsMod(result: OpenFile): Promise<boolean> {
    return (await import("./download-mod.ts")).downloadMod(session, result);
  }

  session.core.start().catch(() => {});
  try {
    const edit = await showCombiner(combiner, {
      openOriginals: session.files.filter(({ info }) => info.source === "binary"),
      add: (files) =>
        additions.run(async () => combiner.add(await toInputs(session, files, combiner.inputs))),
      download: () => withResult(downloadResult),
      downloadMod: () => withResult(downloadAsMod),
    });
    if (edit) await withResult((result) => session.list(result).then(() => true));
  } finally {
    await combiner.close();
  }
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

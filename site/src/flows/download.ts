import type { SaveChoice } from "../core/types.ts";
import { holders } from "../model/listed.ts";
import type { Build, OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { noteBinaryDownload } from "./comments.ts";
import { deliver } from "./deliver.ts";
import { obtainDictionary } from "./dictionaries.ts";
import { refuse } from "./refuse.ts";
import { warnIfOutgrown } from "./size-table.ts";
import { takeTyping } from "./take-typing.ts";

const underWay = new WeakSet<OpenFile>();

/** Says whether there was a download. */
export async function download(
  session: Session,
  file: OpenFile,
  choice: SaveChoice | undefined = file.saveChoices[0],
): Promise<boolean> {
  if (!(await takeTyping(session))) return false;
  if (!choice || underWay.has(file)) return false;
  const downloadPack = holders.get(file)?.downloadPack;
  if (downloadPack && choice.kind === "original") return downloadPack();
  underWay.add(file);
  const built = await build(session, file, choice).finally(() => underWay.delete(file));
  if (!built) return false;
  deliver(choice.name, built.blob);
  built.markSaved();
  if (choice.kind !== "text") {
    noteBinaryDownload(file);
    await warnIfOutgrown(session, file, built);
  }
  return true;
}

/** Gives nothing, having said why, if the file cannot be built. */
export async function build(
  session: Session,
  file: OpenFile,
  choice: SaveChoice,
): Promise<Build | undefined> {
  const built = await withProgress(`Building ${choice.name}`, file.build(choice.kind));
  if (built.ok) return built.value;
  if (built.error.kind === "needs-file") {
    const obtained = await obtainDictionary(session, choice.name, built.error);
    return obtained ? build(session, file, choice) : undefined;
  }
  const title = `Cannot build ${choice.name}`;
  await refuse(session, file, built.error, { title, doing: "downloading" });
  return undefined;
}

import { noteBinaryDownload } from "../flows/comments.ts";
import { build, download } from "../flows/download.ts";
import { warnIfOutgrown } from "../flows/size-table.ts";
import { takeTyping } from "../flows/take-typing.ts";
import { holders } from "../model/listed.ts";
import type { Build, OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { Home } from "./save-back.ts";

const homes = new WeakMap<OpenFile, Home>();
const underWay = new WeakSet<OpenFile>();

/** A text with a base may be a fragment, which saving would turn into the whole database. */
export function canSave(file: OpenFile): boolean {
  const holder = holders.get(file);
  return holder ? !!holder.saver : Home.supported && !file.source.base;
}

export function savesInPlace(file: OpenFile): boolean {
  return (holders.get(file)?.saver ?? homes.get(file))?.established ?? false;
}

/** Writes the file back as the kind that it was. */
export async function saveDatabase(session: Session, file: OpenFile): Promise<void> {
  if (!(await takeTyping(session))) return;
  const holder = holders.get(file);
  if (holder) return holder.saver?.save();
  if (underWay.has(file)) return;
  underWay.add(file);
  const home = homes.get(file) ?? new Home(file.name, file.source.bytes);
  homes.set(file, home);
  const kind = file.info.source === "text" ? "text" : "original";
  let built: Build | undefined;
  const saving = home.save(async () => {
    built = await build(session, file, { kind, name: file.name });
    return built?.blob;
  });
  if (!(await saving.finally(() => underWay.delete(file))) || !built) return;
  built.markSaved();
  if (kind === "text") return;
  noteBinaryDownload(file);
  await warnIfOutgrown(session, file, built);
}

/** What Ctrl+S and the main button do. */
export async function saveOrDownload(session: Session, file: OpenFile): Promise<void> {
  await (savesInPlace(file) ? saveDatabase(session, file) : download(session, file));
}

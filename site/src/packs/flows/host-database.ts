import type { Source } from "../../core/types.ts";
import { mayClose } from "../../flows/close-file.ts";
import { openHelper } from "../../flows/open-database.ts";
import { holders } from "../../model/listed.ts";
import { withProgress } from "../../ui/progress.ts";
import { toast } from "../../ui/toasts.ts";
import type { Desk } from "../desk.ts";
import type { Entry } from "../model/entry.ts";
import { HostedDatabase } from "../model/hosted-database.ts";
import { sameBytes } from "./attempt.ts";
import { downloadEntry } from "./download-entry.ts";
import { saverOf } from "./save-entry.ts";

/** Opens an XLink database of a pack or a folder in the editor for databases. */
export async function hostDatabase(desk: Desk, entry: Entry): Promise<HostedDatabase | undefined> {
  const { session } = desk;
  const file = await openHelper(session, await sourceOf(entry));
  if (!file) return undefined;
  const hosted = new HostedDatabase(entry, file, () => {
    if (session.active === file) session.activateOther(entry.project);
    void session.close(file);
  });
  entry.setContent(hosted);
  holders.set(file, {
    within: entry.project,
    get name() {
      return entry.fileName;
    },
    get member() {
      return entry.pack && entry.steps.slice(1).join("//");
    },
    modSource: desk.modSourceOf(entry.outermost),
    downloadPack: entry.pack && (() => downloadEntry(desk, entry.outermost)),
    saver: saverOf(desk, entry.project),
    close: () => closeDatabase(entry, hosted),
  });
  await session.list(file);
  return hosted;
}

// With its pack around it, it serves as the original of a text or of a conversion.
async function sourceOf(entry: Entry): Promise<Source> {
  let findable = !!entry.pack;
  for (let at: Entry | undefined = entry; at?.pack; at = at.pack.entry) {
    findable &&= at.inPlace && !/^\/|\/\/|\/$/.test(at.name);
  }
  const { outermost, steps } = entry;
  if (!findable) return { name: entry.fileName, bytes: await entry.base() };
  return {
    name: outermost.fileName,
    bytes: await outermost.base(),
    member: steps.slice(1).join("//"),
  };
}

async function closeDatabase(entry: Entry, hosted: HostedDatabase): Promise<void> {
  const built = await withProgress(`Building ${entry.fileName}`, hosted.build());
  const lost = { unsaved: !built.ok, unsavedComments: hosted.unsavedComments };
  if (!(await mayClose(entry.fileName, lost))) return;
  if (!built.ok || sameBytes(built.bytes, await entry.base())) {
    entry.setContent(undefined);
  } else {
    entry.settle(built.bytes);
    toast(`The edits to ${entry.fileName} stay in ${entry.project.name}.`);
  }
}

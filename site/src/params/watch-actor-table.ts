import { SerialQueue } from "../model/serial-queue.ts";
import type { FeatureHost } from "../packs/seam.ts";
import { toast } from "../ui/toasts.ts";
import { count, sentence } from "../ui/wording.ts";
import { ActorTable, actorTables } from "./actor-table.ts";
import { newest } from "./users.ts";

const TABLE_NAME = /^ActorInfo\.Product\..*rstbl\.byml(\.zs)?$/;

/**
 * Keeps `actorTables` up to date from the time that a database is open, or that the function which
 * this gives is called. Until then a folder's table is not read.
 */
export function watchActorTable({ session, files }: FeatureHost): () => Promise<void> {
  const queue = new SerialQueue();
  let wanted = false;
  let read: Uint8Array | undefined;
  let names = "";

  async function update(): Promise<void> {
    const name = newest(await files.listFiles("RSDB"), TABLE_NAME);
    const path = `RSDB/${name}`;
    const bytes = name === undefined ? undefined : await files.readFile(path);
    if (bytes === read) return;
    read = bytes;
    const rows = bytes && (await session.core.call("params.actorRows", { name: path, bytes }));
    if (rows?.ok) {
      const table = new ActorTable(path, files, rows.value);
      actorTables.set(session, table);
      await nameUsers(table);
    } else {
      actorTables.delete(session);
      if (rows) toast(`Cannot read ${path}. ${sentence(rows.error.message)}`, { tone: "warning" });
    }
    session.changed.emit();
  }

  async function nameUsers(table: ActorTable): Promise<void> {
    const list = table.userNames.join("\n");
    if (list === names) return;
    names = list;
    await session.library.addNames({ name: table.path, bytes: new TextEncoder().encode(list) });
    let named = 0;
    for (const file of session.files) named += await file.applyNames();
    if (named > 0) toast(`ActorInfo named ${count(named, "user")}.`);
  }

  function want(): Promise<void> {
    wanted = true;
    return queue.run(update);
  }

  files.changed.listen(() => {
    if (wanted) void want();
  });
  session.opened.listen(() => void want());
  if (session.files.length > 0) void want();
  return want;
}

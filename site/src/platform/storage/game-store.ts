// The game's folder, where the browser gives a handle to it that can be stored.

import { transact } from "./database.ts";
import { deleteRecord } from "./library-store.ts";

const ID = "game";

/** Among the library's records, where earlier releases leave this version alone. */
interface GameRecord {
  version: 3;
  id: typeof ID;
  handle: FileSystemDirectoryHandle;
}

export async function readGameHandle(): Promise<FileSystemDirectoryHandle | undefined> {
  const record = await transact<GameRecord | undefined>("library", "readonly", (store) =>
    store.get(ID),
  );
  return record?.version === 3 ? record.handle : undefined;
}

export async function putGameHandle(handle: FileSystemDirectoryHandle | undefined): Promise<void> {
  if (!handle) return deleteRecord(ID);
  const record: GameRecord = { version: 3, id: ID, handle };
  await transact("library", "readwrite", (store) => store.put(record));
}

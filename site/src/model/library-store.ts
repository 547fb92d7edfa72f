import { transact } from "./database.ts";

export interface LibraryRecord {
  version: 1;
  id: string;
  kind: "dictionary" | "names";
  name: string;
  bytes: Uint8Array;
  /** Milliseconds since 1970. */
  added: number;
}

/** Records of another version are left alone for the site that wrote them. */
export async function readRecords(): Promise<LibraryRecord[]> {
  const records = await transact<LibraryRecord[]>("library", "readonly", (store) => store.getAll());
  return records.filter((record) => record.version === 1);
}

export async function putRecord(record: LibraryRecord): Promise<void> {
  await transact("library", "readwrite", (store) => store.put(record));
}

export async function deleteRecord(id: string): Promise<void> {
  await transact("library", "readwrite", (store) => store.delete(id));
}

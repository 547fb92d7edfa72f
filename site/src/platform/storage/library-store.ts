import { transact } from "./database.ts";

export interface LibraryRecord {
  /** A site that knows only version 1 would take a schema for a list of names. */
  version: 1 | 2;
  id: string;
  kind: "dictionary" | "names" | "schema";
  name: string;
  bytes: Uint8Array;
  /** Milliseconds since 1970. */
  added: number;
}

/** Records of another version are left alone for the site that wrote them. */
export async function readRecords(): Promise<LibraryRecord[]> {
  const records = await transact<LibraryRecord[]>("library", "readonly", (store) => store.getAll());
  return records.filter((record) => record.version === 1 || record.version === 2);
}

export async function putRecord(record: LibraryRecord): Promise<void> {
  await transact("library", "readwrite", (store) => store.put(record));
}

export async function deleteRecord(id: string): Promise<void> {
  await transact("library", "readwrite", (store) => store.delete(id));
}

import { transact } from "./database.ts";

export const DRAFT_VERSION = 2;

/** The edits to one open file. Its content is in pieces, so that a keystroke rewrites only one. */
export interface Draft {
  version: number;
  id: string;
  /** Version 1 had two: "xlink" and "pack". */
  kind?: string;
  name: string;
  /** Such as "3 users edited". */
  summary: string;
  /** Milliseconds since 1970. */
  edited: number;
  pieces: string[];
}

function piecesOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

/** Newest first. */
export async function readDrafts(): Promise<Draft[]> {
  const drafts = await transact<Draft[]>("drafts", "readonly", (store) => store.getAll());
  return drafts.sort((a, b) => b.edited - a.edited);
}

export async function readPieces(draft: Draft): Promise<Map<string, unknown>> {
  const stored = await transact<{ name: string; value: unknown }[]>("pieces", "readonly", (store) =>
    store.getAll(piecesOf(draft.id)),
  );
  const pieces = new Map(stored.map(({ name, value }) => [name, value]));
  if (!draft.pieces.every((name) => pieces.has(name))) {
    throw new Error(`the browser has lost part of the edits to ${draft.name}`);
  }
  return pieces;
}

/**
 * Writes a draft and its changed pieces, of which `undefined` deletes one, all or nothing. It waits
 * for no event before it commits, as the page may be closing. Says whether the store now holds as
 * many pieces as it should: it may have been cleared since the last write.
 */
export async function writeDraft(
  database: IDBDatabase,
  draft: Draft,
  changed: Map<string, unknown>,
): Promise<boolean> {
  const transaction = database.transaction(["drafts", "pieces"], "readwrite");
  const pieces = transaction.objectStore("pieces");
  try {
    for (const [name, value] of changed) {
      if (value === undefined) pieces.delete([draft.id, name]);
      else pieces.put({ draft: draft.id, name, value });
    }
    transaction.objectStore("drafts").put(draft);
  } catch (error) {
    transaction.abort();
    throw error;
  }
  const counted = pieces.count(piecesOf(draft.id));
  await commit(transaction);
  return counted.result === draft.pieces.length;
}

/** Writes pieces ahead of the draft that will name them. */
export function writePieces(
  database: IDBDatabase,
  draft: string,
  pieces: [string, unknown][],
): Promise<void> {
  const transaction = database.transaction("pieces", "readwrite");
  for (const [name, value] of pieces) transaction.objectStore("pieces").put({ draft, name, value });
  return commit(transaction);
}

export function deleteDraft(database: IDBDatabase, id: string): Promise<void> {
  const transaction = database.transaction(["drafts", "pieces"], "readwrite");
  transaction.objectStore("pieces").delete(piecesOf(id));
  transaction.objectStore("drafts").delete(id);
  return commit(transaction);
}

function commit(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}

type StoreName = "library" | "drafts" | "pieces";

/** Step n takes the database from version n to n + 1. Append to this; never change a step. */
const UPGRADES: ((database: IDBDatabase) => void)[] = [
  (database) => database.createObjectStore("library", { keyPath: "id" }),
  (database) => {
    database.createObjectStore("drafts", { keyPath: "id" });
    database.createObjectStore("pieces", { keyPath: ["draft", "name"] });
  },
];

// An open that waits behind another tab's upgrade gets no event of its own.
const OPEN_TIMEOUT_MS = 5000;

export function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("linkwright", UPGRADES.length);
    setTimeout(() => reject(new Error("the browser’s storage does not answer")), OPEN_TIMEOUT_MS);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const upgrade of UPGRADES.slice(oldVersion)) upgrade(request.result);
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

/** Makes one request of the site's IndexedDB database, and waits until it is committed. */
export async function transact<T>(
  store: StoreName,
  mode: IDBTransactionMode,
  makeRequest: (store: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const database = await openDatabase();
  try {
    return await new Promise((resolve, reject) => {
      const transaction = database.transaction(store, mode);
      const request = makeRequest(transaction.objectStore(store));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

import { Emitter } from "../base/emitter.ts";
import { Revision } from "../base/revision.ts";
import type { Call } from "../platform/core/protocol.ts";
import type { NamedBytes, Result, SchemaInfo } from "../platform/core/types.ts";
import {
  deleteRecord,
  type LibraryRecord,
  putRecord,
  readRecords,
} from "../platform/storage/library-store.ts";

type Kind = LibraryRecord["kind"];

/** The dictionaries, names lists and schemas that all files share. */
export class Library {
  /** The browser's storage failed, which costs convenience only. Carries what to tell the user. */
  readonly storeFailed = new Emitter<string>();
  /** Rises when a schema is added. */
  readonly schemas = new Revision();
  readonly #onAdded: () => void;
  readonly #call: Call;
  // The core cannot unlearn, and open files may depend on these, so forgetting leaves them here.
  readonly #inUse = new Map<string, LibraryRecord>();
  #loading: Promise<void> | undefined;

  constructor(call: Call, onAdded: () => void) {
    this.#onAdded = onAdded;
    this.#call = call;
  }

  addDictionary(file: NamedBytes): Promise<Result<null>> {
    return this.#use("dictionary", file, this.#call("addDictionary", file.bytes));
  }

  /** Gives the number of names. */
  addNames(file: NamedBytes): Promise<Result<number>> {
    return this.#use("names", file, this.#call("addNames", file.bytes));
  }

  /** Takes a schema, or one of its side files. */
  async addSchema(file: NamedBytes): Promise<Result<SchemaInfo>> {
    const added = await this.#use("schema", file, this.#call("params.addSchema", file));
    if (added.ok) this.schemas.raise();
    return added;
  }

  /** Keeps a file for later visits, and says whether that worked. */
  async remember(kind: Kind, file: NamedBytes): Promise<boolean> {
    try {
      await putRecord(toRecord(kind, file));
      return true;
    } catch (error) {
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.storeFailed.emit(
        `${file.name} is in use, but cannot be remembered for your next visit: ` +
          `this browser’s storage is ${full ? "full" : "blocked"}.`,
      );
      return false;
    }
  }

  async isRemembered(kind: Kind, file: NamedBytes): Promise<boolean> {
    const { id } = toRecord(kind, file);
    const records = await this.remembered().catch(() => []);
    return records.some((record) => record.id === id);
  }

  /** Oldest first. Fails if the browser's storage is blocked. */
  async remembered(): Promise<LibraryRecord[]> {
    return (await readRecords()).sort((a, b) => a.added - b.added);
  }

  forget(record: LibraryRecord): Promise<void> {
    return deleteRecord(record.id);
  }

  /** Teaches a new worker all that earlier visits and earlier workers knew. */
  readonly replay = async (call: Call, readsSchemas = false): Promise<void> => {
    this.#loading ??= this.#load();
    await this.#loading;
    for (const { kind, name, bytes } of this.#inUse.values()) {
      if (kind === "schema")
        await call(readsSchemas ? "params.addSchema" : "params.addSchemaLater", { name, bytes });
      else await call(kind === "dictionary" ? "addDictionary" : "addNames", bytes);
    }
  };

  async #load(): Promise<void> {
    try {
      for (const record of await this.remembered()) this.#inUse.set(record.id, record);
    } catch {
      this.storeFailed.emit(
        "This browser’s storage is blocked, so dictionaries and names lists are not remembered " +
          "between visits. Everything else works.",
      );
    }
  }

  async #use<T>(kind: Kind, file: NamedBytes, adding: Promise<Result<T>>): Promise<Result<T>> {
    const result = await adding;
    if (result.ok) {
      const record = toRecord(kind, file);
      // A replay must add them in the order that this worker had them.
      if (!this.#inUse.delete(record.id)) this.#onAdded();
      this.#inUse.set(record.id, record);
    }
    return result;
  }
}

// The id follows the content, as two games may each have a ZsDic.pack.zs.
function toRecord(kind: Kind, { name, bytes }: NamedBytes): LibraryRecord {
  const id = `${kind}-${bytes.length}-${fnv1a(bytes)}`;
  return { version: kind === "schema" ? 2 : 1, id, kind, name, bytes, added: Date.now() };
}

function fnv1a(bytes: Uint8Array): number {
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

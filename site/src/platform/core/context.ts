import type { Document, Workspace } from "../../../../wasm/src/index.ts";
import type { SuppliedFiles } from "./supplied-files.ts";

/** Documents go by keys that the page chooses, which stay valid when the worker is replaced. */
export class Documents {
  readonly #open = new Map<number, Document>();

  get(key: number): Document {
    const document = this.#open.get(key);
    if (!document) throw new Error("the file is no longer open");
    return document;
  }

  set(key: number, document: Document): void {
    this.#open.set(key, document);
  }

  close(key: number): void {
    this.#open.get(key)?.close();
    this.#open.delete(key);
  }
}

/** What the worker's services share. */
export interface Context {
  workspace: Workspace;
  documents: Documents;
  files: SuppliedFiles;
}

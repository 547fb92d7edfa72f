import type { Document, Workspace } from "../../../wasm/src/index.ts";
import type {
  FileKind,
  Game,
  OpenedDocument,
  Page,
  Platform,
  Problem,
  Result,
  SaveKind,
  Source,
} from "./types.ts";

/**
 * What the page can ask of the worker: each public method is a request. Documents go by keys that
 * the page chooses, which stay valid when the worker is replaced.
 */
export class Service {
  readonly #workspace: Workspace;
  readonly #documents = new Map<number, Document>();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  identify(bytes: Uint8Array): FileKind {
    return this.#workspace.identify(bytes);
  }

  targets(): { games: Game[]; platforms: Platform[] } {
    return { games: this.#workspace.games(), platforms: this.#workspace.platforms() };
  }

  addDictionary(bytes: Uint8Array): Result<null> {
    return this.#workspace.addDictionary(bytes);
  }

  addNames(bytes: Uint8Array): Result<number> {
    return this.#workspace.addNames(bytes);
  }

  /** Whether a source would open, and whether it is a binary or a text. */
  probe(source: Source): Result<"binary" | "text"> {
    const opened = this.#open(source);
    if (!opened.ok) return opened;
    const value = opened.value.info().source;
    opened.value.close();
    return { ok: true, value };
  }

  open(key: number, source: Source): Result<OpenedDocument> {
    const opened = this.#open(source);
    if (!opened.ok) return opened;
    const document = opened.value;
    this.#documents.set(key, document);
    return {
      ok: true,
      value: {
        info: document.info(),
        pages: document.pages(),
        saveChoices: document.saveChoices(),
      },
    };
  }

  close(key: number): void {
    this.#documents.get(key)?.close();
    this.#documents.delete(key);
  }

  pages(key: number): Page[] {
    return this.#document(key).pages();
  }

  findUser(key: number, name: string): number | null {
    return this.#document(key).findUser(name);
  }

  text(key: number, page: number): string {
    return this.#document(key).text(page);
  }

  setText(key: number, page: number, text: string): { page: Page; problems: Problem[] } {
    const document = this.#document(key);
    const problems = document.setText(page, text);
    return { page: document.page(page), problems };
  }

  problems(key: number): Problem[] {
    return this.#document(key).problems();
  }

  /** A Blob crosses to the page without being copied. */
  save(key: number, kind: SaveKind): Result<Blob> {
    const saved = this.#document(key).save(kind);
    if (!saved.ok) return saved;
    return { ok: true, value: new Blob([saved.value], { type: "application/octet-stream" }) };
  }

  // The base is opened afresh, so a text does not depend on which other files are still open.
  #open({ name, bytes, base, ...options }: Source): Result<Document> {
    if (!base) return this.#workspace.open(name, bytes, options);
    const original = this.#open(base);
    if (!original.ok) return original;
    const opened = this.#workspace.open(name, bytes, { ...options, base: original.value });
    original.value.close();
    return opened;
  }

  #document(key: number): Document {
    const document = this.#documents.get(key);
    if (!document) throw new Error("the file is no longer open");
    return document;
  }
}

import type { Document, Workspace } from "../../../../wasm/src/index.ts";
import type { Bytes } from "../../base/bytes.ts";
import type { Context, Documents } from "./context.ts";
import { presentText, spliced } from "./spliced.ts";
import type {
  Change,
  Combination,
  CopyRequest,
  FileKind,
  Game,
  Measurement,
  NamedBytes,
  OpenedDocument,
  Page,
  PageEdit,
  PatchProposal,
  Platform,
  PortedFile,
  PortTarget,
  Proposal,
  Result,
  SaveKind,
  Source,
} from "./types.ts";

/** Opening, editing, comparing and saving databases. */
export class Service {
  readonly #workspace: Workspace;
  readonly #documents: Documents;

  constructor({ workspace, documents }: Context) {
    this.#workspace = workspace;
    this.#documents = documents;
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
        pages: document.handle.expect("pages", { unchecked: true }),
        saveChoices: document.saveChoices(),
      },
    };
  }

  close(key: number): void {
    this.#documents.close(key);
  }

  pages(key: number): Page[] {
    return this.#documents.get(key).pages();
  }

  findUser(key: number, name: string): number | null {
    return this.#documents.get(key).findUser(name);
  }

  text(key: number, page: number): string {
    return this.#documents.get(key).text(page);
  }

  texts(key: number, pages: number[]): (string | null)[] {
    const document = this.#documents.get(key);
    return pages.map((page) => presentText(document, page));
  }

  setTexts(key: number, edits: PageEdit[]): Page[] {
    const document = this.#documents.get(key);
    return edits.map(({ page, text }) => {
      document.setText(page, text);
      return document.page(page);
    });
  }

  /** Unfinished work must be able to leave the browser, so a text is given in spite of errors. */
  save(key: number, kind: SaveKind): Result<Bytes> {
    const document = this.#documents.get(key);
    const saved = document.save(kind);
    const isUnfinished = !saved.ok && saved.error.kind === "has-errors" && kind === "text";
    return isUnfinished ? document.handle.call("unfinishedText", {}) : saved;
  }

  measure(key: number): Result<Measurement> {
    return this.#documents.get(key).measure();
  }

  changes(key: number, other?: number): Result<Change[]> {
    return this.#documents.get(key).changes(this.#optional(other));
  }

  revert(key: number, change: number, other?: number): Result<Proposal> {
    const document = this.#documents.get(key);
    return spliced(document, document.revert(change, this.#optional(other)));
  }

  patch(key: number, other?: number): Result<string> {
    return this.#documents.get(key).patch(this.#optional(other));
  }

  proposePatch(key: number, patch: NamedBytes): Result<PatchProposal> {
    const document = this.#documents.get(key);
    return spliced(document, document.proposePatch(patch.name, patch.bytes));
  }

  proposeCopy(key: number, source: number, { path, ...options }: CopyRequest): Result<Proposal> {
    const document = this.#documents.get(key);
    return spliced(document, document.proposeCopy(this.#documents.get(source), path, options));
  }

  combine(key: number, mods: number[], choices: (number | null)[]): Result<Combination> {
    const documents = mods.map((mod) => this.#documents.get(mod));
    return this.#documents.get(key).combine(documents, choices);
  }

  port(key: number, target: PortTarget): Result<PortedFile> {
    return this.#documents.get(key).port({ ...target, base: this.#optional(target.base) });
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

  #optional(key: number | undefined): Document | undefined {
    return key === undefined ? undefined : this.#documents.get(key);
  }
}

import type { Bridge } from "./bridge.ts";
import type { DocumentInfo, Page, Problem, Result, SaveChoice, SaveKind } from "./types.ts";

/** An open database. Its methods throw only if it is closed, or for a page that it lacks. */
export class Document {
  readonly #bridge: Bridge;
  readonly id: number;

  /** @internal */
  constructor(bridge: Bridge, id: number) {
    this.#bridge = bridge;
    this.id = id;
  }

  info(): DocumentInfo {
    return this.#ask("info");
  }

  /** ParamDefines, then the users in the file's order. */
  pages(): Page[] {
    return this.#ask("pages");
  }

  page(page: number): Page {
    return this.#ask("page", { page });
  }

  /** The page of the user whose hash is that of `name`, whether or not the file knows the name. */
  findUser(name: string): number | null {
    return this.#ask("findUser", { name });
  }

  /** Lines end in LF. */
  text(page: number): string {
    this.#ask("text", { page });
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(this.#bridge.takeOutput());
  }

  /** Replaces a page's text, whether or not it parses, and gives that page's problems. */
  setText(page: number, text: string): Problem[] {
    return this.#ask("setText", { page }, text);
  }

  /**
   * Every error, and the warnings that the opened binary did not have, in the order of the pages.
   * After a change to ParamDefines this checks every user again, which takes a moment.
   */
  problems(): Problem[] {
    return this.#ask("problems");
  }

  /** The kinds of file that suit this document, the likeliest first. */
  saveChoices(): SaveChoice[] {
    return this.#ask("saveChoices");
  }

  /**
   * Gives a file that has been read back and compared. If nothing changed, it is the original.
   * Text with `braces: false` is printed afresh, without comments.
   */
  save(kind: SaveKind, options: { braces?: boolean } = {}): Result<Uint8Array<ArrayBuffer>> {
    const saved = this.#bridge.call<null>("save", { ...options, document: this.id, kind });
    return saved.ok ? { ok: true, value: this.#bridge.takeOutput() } : saved;
  }

  close(): void {
    this.#ask("close");
  }

  #ask<T>(method: string, request: object = {}, payload = ""): T {
    return this.#bridge.expect(method, { ...request, document: this.id }, payload);
  }
}

import type {
  Completions,
  Edited,
  FieldValue,
  Fix,
  Hit,
  Hover,
  Inspection,
  Location,
  OutlineItem,
  SearchQuery,
  SearchResult,
} from "./assist-types.ts";
import type { Document } from "./document.ts";
import type { OfDocument } from "./handle.ts";
import type { Reply, Rest } from "./requests.ts";
import type { Result } from "./types.ts";

/**
 * What an editor asks about a document. It holds no state, and reads each page as `setText` last
 * left it, whether or not that page or any other parses. A command changes nothing; one that
 * cannot be done is `invalid`, with a message for the user.
 */
export class Assist {
  readonly #document: Document;

  constructor(document: Document) {
    this.#document = document;
  }

  /** `null` in a comment, and where nothing is known. */
  complete(page: number, offset: number): Completions | null {
    return this.#ask("complete", { page, offset });
  }

  hover(page: number, offset: number): Hover | null {
    return this.#ask("hover", { page, offset });
  }

  /** `null` outside the user's block, and in ParamDefines. */
  inspect(page: number, offset: number): Inspection | null {
    return this.#ask("inspect", { page, offset });
  }

  /** Sets or unsets fields of the inspection whose `at` is given. A wrong value is refused. */
  setValues(page: number, at: number, values: FieldValue[]): Result<Edited> {
    return this.#document.bridge.call("setValues", {
      at: { document: this.#document.id, page, offset: at },
      values,
    });
  }

  /** The sections of the user, and all that they hold down to triggers and call tables. */
  outline(page: number): OutlineItem[] {
    return this.#ask("outline", { page });
  }

  /** Of a reference, a local property, a slot, an action, or a parameter (in ParamDefines). */
  definition(page: number, offset: number): Location | null {
    return this.#ask("definition", { page, offset });
  }

  /** In this page, the definition included: of the same things, and of global properties. */
  references(page: number, offset: number): Hit[] {
    return this.#ask("references", { page, offset });
  }

  /** Lays the page out as the printer does, and keeps its comments. It must have no errors. */
  format(page: number): Result<Edited> {
    return this.#try("format", { page });
  }

  /**
   * Does a few milliseconds of the reading that the first search would do all at once, and says
   * whether none is left. Call it while idle, until it gives true.
   */
  prepareSearch(): boolean {
    return this.#ask("prepareSearch", {});
  }

  /** Through the text of every page. Gives at most `limit` hits. */
  search(query: SearchQuery, limit = 1000): SearchResult {
    return this.#ask("search", { ...query, limit });
  }

  /** Replaces every hit, beyond any limit too. */
  replaceAll(query: SearchQuery, replacement: string): Result<Edited> {
    return this.#try("replaceAll", { ...query, replacement });
  }

  newUser(name: string): Result<Edited> {
    return this.#try("newUser", { name });
  }

  cloneUser(page: number, name: string): Result<Edited> {
    return this.#try("cloneUser", { page, name });
  }

  renameUser(page: number, name: string): Result<Edited> {
    return this.#try("renameUser", { page, name });
  }

  deleteUser(page: number): Result<Edited> {
    return this.#try("deleteUser", { page });
  }

  /** The call table that `at` is in, or that the reference at `at` names; and its references. */
  renameTable(page: number, at: number, key: string): Result<Edited> {
    return this.#try("renameTable", { page, offset: at, name: key });
  }

  /** Puts a copy after each, with a new key and new GUIDs. Triggers stay with the original. */
  duplicateTables(page: number, at: number[]): Result<Edited> {
    return this.#try("duplicateTables", { page, offsets: at });
  }

  /**
   * With their triggers, and the containers, actions, slots and properties that this empties.
   * Jumps and grid cells that led to them become `<null>`. The summary counts all of that.
   */
  deleteTables(page: number, at: number[]): Result<Edited> {
    return this.#try("deleteTables", { page, offsets: at });
  }

  /** The quick fixes for all of a page's problems. */
  fixes(page: number): Fix[] {
    return this.#ask("fixes", { page });
  }

  /** `invalid` if the page no longer has that fix. */
  applyFix(page: number, fix: Fix): Result<Edited> {
    return this.#try("applyFix", { page, offset: fix.from, name: fix.title });
  }

  /**
   * Whether the document's `problems` and `setText` also give the warnings and hints that the
   * opened binary had already. At first they do not.
   */
  showOriginalProblems(show: boolean): void {
    this.#ask("showOriginalProblems", { show });
  }

  #try<Name extends OfDocument>(name: Name, request: Rest<Name, "document">): Result<Reply<Name>> {
    return this.#document.handle.call(name, request);
  }

  #ask<Name extends OfDocument>(name: Name, request: Rest<Name, "document">): Reply<Name> {
    return this.#document.handle.expect(name, request);
  }
}

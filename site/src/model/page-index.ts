import { Revision } from "../base/revision.ts";
import type { Page } from "../platform/core/types.ts";

interface Listed {
  id: number;
  named: boolean;
  folded: string;
}

/** A file's pages by id, and its users in the order in which they are listed. */
export class PageIndex {
  readonly definesId: number | undefined;
  readonly #pages: Map<number, Page>;
  readonly #revision = new Revision();
  #sorted: Listed[] | undefined;
  #lastMatch: { filter: string; among: Listed[]; ids: number[] } | undefined;

  constructor(pages: Page[]) {
    this.#pages = new Map(pages.map((page) => [page.id, page]));
    this.definesId = pages.find((page) => page.kind === "defines")?.id;
  }

  get userCount(): number {
    return this.#users().length;
  }

  get hashedCount(): number {
    return this.userCount - 1 - this.#users().findLastIndex((user) => user.named);
  }

  /** In the order in which they are listed. */
  get userTitles(): string[] {
    return this.#users().map(({ id }) => this.get(id).title);
  }

  /** A page that has just been added is known only once the core has seen it. */
  find(id: number): Page | undefined {
    this.#revision.read();
    return this.#pages.get(id);
  }

  get(id: number): Page {
    const page = this.find(id);
    if (!page) throw new Error(`there is no page ${id}`);
    return page;
  }

  update(pages: Page[]): void {
    for (const page of pages) {
      const former = this.#pages.get(page.id);
      const isSame =
        page.title === former?.title &&
        page.removed === former.removed &&
        page.named === former.named;
      if (!isSame) this.#sorted = undefined;
      this.#pages.set(page.id, page);
    }
    if (pages.length > 0) this.#revision.raise();
  }

  /** The users whose title holds `filter` in any case. Asking again gives the same array. */
  matching(filter: string): number[] {
    const among = this.#users();
    if (this.#lastMatch?.filter !== filter || this.#lastMatch.among !== among) {
      const folded = filter.toLowerCase();
      const ids = among.filter((user) => user.folded.includes(folded)).map((user) => user.id);
      this.#lastMatch = { filter, among, ids };
    }
    return this.#lastMatch.ids;
  }

  #users(): Listed[] {
    this.#revision.read();
    this.#sorted ??= [...this.#pages.values()]
      .filter((page) => page.kind === "user" && !page.removed)
      .map(({ id, named, title }) => ({ id, named, folded: title.toLowerCase() }))
      .sort(byNameThenHash);
    return this.#sorted;
  }
}

function byNameThenHash(a: Listed, b: Listed): number {
  if (a.named !== b.named) return a.named ? -1 : 1;
  if (a.folded === b.folded) return 0;
  return a.folded < b.folded ? -1 : 1;
}

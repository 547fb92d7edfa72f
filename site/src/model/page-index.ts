import type { Page } from "../core/types.ts";

interface Entry {
  id: number;
  named: boolean;
  folded: string;
}

/** A file's pages by id, and its users in the order in which they are listed. */
export class PageIndex {
  readonly definesId: number | undefined;
  readonly #pages: Map<number, Page>;
  #sorted: Entry[] | undefined;
  #lastMatch: { filter: string; among: Entry[]; ids: number[] } | undefined;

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

  get(id: number): Page {
    const page = this.#pages.get(id);
    if (!page) throw new Error(`there is no page ${id}`);
    return page;
  }

  update(page: Page): void {
    const former = this.#pages.get(page.id);
    if (page.title !== former?.title || page.removed !== former.removed) this.#sorted = undefined;
    this.#pages.set(page.id, page);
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

  #users(): Entry[] {
    this.#sorted ??= [...this.#pages.values()]
      .filter((page) => page.kind === "user" && !page.removed)
      .map(({ id, named, title }) => ({ id, named, folded: title.toLowerCase() }))
      .sort(byNameThenHash);
    return this.#sorted;
  }
}

function byNameThenHash(a: Entry, b: Entry): number {
  if (a.named !== b.named) return a.named ? -1 : 1;
  if (a.folded === b.folded) return 0;
  return a.folded < b.folded ? -1 : 1;
}

import { signal } from "@preact/signals";
import type { Database } from "../../model/database.ts";

/** What is typed in one file's user filter, and the users that it finds. */
export class UserFilter {
  readonly #file: Database;
  readonly #typed = signal("");
  readonly #hashMatch = signal<number | null>(null);
  #lookup: Promise<void> = Promise.resolve();

  constructor(file: Database) {
    this.#file = file;
  }

  get typed(): string {
    return this.#typed.value;
  }

  get name(): string {
    return this.#typed.value.trim();
  }

  /** The user whose hash is that of the typed name, if the file does not know its name. */
  get hashMatch(): number | undefined {
    const page = this.#exactMatch;
    return page === null || this.#file.pages.get(page).named ? undefined : page;
  }

  /** Settles once the core has looked for the typed name among the hashes. */
  get settled(): Promise<void> {
    return this.#lookup;
  }

  /** Page ids, with a match by hash first. */
  get users(): number[] {
    const byTitle = this.#file.pages.matching(this.name);
    const byHash = this.hashMatch;
    return byHash === undefined ? byTitle : [byHash, ...byTitle.filter((id) => id !== byHash)];
  }

  /** The user that Enter should open: the one of exactly that name, or else the first. */
  get best(): number | undefined {
    return this.#exactMatch ?? this.users[0];
  }

  // The user may have been removed since it was looked up.
  get #exactMatch(): number | null {
    const page = this.#hashMatch.value;
    return page === null || this.#file.pages.get(page).removed ? null : page;
  }

  set(typed: string): void {
    this.#typed.value = typed;
    this.#hashMatch.value = null;
    if (this.name === "") return;
    this.#lookup = this.#file.findUser(this.name).then((page) => {
      if (typed === this.#typed.value) this.#hashMatch.value = page;
    });
  }
}

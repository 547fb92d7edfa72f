import { type Plays, plays, type Situation } from "../../../../../wasm/src/plays.ts";
import type { Context, Documents } from "../context.ts";
import type { Result } from "../types.ts";

export class PlaysService {
  readonly #documents: Documents;

  constructor({ documents }: Context) {
    this.#documents = documents;
  }

  ask(key: number, page: number, situation: Situation): Result<Plays> {
    return plays(this.#documents.get(key), page, situation);
  }
}

import type { Bridge } from "./bridge.ts";
import type { NameTaking, Reply, Request, Rest } from "./requests.ts";
import type { Result } from "./types.ts";

export type OfDocument = NameTaking<{ document: number }>;

/** Makes the requests that are about one open document. */
export class Handle {
  readonly #bridge: Bridge;
  readonly #document: number;

  constructor(bridge: Bridge, document: number) {
    this.#bridge = bridge;
    this.#document = document;
  }

  call<Name extends OfDocument>(name: Name, rest: Rest<Name, "document">): Result<Reply<Name>> {
    return this.#bridge.call(name, this.#complete(rest));
  }

  expect<Name extends OfDocument>(name: Name, rest: Rest<Name, "document">): Reply<Name> {
    return this.#bridge.expect(name, this.#complete(rest));
  }

  #complete<Name extends OfDocument>(rest: Rest<Name, "document">): Request<Name> {
    return { ...rest, document: this.#document } as Request<Name>;
  }
}

import createCore from "../generated/core.mjs";
import { MAX_FILE_SIZE, TOO_LARGE } from "./limits.ts";
import type { Result } from "./types.ts";

type Core = Awaited<ReturnType<typeof createCore>>;

/** Calls into the core. Requests and replies are JSON; bytes travel beside them. */
export class Bridge {
  readonly #session: InstanceType<Core["Session"]>;

  private constructor(core: Core) {
    this.#session = new core.Session();
  }

  /** `options` are Emscripten's. */
  static async create(options: object = {}): Promise<Bridge> {
    return new Bridge(await createCore(options));
  }

  call<T>(method: string, request: object = {}, payload: Uint8Array | string = ""): Result<T> {
    return payload.length > MAX_FILE_SIZE ? tooLarge() : this.#send(method, request, payload);
  }

  #send<T>(method: string, request: object, payload: Uint8Array | string): Result<T> {
    const bytes = typeof payload === "string" ? new TextEncoder().encode(payload) : payload;
    const json = new TextEncoder().encode(JSON.stringify(request, wellFormed));
    return JSON.parse(this.#session.call(method, json, bytes)) as Result<T>;
  }

  /** For a call with several files. They go end to end, and the request gains their `sizes`. */
  callWithParts<T>(method: string, request: object, parts: Uint8Array[]): Result<T> {
    const sizes = parts.map((part) => part.length);
    if (sizes.some((size) => size > MAX_FILE_SIZE)) return tooLarge();
    const all = new Uint8Array(sizes.reduce((sum, size) => sum + size, 0));
    let offset = 0;
    for (const part of parts) {
      all.set(part, offset);
      offset += part.length;
    }
    return this.#send(method, { ...request, sizes }, all);
  }

  /** For a call that only a mistake in the calling program can make fail. */
  expect<T>(method: string, request: object = {}, payload: Uint8Array | string = ""): T {
    const result = this.#send<T>(method, request, payload);
    if (!result.ok) throw new Error(result.error.message);
    return result.value;
  }

  /** The bytes that the last call produced, in memory of JavaScript's own. */
  takeOutput(): Uint8Array<ArrayBuffer> {
    return this.#session.takeOutput() as Uint8Array<ArrayBuffer>;
  }
}

function tooLarge(): Result<never> {
  return { ok: false, error: { kind: "invalid", message: TOO_LARGE, problems: [] } };
}

// Half of a surrogate pair, as a file name may hold, has no UTF-8.
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

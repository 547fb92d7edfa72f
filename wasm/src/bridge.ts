import createCore from "../generated/core.mjs";
import { doorTo, type Files, memoryFiles } from "./files.ts";
import { MAX_FILE_SIZE, TOO_LARGE } from "./limits.ts";
import type { Progress } from "./project-types.ts";
import type { Reply, Request, RequestName } from "./requests.ts";
import type { Result } from "./types.ts";

type Core = Awaited<ReturnType<typeof createCore>>;

/** For a caller that compiles the core itself. */
export const coreUrl = (): URL => new URL("../generated/core.wasm", import.meta.url);

/** A longer text is quicker to copy than to escape and parse. */
const LONGEST_IN_JSON = 1024;

/**
 * Calls into the core. Requests and replies are JSON. Bytes travel beside it, and each has
 * `{"$bytes": index}` in its place.
 */
export class Bridge {
  readonly #door: InstanceType<Core["Door"]>;

  private constructor(core: Core, files: Files) {
    this.#door = new core.Door(doorTo(files));
  }

  /** `options` are Emscripten's. */
  static async create(options: object = {}, files: Files = memoryFiles()): Promise<Bridge> {
    return new Bridge(await createCore(options), files);
  }

  call<Name extends RequestName>(name: Name, request: Request<Name>): Result<Reply<Name>> {
    const parts: Uint8Array[] = [];
    const json = JSON.stringify(setAside(request, parts));
    if (parts.some((part) => part.length > MAX_FILE_SIZE))
      return { ok: false, error: { kind: "invalid", message: TOO_LARGE, problems: [] } };
    const given: Uint8Array[] = [];
    const reply = this.#door.call(name, json, parts, given);
    // A reply without bytes may have keys from a file, and is parsed much faster like this.
    if (given.length === 0) return JSON.parse(reply);
    return JSON.parse(reply, (_key, value) => given[value?.$bytes] ?? value);
  }

  /** Long work says how far it is. `listener` must not throw. */
  onProgress(listener: (progress: Progress) => void): void {
    this.#door.onProgress((task: string, done: number, all: number) =>
      listener({ task, done, all }),
    );
  }

  /** For a call that only a mistake in the calling program can make fail. */
  expect<Name extends RequestName>(name: Name, request: Request<Name>): Reply<Name> {
    const result = this.call(name, request);
    if (!result.ok) throw new Error(result.error.message);
    return result.value;
  }
}

export function mapResult<From, To>(result: Result<From>, map: (value: From) => To): Result<To> {
  return result.ok ? { ok: true, value: map(result.value) } : result;
}

/** For a text that a reply gives as bytes. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
}

// JSON.stringify cannot do this: it turns a Buffer into a list of numbers before a replacer sees it.
function setAside(value: unknown, parts: Uint8Array[]): unknown {
  if (typeof value === "string") {
    if (value.length > LONGEST_IN_JSON) return setAside(new TextEncoder().encode(value), parts);
    // Half of a surrogate pair, as a file name may hold, has no UTF-8.
    return value.replace(/\p{Surrogate}/gu, "\ufffd");
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((one) => setAside(one, parts));
  if (value instanceof ArrayBuffer) return setAside(new Uint8Array(value), parts);
  if (ArrayBuffer.isView(value))
    return {
      $bytes: parts.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) - 1,
    };
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, setAside(one, parts)]));
}

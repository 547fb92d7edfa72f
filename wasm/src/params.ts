import type { Bridge } from "./bridge.ts";
import type { ActorUsers, ParamResult, Resolution, SchemaInfo } from "./param-types.ts";
import type { WithFiles } from "./requests.ts";
import type { Result } from "./types.ts";

/**
 * Works out what Tears of the Kingdom's parameter files (`.bgyml`) really set. Paths start at the
 * romfs folder, and `archive//member` names a file in an archive.
 */
export class Params {
  readonly #bridge: Bridge;

  /** @internal */
  constructor(bridge: Bridge) {
    this.#bridge = bridge;
  }

  /** Takes a schema of either shape, which replaces any earlier one, or one of its side files. */
  addSchema(name: string, bytes: Uint8Array): Result<SchemaInfo> {
    return this.#bridge.call("addSchema", { file: { path: name, bytes } });
  }

  /** Answers `needs-files` with a file's bytes, or `null` if there is no such file. */
  supply(path: string, bytes: Uint8Array | null): void {
    this.#bridge.expect("supplyParamFile", { file: { path, bytes } });
  }

  /** Drops what was supplied, as when files have changed. The schema stays. */
  forget(): void {
    this.#bridge.expect("forgetParamFiles", {});
  }

  /** The effective values of a `.bgyml`, which may be supplied as a binary or as YAML. */
  resolve(path: string): ParamResult<Resolution> {
    return answerOf(this.#bridge.call("resolveParams", { path }));
  }

  /** The effect user and the sound user of a pack such as `Pack/Actor/Name.pack.zs`. */
  actor(path: string): ParamResult<ActorUsers> {
    return answerOf(this.#bridge.call("actorUsers", { path }));
  }
}

/** @internal */
export function answerOf<T>(reply: Result<WithFiles<T>>): ParamResult<T> {
  if (!reply.ok) return reply;
  if ("answer" in reply.value) return { ok: true, value: reply.value.answer };
  const paths = reply.value.needs;
  const message = `this needs ${paths.join(", ")}`;
  return { ok: false, error: { kind: "needs-files", message, paths } };
}

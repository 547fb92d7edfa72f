import type { Bridge } from "../../../../wasm/src/bridge.ts";
import type { ActorUsers, ParamResult, Params, SchemaInfo } from "../../../../wasm/src/index.ts";
import type {
  ActorRow,
  Insertion,
  ParamCompletions,
  ParamHover,
  ParamInspection,
  ParamLink,
  ParamText,
  Range,
} from "../../../../wasm/src/param-editor-types.ts";
import { callWithFiles } from "../../../../wasm/src/params.ts";
import type { Context } from "../context.ts";
import type { Module, NamedBytes, Result } from "../types.ts";

/** Effective values, help with the text of a parameter file, and actors. */
export class ParamService {
  readonly #params: Params;
  readonly #bridge: Bridge;
  readonly #unreadSchemas: NamedBytes[] = [];

  constructor({ workspace }: Context) {
    this.#params = workspace.params;
    this.#bridge = workspace.bridge;
  }

  isSchema(bytes: Uint8Array): boolean {
    return this.#bridge.expect("isSchema", {}, bytes);
  }

  addSchema({ name, bytes }: NamedBytes): Result<SchemaInfo> {
    this.#readSchemas();
    return this.#params.addSchema(name, bytes);
  }

  /** A schema is megabytes of JSON, which a visit that opens no parameter file need not wait for. */
  addSchemaLater(file: NamedBytes): void {
    this.#unreadSchemas.push(file);
  }

  schema(): SchemaInfo {
    this.#readSchemas();
    return this.#bridge.expect("describeSchema");
  }

  supply(path: string, bytes: Uint8Array | null): void {
    this.#params.supply(path, bytes);
  }

  forget(): void {
    this.#params.forget();
  }

  inspect(file: ParamText): ParamResult<ParamInspection> {
    return this.#ask("inspectParams", file);
  }

  links({ path, text }: ParamText): (ParamLink & Range)[] {
    return this.#bridge.expect("paramLinks", { path }, text);
  }

  follow(file: ParamText, link: ParamLink): ParamResult<string | null> {
    return this.#ask("followParamLink", file, link);
  }

  /** The file that sets an effective value, and the way to it there. */
  origin(file: ParamText, keys: string[]): ParamResult<{ path: string; keys: string[] } | null> {
    return this.#ask("paramOrigin", file, { keys });
  }

  range(text: string, keys: string[]): Range | null {
    return this.#bridge.expect("paramRange", { keys }, text);
  }

  /** `value` is in the edited text. */
  override(file: ParamText, keys: string[]): ParamResult<{ edit: Insertion; value: Range }> {
    return this.#ask("overrideParam", file, { keys });
  }

  hover(file: ParamText, offset: number): ParamResult<ParamHover | null> {
    return this.#ask("hoverParam", file, { offset });
  }

  complete(file: ParamText, offset: number): ParamResult<ParamCompletions> {
    return this.#ask("completeParam", file, { offset });
  }

  actor(path: string): ParamResult<ActorUsers> {
    return this.#params.actor(path);
  }

  actorRows({ name, bytes }: NamedBytes): Result<ActorRow[]> {
    return this.#bridge.call("actorRows", { name }, bytes);
  }

  editActorRow(text: string, actor: string, module: Module, user: string): Result<Insertion> {
    return this.#bridge.call("editActorRow", { actor, module, user }, text);
  }

  #ask<T>(method: string, { path, text }: ParamText, more: object = {}): ParamResult<T> {
    this.#readSchemas();
    return callWithFiles(this.#bridge, method, { path, ...more }, text);
  }

  #readSchemas(): void {
    for (const { name, bytes } of this.#unreadSchemas.splice(0))
      this.#params.addSchema(name, bytes);
  }
}

import type { Bridge } from "../../../../../wasm/src/bridge.ts";
import {
  type ActorUsers,
  type BymlTarget,
  checkYaml,
  type ParamResult,
  type Params,
  type SchemaInfo,
  type Workspace,
  yamlToByml,
} from "../../../../../wasm/src/index.ts";
import type {
  ActorRow,
  Insertion,
  ParamCompletions,
  ParamHover,
  ParamInspection,
  ParamLink,
  ParamText,
  Range,
} from "../../../../../wasm/src/param-editor-types.ts";
import { answerOf } from "../../../../../wasm/src/params.ts";
import type { Context } from "../context.ts";
import type { Module, NamedBytes, Problem, Result } from "../types.ts";

/** Effective values, help with the text of a parameter file, and actors. */
export class ParamService {
  readonly #workspace: Workspace;
  readonly #params: Params;
  readonly #bridge: Bridge;
  readonly #unreadSchemas: NamedBytes[] = [];

  constructor({ workspace }: Context) {
    this.#workspace = workspace;
    this.#params = workspace.params;
    this.#bridge = workspace.bridge;
  }

  isSchema(bytes: Uint8Array): boolean {
    return this.#bridge.expect("isSchema", { file: { path: "", bytes } });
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
    return this.#informed.expect("describeSchema", {});
  }

  supply(path: string, bytes: Uint8Array | null): void {
    this.#params.supply(path, bytes);
  }

  forget(): void {
    this.#params.forget();
  }

  inspect({ path, text }: ParamText): ParamResult<ParamInspection> {
    return answerOf(this.#informed.call("inspectParams", { path, text }));
  }

  /** As `packs.check`, with the types that the file's parents and the schema give. */
  check(file: ParamText, base: Uint8Array | undefined): ParamResult<Omit<Problem, "page">[]> {
    return this.#withParents(file, () => ({
      ok: true,
      value: checkYaml(this.#workspace, file.text, base, file.path),
    }));
  }

  /** As `packs.toByml`, likewise. */
  toByml(name: string, file: ParamText, target: BymlTarget): ParamResult<Uint8Array<ArrayBuffer>> {
    return this.#withParents(file, () =>
      yamlToByml(this.#workspace, name, file.text, { ...target, path: file.path }),
    );
  }

  links({ path, text }: ParamText): (ParamLink & Range)[] {
    return this.#bridge.expect("paramLinks", { path, text });
  }

  follow({ path, text }: ParamText, link: ParamLink): ParamResult<string | null> {
    return answerOf(
      this.#informed.call("followParamLink", {
        path,
        text,
        reference: link.reference,
        isParent: link.isParent,
      }),
    );
  }

  /** The file that sets an effective value, and the way to it there. */
  origin(
    { path, text }: ParamText,
    keys: string[],
  ): ParamResult<{ path: string; keys: string[] } | null> {
    return answerOf(this.#informed.call("paramOrigin", { path, text, keys }));
  }

  range(text: string, keys: string[]): Range | null {
    return this.#bridge.expect("paramRange", { keys, text });
  }

  /** `value` is in the edited text. */
  override(
    { path, text }: ParamText,
    keys: string[],
  ): ParamResult<{ edit: Insertion; value: Range }> {
    return answerOf(this.#informed.call("overrideParam", { path, text, keys }));
  }

  hover({ path, text }: ParamText, offset: number): ParamResult<ParamHover | null> {
    return answerOf(this.#informed.call("hoverParam", { path, text, offset }));
  }

  complete({ path, text }: ParamText, offset: number): ParamResult<ParamCompletions> {
    return answerOf(this.#informed.call("completeParam", { path, text, offset }));
  }

  actor(path: string): ParamResult<ActorUsers> {
    return this.#params.actor(path);
  }

  actorRows({ name, bytes }: NamedBytes): Result<ActorRow[]> {
    return this.#bridge.call("actorRows", { file: { path: name, bytes } });
  }

  editActorRow(text: string, actor: string, module: Module, user: string): Result<Insertion> {
    return this.#bridge.call("editActorRow", { actor, module, user, text });
  }

  /** One request does both, as a worker that is replaced between two would lack the parents. */
  #withParents<T>(file: ParamText, answer: () => ParamResult<T>): ParamResult<T> {
    const inspected = this.inspect(file);
    return !inspected.ok && inspected.error.kind === "needs-files" ? inspected : answer();
  }

  /** For a request that needs the schemas. */
  get #informed(): Bridge {
    this.#readSchemas();
    return this.#bridge;
  }

  #readSchemas(): void {
    for (const { name, bytes } of this.#unreadSchemas.splice(0))
      this.#params.addSchema(name, bytes);
  }
}

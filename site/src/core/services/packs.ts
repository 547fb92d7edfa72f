import { decodeText, mapResult } from "../../../../wasm/src/bridge.ts";
import {
  type BymlTarget,
  type BymlText,
  bymlToYaml,
  checkYaml,
  type PackChange,
  type PackContents,
  readPack,
  rewritePack,
  type Workspace,
  yamlToByml,
} from "../../../../wasm/src/index.ts";
import type { Survey } from "../../../../wasm/src/packs.ts";
import type { Context } from "../context.ts";
import type { NamedBytes, Problem, Result } from "../types.ts";

export type {
  BymlFormat,
  BymlTarget,
  PackChange,
  PackContents,
} from "../../../../wasm/src/index.ts";

export type { Survey };

type Built = Result<Uint8Array<ArrayBuffer>>;

/** BYML files and archives. The worker keeps nothing of them, so there is nothing to replay. */
export class PackService {
  readonly #workspace: Workspace;

  constructor({ workspace }: Context) {
    this.#workspace = workspace;
  }

  survey({ name, bytes }: NamedBytes): Result<Survey> {
    return this.#workspace.bridge.call("survey", { file: { path: name, bytes } });
  }

  toYaml({ name, bytes }: NamedBytes): Result<BymlText> {
    return bymlToYaml(this.#workspace, name, bytes);
  }

  /** Takes any encoding and any line ends. `binaryName` is the usual name of what it builds. */
  decodeYaml({ name, bytes }: NamedBytes): Result<{ text: string; binaryName: string }> {
    const decoded = this.#workspace.bridge.call("decodeYaml", { file: { path: name, bytes } });
    return mapResult(decoded, ({ text, binaryName }) => ({
      text: decodeText(text).replace(/\r\n?/g, "\n"),
      binaryName,
    }));
  }

  check(text: string, base: Uint8Array | undefined): Omit<Problem, "page">[] {
    return checkYaml(this.#workspace, text, base);
  }

  toByml(name: string, text: string, target: BymlTarget): Built {
    return yamlToByml(this.#workspace, name, text, target);
  }

  read({ name, bytes }: NamedBytes): Result<PackContents> {
    return readPack(this.#workspace, name, bytes);
  }

  rewrite({ name, bytes }: NamedBytes, changes: PackChange[], bare: boolean): Built {
    return rewritePack(this.#workspace, name, bytes, changes, { bare });
  }

  /** A new archive, as Tears of the Kingdom has them but without compression. */
  create(members: NamedBytes[]): Built {
    const changes = members.map(({ name, bytes }): PackChange => ({ kind: "add", name, bytes }));
    return this.#workspace.bridge.call("rewritePack", { changes });
  }

  /** The members that are XLink databases, as `a//b` where one archive is in another. */
  databases({ name, bytes }: NamedBytes): Result<string[]> {
    return this.#workspace.bridge.call("databasesInPack", { file: { path: name, bytes } });
  }

  /** The file without its compression, and the usual name for that. */
  unwrap({ name, bytes }: NamedBytes): Result<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
    return this.#workspace.bridge.call("unwrap", { file: { path: name, bytes } });
  }

  /** Members' names as paths that stay in their folder, and that Windows can hold. */
  safePaths(names: string[]): string[] {
    return this.#workspace.bridge.expect("safePaths", { names });
  }

  /** Whether `after`, or a member of it, may need a larger size table entry than `before` has. */
  outgrows(before: Uint8Array, after: Uint8Array): Result<boolean> {
    return this.#workspace.bridge.call("outgrows", { before, after });
  }
}

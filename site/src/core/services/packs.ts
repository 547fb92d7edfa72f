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
import type { Context } from "../context.ts";
import type { NamedBytes, Problem, Result } from "../types.ts";

export type {
  BymlFormat,
  BymlTarget,
  PackChange,
  PackContents,
} from "../../../../wasm/src/index.ts";

/** What a file is under its compression. */
export interface Survey {
  kind: "byml" | "yaml" | "pack" | "database" | "other";
  /** A guess at where it goes in a mod, such as `romfs/Pack/Actor/NAME`. */
  modPath: string;
}

type Built = Result<Uint8Array<ArrayBuffer>>;

/** BYML files and archives. The worker keeps nothing of them, so there is nothing to replay. */
export class PackService {
  readonly #workspace: Workspace;

  constructor({ workspace }: Context) {
    this.#workspace = workspace;
  }

  survey({ name, bytes }: NamedBytes): Result<Survey> {
    return this.#workspace.bridge.call("survey", { name }, bytes);
  }

  toYaml({ name, bytes }: NamedBytes): Result<BymlText> {
    return bymlToYaml(this.#workspace, name, bytes);
  }

  /** Takes any encoding and any line ends. `binaryName` is the usual name of what it builds. */
  decodeYaml({ name, bytes }: NamedBytes): Result<{ text: string; binaryName: string }> {
    const { bridge } = this.#workspace;
    const decoded = bridge.call<string>("decodeYaml", { name }, bytes);
    if (!decoded.ok) return decoded;
    const text = new TextDecoder().decode(bridge.takeOutput()).replace(/\r\n?/g, "\n");
    return { ok: true, value: { text, binaryName: decoded.value } };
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
    const { bridge } = this.#workspace;
    const request = { names: members.map(({ name }) => name) };
    const made = bridge.callWithParts(
      "createPack",
      request,
      members.map(({ bytes }) => bytes),
    );
    return made.ok ? { ok: true, value: bridge.takeOutput() } : made;
  }

  /** The members that are XLink databases, as `a//b` where one archive is in another. */
  databases({ bytes }: NamedBytes): Result<string[]> {
    return this.#workspace.bridge.call("databasesInPack", {}, bytes);
  }

  /** The file without its compression, and the usual name for that. */
  unwrap({ name, bytes }: NamedBytes): Result<{ name: string; bytes: Uint8Array<ArrayBuffer> }> {
    const { bridge } = this.#workspace;
    const named = bridge.call<string>("unwrap", { name }, bytes);
    return named.ok
      ? { ok: true, value: { name: named.value, bytes: bridge.takeOutput() } }
      : named;
  }

  /** Members' names as paths that stay in their folder, and that Windows can hold. */
  safePaths(names: string[]): string[] {
    return this.#workspace.bridge.expect("safePaths", { names });
  }

  /** Whether `after`, or a member of it, may need a larger size table entry than `before` has. */
  outgrows(before: Uint8Array, after: Uint8Array): Result<boolean> {
    return this.#workspace.bridge.callWithParts("outgrows", {}, [before, after]);
  }
}

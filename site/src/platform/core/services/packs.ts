import { decodeText, mapResult } from "../../../../../wasm/src/bridge.ts";
import {
  type BymlTarget,
  checkYaml,
  type PackChange,
  type PackContents,
  readPack,
  rewritePack,
  type Workspace,
  yamlToByml,
} from "../../../../../wasm/src/index.ts";
import type { Survey } from "../../../../../wasm/src/packs.ts";
import type { Bytes } from "../../../base/bytes.ts";
import type { Context } from "../context.ts";
import type {
  Change,
  DifferingLines,
  FileProblem,
  MergedFiles,
  Module,
  NamedBytes,
  OptionFile,
  PatchKind,
  PrintedFile,
  Problem,
  Result,
  Settlement,
} from "../types.ts";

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

  print({ name, bytes }: NamedBytes): Result<PrintedFile> {
    const printed = this.#workspace.bridge.call("printText", { file: { path: name, bytes } });
    return mapResult(printed, (file) => ({ ...file, text: decodeText(file.text) }));
  }

  /** Why the game could not read `after` in the place of `before`. */
  misfit(name: string, before: Uint8Array, after: Uint8Array): Result<string | null> {
    return this.#workspace.bridge.call("findMisfit", { name, before, after });
  }

  changes(name: string, before: Uint8Array | undefined, after: Uint8Array): Result<Change[]> {
    return this.#workspace.bridge.call("changesBetween", { name, before, after });
  }

  /** `after` without one of its `changes`, and without its compression. */
  withoutChange(name: string, before: Uint8Array, after: Uint8Array, change: number): Built {
    return this.#workspace.bridge.call("withoutChange", { name, before, after, change });
  }

  /** `text`, changed as little as it takes to mean what a binary does. */
  textMeaning({ name, bytes: wanted }: NamedBytes, text: string): Result<string> {
    return mapResult(
      this.#workspace.bridge.call("textMeaning", { name, text, wanted }),
      decodeText,
    );
  }

  /** Each mod may be a binary, a text or a patch. `kind` tells which database of a pack a text is for. */
  merge(
    original: NamedBytes,
    mods: NamedBytes[],
    settlement: Settlement,
    kind?: Module,
  ): Result<MergedFiles> {
    const given = ({ name, bytes }: NamedBytes) => ({ path: name, bytes });
    const request = { original: given(original), mods: mods.map(given), settlement, kind };
    return this.#workspace.bridge.call("mergeFiles", request);
  }

  followMain(file: OptionFile): Built {
    return this.#workspace.bridge.call("followMain", file);
  }

  beneathOption(file: OptionFile): Built {
    return this.#workspace.bridge.call("beneathOption", file);
  }

  differingLines(before: string, after: string): DifferingLines[] {
    return this.#workspace.bridge.expect("differingLines", { before, after });
  }

  makePatch(
    name: string,
    before: Uint8Array,
    after: Uint8Array,
  ): Result<{ name: string; text: Bytes }> {
    return this.#workspace.bridge.call("makePatch", { name, before, after });
  }

  patchKind({ name, bytes }: NamedBytes): Result<PatchKind> {
    return this.#workspace.bridge.call("patchKind", { file: { path: name, bytes } });
  }

  patch(
    file: NamedBytes,
    patch: NamedBytes,
  ): Result<{ bytes: Bytes; changes: Change[]; warnings: FileProblem[] }> {
    return this.#workspace.bridge.call("patchFile", {
      file: { path: file.name, bytes: file.bytes },
      patch: { path: patch.name, bytes: patch.bytes },
    });
  }

  /** Takes any encoding and any line ends. `binaryName` is the usual name of what it builds. */
  decodeYaml({
    name,
    bytes,
  }: NamedBytes): Result<{ text: string; binaryName: string; layers: string[] }> {
    const decoded = this.#workspace.bridge.call("decodeYaml", { file: { path: name, bytes } });
    return mapResult(decoded, ({ text, ...binary }) => ({
      text: decodeText(text).replace(/\r\n?/g, "\n"),
      ...binary,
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

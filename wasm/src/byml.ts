import { decodeText, mapResult } from "./bridge.ts";
import type { FileProblem, Problem, Result } from "./types.ts";
import type { Workspace } from "./workspace.ts";

export interface BymlFormat {
  /** From 1 to 7. Tears of the Kingdom's `.bgyml` files have 7, and Breath of the Wild's have 2. */
  version: number;
  byteOrder: "little" | "big";
}

export interface BymlText extends BymlFormat {
  /** YAML, as oead writes it. */
  text: string;
  /** For people, outermost first: "Yaz0", "zstd (dictionary 1)". */
  layers: string[];
  /** What the user should know about the bytes, such as a repeated key. */
  notices: FileProblem[];
}

/**
 * `base` is the binary that the text was made from. It gives the version, the byte order, the
 * layout and, unless `bare` is set, the compression. If no value differs, its bytes come back.
 *
 * `path` is that of a parameter file, among those supplied to `workspace.params`. With it, a whole
 * number is stored as a float where the file's parent or the schema has one.
 */
export type BymlTarget = ({ base: Uint8Array; bare?: boolean } | BymlFormat) & { path?: string };

/** Reads a BYML file, bare or compressed. */
export function bymlToYaml(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
): Result<BymlText> {
  const read = workspace.bridge.call("bymlToYaml", { file: { path: name, bytes } });
  return mapResult(read, (file) => ({ ...file, text: decodeText(file.text) }));
}

/**
 * The problems of a text, whose `from` and `to` index it as a JavaScript string. With `base`, a
 * file that `bymlToYaml` reads, it also warns of values whose type has changed. `path` is as in
 * `BymlTarget`.
 */
export function checkYaml(
  workspace: Workspace,
  text: string,
  base?: Uint8Array,
  path?: string,
): Omit<Problem, "page">[] {
  return workspace.bridge.expect("checkYaml", { text, base, path });
}

/** Builds a BYML file. `name` is that of the result. A text with errors fails as `invalid`. */
export function yamlToByml(
  workspace: Workspace,
  name: string,
  text: string,
  target: BymlTarget,
): Result<Uint8Array<ArrayBuffer>> {
  return workspace.bridge.call("yamlToByml", { ...target, name, text });
}

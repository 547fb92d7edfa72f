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
 */
export type BymlTarget = { base: Uint8Array; bare?: boolean } | BymlFormat;

/** Reads a BYML file, bare or compressed. */
export function bymlToYaml(
  workspace: Workspace,
  name: string,
  bytes: Uint8Array,
): Result<BymlText> {
  const { bridge } = workspace;
  const read = bridge.call<Omit<BymlText, "text">>("bymlToYaml", { name }, bytes);
  if (!read.ok) return read;
  const text = new TextDecoder().decode(bridge.takeOutput());
  return { ok: true, value: { ...read.value, text } };
}

/**
 * The problems of a text, whose `from` and `to` index it as a JavaScript string. With `base`, a
 * file that `bymlToYaml` reads, it also warns of values whose type has changed.
 */
export function checkYaml(
  workspace: Workspace,
  text: string,
  base?: Uint8Array,
): Omit<Problem, "page">[] {
  const { bridge } = workspace;
  const checked = bridge.callWithParts<Problem[]>("checkYaml", {}, textAndBase(text, base));
  if (!checked.ok) throw new Error(checked.error.message);
  return checked.value;
}

/** Builds a BYML file. `name` is that of the result. A text with errors fails as `invalid`. */
export function yamlToByml(
  workspace: Workspace,
  name: string,
  text: string,
  target: BymlTarget,
): Result<Uint8Array<ArrayBuffer>> {
  const { bridge } = workspace;
  const { base, ...options } = { base: undefined, ...target };
  const built = bridge.callWithParts("yamlToByml", { ...options, name }, textAndBase(text, base));
  return built.ok ? { ok: true, value: bridge.takeOutput() } : built;
}

function textAndBase(text: string, base: Uint8Array | undefined): Uint8Array[] {
  return [new TextEncoder().encode(text), ...(base ? [base] : [])];
}

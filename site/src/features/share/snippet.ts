import type { Snippet } from "../../platform/core/types.ts";

/** For a snippet's JSON in UTF-8, which is what a link unpacks to. */
export const MAX_SNIPPET_BYTES = 1_000_000;
const MAX_NAME_LENGTH = 300;

/** Why a link or a snippet cannot be used, in sentences for whoever followed it. */
export class Refusal extends Error {}

export function requireSmall(bytes: number): void {
  if (bytes <= MAX_SNIPPET_BYTES) return;
  throw new Refusal("This is too large: the limit is 1 MB of text.");
}

/** Takes a snippet from a link, a message or attributes. Fields that it does not know are dropped. */
export function toSnippet(fields: Record<string, unknown>): Snippet {
  function field<T>(
    name: string,
    wanted: string,
    fits: (value: unknown) => boolean,
  ): T | undefined {
    const value = fields[name] ?? undefined;
    if (value === undefined || fits(value)) return value as T | undefined;
    throw new Refusal(`This snippet’s “${name}” must be ${wanted}.`);
  }
  const oneOf = <T extends string>(name: string, ...choices: T[]): T | undefined =>
    field(name, choices.join(" or "), (value) => choices.includes(value as T));
  const string = (name: string): string | undefined =>
    field(name, "a string", (value) => typeof value === "string");

  const text = string("text");
  if (text === undefined) throw new Refusal("This snippet has no “text”.");
  const snippet: Snippet = {
    language: oneOf("language", "xlink", "yaml") ?? "xlink",
    text: text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n"),
    name: string("name")?.slice(0, MAX_NAME_LENGTH),
    module: oneOf("module", "ELink", "SLink"),
    version: field(
      "version",
      "a whole number",
      (value) => typeof value === "number" && value === value >>> 0,
    ),
    defines: string("defines"),
  };
  requireSmall(jsonOf(snippet).length);
  return snippet;
}

export function jsonOf(content: object): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(JSON.stringify(content));
}

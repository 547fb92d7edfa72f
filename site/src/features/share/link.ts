import type { Snippet } from "../../platform/core/types.ts";
import { type LinkedMod, toLinkedMod } from "./linked-mod.ts";
import { jsonOf, Refusal, requireSmall, toSnippet } from "./snippet.ts";

export const LINK_PREFIX = "#link=";
const MAX_CODE_LENGTH = 64_000;
/** Version 1 holds a snippet, and version 2 a mod. */
const LATEST_VERSION = 2;

export async function encodeLink(content: Snippet | LinkedMod): Promise<string> {
  const json = jsonOf(content);
  requireSmall(json.length);
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const packed = new Uint8Array(await new Response(stream).arrayBuffer());
  const data = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const code = `${"files" in content ? 2 : 1}.${data}.${data.length}`;
  requireShort(code);
  return code;
}

/** Throws only Refusal. */
export async function decodeLink(code: string): Promise<Snippet | LinkedMod> {
  const version = /^(\d{1,9})\./.exec(code)?.[1];
  if (Number(version) > LATEST_VERSION) {
    throw new Refusal(
      `This link is from a later Linkwright: it is of version ${version}, and this one reads ` +
        `up to version ${LATEST_VERSION}. Reload the page while online, accept the update, and follow it again.`,
    );
  }
  requireShort(code);
  // Whatever follows the length is the sentence that the link stood in.
  const [, data = "", length] = /^[12]\.([\w-]*)(?:\.(\d+))?/.exec(code) ?? [];
  if (data.length !== Number(length)) throw damaged("part of it is missing");
  try {
    return (version === "1" ? toSnippet : toLinkedMod)(JSON.parse(await unpack(data)));
  } catch (error) {
    throw error instanceof Refusal ? error : damaged("some of it has been changed");
  }
}

/** Stops as soon as the limit is passed, however much more there would be. */
async function unpack(data: string): Promise<string> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let json = "";
  let size = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    size += piece.value.length;
    requireSmall(size);
    json += decoder.decode(piece.value, { stream: true });
  }
  return json + decoder.decode();
}

function requireShort(code: string): void {
  if (code.length <= MAX_CODE_LENGTH) return;
  const [length, limit] = [code.length, MAX_CODE_LENGTH].map((n) => n.toLocaleString("en"));
  throw new Refusal(
    `This link is too long: it has ${length} characters, and the limit is ${limit}.`,
  );
}

function damaged(how: string): Refusal {
  return new Refusal(`This link is damaged: ${how}. Copy the whole of it, or ask for a new one.`);
}

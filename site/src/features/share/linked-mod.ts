// A mod's source as a link of version 2 holds it.

import { faultOfZipPath } from "../../base/zip-path.ts";
import { Refusal } from "./snippet.ts";

export type LinkedFile = { path: string; text: string } | { path: string; base64: string };

export interface LinkedMod {
  name: string;
  files: LinkedFile[];
}

const MOST_FILES = 500;
const LONGEST_NAME = 100;

/** Its name becomes that of a download, and its paths go into a zip. */
export function toLinkedMod({ name, files }: Record<string, unknown>): LinkedMod {
  if (typeof name !== "string" || !Array.isArray(files) || files.length === 0)
    throw new Refusal("This mod lacks its “name” or its “files”.");
  if (files.length > MOST_FILES)
    throw new Refusal(`This mod has too many files for a link: the limit is ${MOST_FILES}.`);
  const taken: string[] = [];
  const sound = files.map(({ path, text, base64 }): LinkedFile => {
    const fault =
      typeof path !== "string" || /^\/|\\/.test(path)
        ? "It must be a path within the mod."
        : faultOfZipPath(`mod/${path}`, taken);
    if (fault) throw new Refusal(`This mod cannot have a file “${path}”. ${fault}`);
    taken.push(`mod/${path}`);
    if (typeof text === "string") return { path, text };
    if (typeof base64 === "string") return { path, base64: btoa(atob(base64)) };
    throw new Refusal(`This mod’s file “${path}” has neither “text” nor “base64”.`);
  });
  const plain = name.slice(0, LONGEST_NAME).replace(/[\\/<>:"|?*\p{C}]/gu, " ");
  return { name: plain.replace(/^[. ]+|[. ]+$/g, "") || "Mod", files: sound };
}

export function linkedFile(path: string, bytes: Uint8Array): LinkedFile {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!/[\ufffd\0]/.test(text)) return { path, text };
  return { path, base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

export function bytesOf(file: LinkedFile): Uint8Array {
  return "text" in file
    ? new TextEncoder().encode(file.text)
    : Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0));
}

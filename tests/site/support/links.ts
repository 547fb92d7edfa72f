import { deflateSync } from "node:zlib";

/** A link's code, made as the manual describes it and with none of the site's own code. */
export function codeOf(content: object | string, version = 1): string {
  const json = typeof content === "string" ? content : JSON.stringify(content);
  const data = deflateSync(json).toString("base64url");
  return `${version}.${data}.${data.length}`;
}

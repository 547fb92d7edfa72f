// xlink serve
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

// What the site remembers belongs to its address, so the port must not vary by itself.
const DEFAULT_PORT = "4174";
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webmanifest": "application/manifest+json",
};

/** A request is looked up in this and never made into a path, so it cannot reach another file. */
function listSite(): Map<string, string> {
  const root = fileURLToPath(new URL("../site", import.meta.url));
  const names = readdirSync(root, { recursive: true, encoding: "utf8" });
  return new Map(
    names
      .filter((name) => statSync(join(root, name)).isFile())
      .map((name) => [encodeURI(`/${name.replaceAll("\\", "/")}`), join(root, name)]),
  );
}

function readPort(words: string[]): number {
  const options = { port: { type: "string", default: DEFAULT_PORT } } as const;
  const { port } = parseArgs({ args: words, options }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new TypeError("--port takes a number up to 65535");
  }
  return Number(port);
}

export async function serve(words: string[]): Promise<void> {
  const site = listSite();
  const server = createServer((request, response) => {
    const [path = ""] = (request.url ?? "").split("?");
    const file = site.get(path.endsWith("/") ? `${path}index.html` : path);
    if (!file) return void response.writeHead(404).end("Not found\n");
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(readFileSync(file));
  });
  try {
    await once(server.listen(readPort(words), "127.0.0.1"), "listening");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === "EADDRINUSE" ? "that port is in use; choose one with --port" : message;
    console.error(`xlink: error: ${reason}`);
    process.exitCode = error instanceof TypeError ? 2 : 1;
    return;
  }
  const { port } = server.address() as AddressInfo;
  console.log(`Linkwright is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
}

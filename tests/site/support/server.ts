import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { SITE } from "./paths.ts";

const SUB_PATH = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Server {
  url: string;
  close(): void;
}

/** Serves the built site as the plainest static host would: under a sub-path, with no headers. */
export async function serveSite(): Promise<Server> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = pathname.slice(SUB_PATH.length) || "index.html";
    const body =
      pathname.startsWith(SUB_PATH) && (await readFile(join(SITE, file)).catch(() => false));
    if (body) response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "" }).end(body);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { SITE } from "./paths.ts";

const SUB_PATH = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export interface Server {
  url: string;
  close(): void;
}

/** Each server has a port, and so an origin, of its own. */
export async function serve(path: string, answer: RequestListener): Promise<Server> {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Serves a built site as the plainest static host would: under a sub-path, with no headers. */
export function serveSite({ folder = SITE, cors = false } = {}): Promise<Server> {
  return serve(SUB_PATH, async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const file = pathname.replace(/\/$/, "/index.html").slice(SUB_PATH.length);
    const body =
      pathname.startsWith(SUB_PATH) && (await readFile(join(folder, file)).catch(() => false));
    if (cors) response.setHeader("access-control-allow-origin", "*");
    if (body) response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "" }).end(body);
    else response.writeHead(404).end();
  });
}

import { type Server, serve } from "./server.ts";

export const SANDBOX = "allow-scripts allow-same-origin allow-downloads";

/** Styles that would spoil an embed if they reached it. */
export const HOSTILE_STYLES = `<style>
  * { text-transform: uppercase; letter-spacing: 3px; --text: red }
  button { display: none }
</style>`;

export interface Wiki extends Server {
  /** Gives the address of a new page. */
  page(body: string, headers?: Record<string, string>): string;
}

/** Somebody else's site, on another origin. */
export async function serveWiki(): Promise<Wiki> {
  const pages = new Map<string, { html: string; headers: Record<string, string> }>();
  const server = await serve("/", (request, response) => {
    const page = pages.get(request.url ?? "");
    response.writeHead(page ? 200 : 404, { "content-type": "text/html", ...page?.headers });
    response.end(page?.html);
  });
  return {
    ...server,
    page(body, headers = {}) {
      const name = `page${pages.size}`;
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Wiki</title>
        <link rel="icon" href="data:,"><main><h1>Wiki</h1>${body}</main></html>`;
      pages.set(`/${name}`, { html, headers });
      return server.url + name;
    },
  };
}

export function callTable(number: number): string {
  return `Ring${number}[0x1] {
  Execute = Random {
    3.0 => Low[0x2] { Execute = Asset { RuntimeAssetName = "Low${number}" Volume = 0.5 } }
    1.0 => High[0x3] { Execute = Asset { RuntimeAssetName = "High${number}" } }
  }
}`;
}

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import type { Plugin } from "vite";
import { RELEASE_META, type Release } from "../src/platform/pwa/protocol.ts";
import { classicScript } from "./classic-script.ts";

const WORKER = "sw.js";
const STAMP = new RegExp(`<meta name="${RELEASE_META}" content="[^"]*">`);

function stamp(html: string, name: string): string {
  return html.replace(STAMP, `<meta name="${RELEASE_META}" content="${name}">`);
}

/** Names a built site after its content, writes that name into each page, and adds the service worker. */
export async function sealRelease(folder: string, version: string): Promise<void> {
  const paths = (await readdir(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((path) => path !== WORKER)
    .sort();

  const whole = createHash("sha256");
  const files: Release["files"] = {};
  const pages = new Map<string, string>();
  for (const path of paths) {
    const bytes = await readFile(join(folder, path));
    const page = path.endsWith(".html") ? stamp(bytes.toString(), "") : undefined;
    const digest = createHash("sha256")
      .update(page ?? bytes)
      .digest("base64");
    whole.update(`${path} ${digest}\n`);
    files[path] = page === undefined ? `sha256-${digest}` : "";
    if (page !== undefined) pages.set(path, page);
  }

  const name = `${version} (${whole.digest("hex").slice(0, 8)})`;
  for (const [path, page] of pages) {
    if (!STAMP.test(page)) throw new Error(`${path} has no place for the name of the release`);
    await writeFile(join(folder, path), stamp(page, name));
  }
  const RELEASE: Release = { name, files };
  await writeFile(
    join(folder, WORKER),
    await classicScript("platform/pwa/service-worker.ts", { RELEASE }),
  );
}

export function release(version: string): Plugin {
  return {
    name: "linkwright:release",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { name: RELEASE_META, content: "" }, injectTo: "head" },
    ],
    async writeBundle({ dir }) {
      if (dir) await sealRelease(dir, version);
    },
  };
}

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "vite";
import { sealRelease } from "../../../site/plugins/release.ts";
import { SITE } from "./paths.ts";

export const NEXT = "99.0.0";
export const NEWS = "Still nothing is uploaded.";
export const NEXT_TOAST = "Here is ";

/**
 * The later release has other words and colours, and its page and worker call their requests by
 * other names, so that no part of one release works with the other's.
 */
const changes = (): Plugin => ({
  name: "next-release",
  enforce: "pre",
  transformIndexHtml: (html) => html.replace("Nothing is uploaded.", NEWS),
  transform(code, id) {
    if (!id.includes("/site/src/")) return undefined;
    if (id.endsWith(".css")) return `${code}\n.next-release { color: teal; }`;
    return code.replaceAll('"packs.', '"archives.').replace("`Downloaded ", `\`${NEXT_TOAST}`);
  },
});

async function buildNext(): Promise<string> {
  const outDir = mkdtempSync(join(SITE, "../test-results/next-release-"));
  await build({
    root: join(import.meta.dirname, "../../../site"),
    logLevel: "error",
    plugins: [changes()],
    worker: { plugins: () => [changes()] },
    build: { outDir },
  });
  await sealRelease(outDir, NEXT);
  return outDir;
}

let next: Promise<string> | undefined;

/** Replaces a copy of the site by a later release, which is built from changed sources. */
export async function publishNextRelease(folder: string): Promise<void> {
  next ??= buildNext();
  const built = await next;
  rmSync(folder, { recursive: true });
  cpSync(built, folder, { recursive: true });
}

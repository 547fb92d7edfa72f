// What a visitor downloads, as a host that gzips would send it.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import config from "../site/playwright.config.ts";
import { firstScreenFiles } from "../site/support/first-screen.ts";
import { SITE } from "../site/support/paths.ts";
import { serveSite } from "../site/support/server.ts";

function gzipped(names) {
  const sizeOf = (name) => gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length;
  return names.reduce((sum, name) => sum + sizeOf(name), 0);
}

async function firstScreen() {
  const server = await serveSite();
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    const page = await browser.newPage({ serviceWorkers: "block" });
    await page.goto(server.url, { waitUntil: "networkidle" });
    const urls = new Set(await page.evaluate(firstScreenFiles));
    return [...urls].map((url) => url.slice(server.url.length) || "index.html");
  } finally {
    await browser.close();
    server.close();
  }
}

export async function measureSizes() {
  const all = readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(SITE, join(entry.parentPath, entry.name)));
  const isManual = (name) => name.startsWith("help/");
  return [
    ["The first screen", await firstScreen(), 150_000],
    ["The whole app, with the WebAssembly and the embeds", all.filter((name) => !isManual(name))],
    ["Of that, the WebAssembly", all.filter((name) => name.endsWith(".wasm"))],
    ["The manual", all.filter(isManual)],
    ["The script that a wiki page loads", ["embed.js"], 5000],
  ].map(([title, names, budget]) => ({ title, bytes: gzipped(names), budget }));
}

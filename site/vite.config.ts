import { join } from "node:path";
import { defineConfig } from "vite";
import project from "../package.json" with { type: "json" };
import { conventions } from "./plugins/conventions.ts";
import { embedLoader } from "./plugins/embed-loader.ts";
import { exampleGame } from "./plugins/example-game.ts";
import { manual } from "./plugins/manual.ts";
import { contentSecurityPolicy } from "./plugins/policy.ts";
import { release } from "./plugins/release.ts";

const PAGES = ["index.html", "embed.html", "demo.html", "help/index.html"];

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  plugins: [
    contentSecurityPolicy(),
    conventions(),
    embedLoader(),
    exampleGame(),
    manual(project.version),
    release(project.version),
  ],
  build: {
    outDir: "../build/site",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: PAGES.map((page) => join(import.meta.dirname, page)),
    },
  },
});

import { join } from "node:path";
import type { Plugin } from "vite";
import { classicScript } from "./classic-script.ts";

/** Adds embed.js, whose name never changes, and the module that it fetches. */
export function embedLoader(): Plugin {
  let block = "";
  return {
    name: "linkwright:embed-loader",
    apply: "build",
    buildStart() {
      const id = join(import.meta.dirname, "../src/embed/block.tsx");
      block = this.emitFile({ type: "chunk", id, preserveSignature: "allow-extension" });
    },
    async generateBundle() {
      const source = await classicScript("embed/loader.ts", {
        BLOCK_MODULE: this.getFileName(block),
      });
      this.emitFile({ type: "asset", fileName: "embed.js", source });
    },
  };
}

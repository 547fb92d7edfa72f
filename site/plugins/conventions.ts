import type { Plugin } from "vite";
import { loadCore } from "./core.ts";
import { virtualModule } from "./virtual-module.ts";

/** What the core knows of names, as a module: a list cannot wait for the worker at each row. */
export function conventions(): Plugin {
  return virtualModule("conventions", async () => {
    const { memoryFiles, must, openProject } = await loadCore();
    const { bridge } = must(await openProject({ files: memoryFiles() }));
    return JSON.stringify(bridge.expect("conventions", {}));
  });
}

import type { Plugin } from "vite";
import { loadCore } from "./core.ts";

const ID = "virtual:conventions";

/** What the core knows of names, as a module: a list cannot wait for the worker at each row. */
export function conventions(): Plugin {
  return {
    name: "linkwright:conventions",
    resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
    async load(id) {
      if (id !== `\0${ID}`) return undefined;
      const { memoryFiles, must, openProject } = await loadCore();
      const { bridge } = must(await openProject({ files: memoryFiles() }));
      return `export default ${JSON.stringify(bridge.expect("conventions", {}))};`;
    },
  };
}

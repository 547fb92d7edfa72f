import type { Plugin, Rolldown } from "vite";

/** The module `virtual:NAME`, whose default export is the expression that `make` gives. */
export function virtualModule(
  name: string,
  make: (build: Rolldown.PluginContext) => Promise<string>,
): Plugin {
  const own = `virtual:${name}`;
  return {
    name: `linkwright:${name}`,
    resolveId: (id) => (id === own ? `\0${own}` : undefined),
    async load(id) {
      return id === `\0${own}` ? `export default ${await make(this)};` : undefined;
    },
  };
}

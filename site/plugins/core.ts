// The core that the site is built on, for plugins. It finds its WebAssembly beside itself, so it
// must not be bundled with them.

const load = (path: string) => import(new URL(`../../wasm/${path}`, import.meta.url).href);

export const loadCore = (): Promise<typeof import("../../wasm/src/index.ts")> =>
  load("src/index.ts");
export const loadNodeFiles = (): Promise<typeof import("../../wasm/node/index.ts")> =>
  load("node/index.ts");

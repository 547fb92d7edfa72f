// linkwright/node: what a browser's bundler must not load.
export { nodeFiles } from "./disk.ts";

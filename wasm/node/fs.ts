import { createRequire } from "node:module";

/** `import` would also load its streams and promises, which slows each start of the command. */
export const fs: typeof import("node:fs") = createRequire(import.meta.url)("node:fs");

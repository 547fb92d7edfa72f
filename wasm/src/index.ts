export type { Document } from "./document.ts";
export type * from "./types.ts";
export { createWorkspace, type OpenOptions, type Workspace } from "./workspace.ts";

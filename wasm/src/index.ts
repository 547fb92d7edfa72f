export {
  type BymlFormat,
  type BymlTarget,
  type BymlText,
  bymlToYaml,
  checkYaml,
  yamlToByml,
} from "./byml.ts";
export type { Document } from "./document.ts";
export { type PackChange, type PackContents, readPack, rewritePack } from "./packs.ts";
export type * from "./param-types.ts";
export type { Params } from "./params.ts";
export type * from "./types.ts";
export { createWorkspace, type OpenOptions, type Workspace } from "./workspace.ts";

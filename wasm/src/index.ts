export {
  type BymlFormat,
  type BymlTarget,
  type BymlText,
  bymlToYaml,
  checkYaml,
  yamlToByml,
} from "./byml.ts";
export type { Document } from "./document.ts";
export { type Files, type MemoryFiles, memoryFiles } from "./files.ts";
export { LinkwrightError, must } from "./must.ts";
export { type PackChange, type PackContents, readPack, rewritePack } from "./packs.ts";
export type * from "./param-types.ts";
export type { Params } from "./params.ts";
export { type EditStep, openProject, type Project } from "./project.ts";
export type { ProjectFile } from "./project-file.ts";
export type * from "./project-types.ts";
export type * from "./types.ts";
export { createWorkspace, type OpenOptions, type Workspace } from "./workspace.ts";

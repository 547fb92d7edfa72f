// The pieces of a draft. "layout" is a Layout as JSON. For the entry with the id N there may be
// "original N" and "replacement N" (bytes), "base N" (bytes), "text N", and "page N P" for each
// edited page P of a database. A folder's draft holds its edited files, and so needs no folder.
import type { BymlFormat } from "../../core/services/packs.ts";
import type { Layer } from "../model/folder-source.ts";

export interface Layout {
  /** For a folder. */
  folder?: Pick<Layer, "name" | "modRoot">;
  /** For a file that was opened by itself. */
  modPath?: string;
  entries: KeptEntry[];
}

export interface KeptEntry {
  id: number;
  originalName: string;
  name: string;
  added: boolean;
  removed: boolean;
  /** It is a YAML file. */
  builds?: BymlFormat & { binaryName: string; layers: string[] };
  pages?: number[];
  members?: KeptEntry[];
}

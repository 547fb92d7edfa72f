// The pieces of a draft. "layout" is a Layout as JSON, and "lines L" a part of a text. The entry
// with the id N may have the bytes "original N", "replacement N" and "base N", and "page N P" for
// each edited page P of a database. A folder's draft holds its edited files, so it needs no folder.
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
  /** Its text, in parts that line breaks join. */
  lines?: number[];
  pages?: number[];
  members?: KeptEntry[];
}

// The pieces of a draft of version 2. "layout" is a DraftLayout as JSON, and "lines L" a part of a
// text. The entry with the id N may have the bytes "original N", "replacement N" and "base N", the
// "opening N" of a database's text, and "page N P" for each edited page P of a database. "origin" is
// the mod's folder or zip. A draft holds its edited files, so it opens without their folder too.

import type { Source } from "../../platform/core/types.ts";
import type { Draft } from "../../platform/storage/draft-store.ts";
import type { TextTarget } from "../text-document.ts";

export type Pieces = Map<string, unknown>;

export interface DraftLayout {
  folder?: {
    name: string;
    /** The folder in a mod that the entries' names start from. */
    modRoot: string;
    givenName?: string;
    /** The mod has other files, which only its own folder holds. */
    hasMore?: boolean;
    /** The piece "origin" is the only copy of the mod. */
    isNew?: boolean;
  };
  entries: KeptEntry[];
  /** The entry and the page that were in view. */
  shown?: { id: number; page?: number };
}

export interface KeptEntry {
  id: number;
  originalName: string;
  name: string;
  added: boolean;
  removed: boolean;
  /** It is itself a text, which builds this. */
  builds?: Omit<TextTarget, "base" | "notices">;
  /** Its text, in parts that line breaks join. */
  lines?: number[];
  pages?: number[];
  members?: KeptEntry[];
}

/** Gives the layout of a draft of any version, and renames its pieces to suit. */
export function upgradeDraft({ version, kind }: Draft, pieces: Pieces): DraftLayout {
  if (version === 1 && kind === "xlink") return upgradeDatabase(pieces);
  const layout: DraftLayout = JSON.parse(pieces.get("layout") as string);
  // Version 1 had only YAML for a text.
  for (const entry of version === 1 ? layout.entries : []) {
    if (entry.builds) Object.assign(entry.builds, { format: "BYML", textEnding: ".yml" });
  }
  return layout;
}

// Version 1 kept a database by itself as "source", "shown" and "page P".
function upgradeDatabase(pieces: Pieces): DraftLayout {
  const { name, bytes, ...opening } = pieces.get("source") as Source;
  const pages = [...pieces.keys()]
    .flatMap((piece) => /^page (\d+)$/.exec(piece)?.[1] ?? [])
    .map(Number);
  for (const page of pages) pieces.set(`page 1 ${page}`, pieces.get(`page ${page}`));
  pieces.set("original 1", bytes).set("opening 1", opening);
  const entry = { id: 1, originalName: name, name, added: false, removed: false, pages };
  return {
    entries: [entry],
    shown: { id: 1, page: (pieces.get("shown") as number | null) ?? undefined },
  };
}

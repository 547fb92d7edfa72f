// An option's file has the main part's changes in it. In the page it keeps those that the main part
// was opened with, and gets the later ones on its way to the core. Otherwise it would undo them.

import type { Result } from "../platform/core/types.ts";
import { originalOf, readFromGame } from "./baseline.ts";
import type { Entry } from "./entry.ts";
import type { Project } from "./project.ts";

/** A file of the main part that has been edited. */
export interface MainEdit {
  opened: Uint8Array;
  now: Uint8Array;
}

/** By game path. */
export async function mainEditsOf(
  { folder }: Project,
  built: { entry?: Entry; path: string; bytes: Uint8Array }[],
): Promise<Map<string, MainEdit>> {
  const edits = new Map<string, MainEdit>();
  if (!folder?.options.length) return edits;
  for (const { entry, path, bytes } of built) {
    if (!entry?.edited || entry.option) continue;
    const opened = await (entry.added ? entry.original() : originalOf(entry));
    const now = entry.removed ? await readFromGame(folder, path) : bytes;
    if (opened && now) edits.set(path, { opened, now });
  }
  return edits;
}

/** Gives an option's file the changes that lead from one version of the main part's to another. */
export function followMain(
  { session }: Project,
  name: string,
  [original, main]: [from: Uint8Array, to: Uint8Array],
  option: Uint8Array,
): Promise<Result<Uint8Array>> {
  return session.jobs.call("packs.followMain", { name, original, main, option });
}

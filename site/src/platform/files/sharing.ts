// The folders and zips that the core may read, each under a path of its own: "/3/My mod".

import { fileNameOf, folderOf } from "../../base/paths.ts";
import {
  type Children,
  type FolderSource,
  folderAt,
  folderOfFiles,
  nest,
} from "./folder-source.ts";

export interface Needs {
  folders: string[];
  files: string[];
}

/** A listing says of each name whether it is a folder. A string says why something is unreadable. */
export interface Supply {
  folders: [path: string, listing: Map<string, boolean> | string][];
  files: [path: string, file: File | string][];
}

const UNREADABLE = "the browser could not read it. If it has moved, open its folder again";
const shared = new Map<string, FolderSource>();
let count = 0;

/** Gives its path for the core. */
export function share(what: FolderSource | File): string {
  const id = String(++count);
  const isFile = what instanceof File;
  shared.set(
    id,
    isFile ? folderOfFiles(id, [[what.name, async () => what]]) : nest(id, what.name, what),
  );
  return `/${id}/${what.name}`;
}

export function unshare(path: string): void {
  shared.delete(path.split("/")[1] ?? "");
}

async function childrenAt(path: string): Promise<Children | undefined> {
  const [, id = "", ...steps] = path.split("/");
  return (await folderAt(shared.get(id), steps.join("/")))?.list();
}

async function listingAt(path: string): Promise<Map<string, boolean>> {
  const children = await childrenAt(path);
  const listing = new Map<string, boolean>();
  for (const name of children?.files.keys() ?? []) listing.set(name, false);
  for (const name of children?.folders.keys() ?? []) listing.set(name, true);
  return listing;
}

async function sharedFile(path: string): Promise<File | string> {
  const children = await childrenAt(folderOf(path));
  return children?.files.get(fileNameOf(path))?.() ?? "there is no such file";
}

/** So many are asked of the browser at once. */
const AT_ONCE = 200;

async function fetchEach<T>(
  paths: string[],
  get: (path: string) => Promise<T>,
): Promise<[string, T | string][]> {
  const found: [string, T | string][] = [];
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    const some = paths.slice(start, start + AT_ONCE).map(async (path) => {
      found.push([path, await get(path).catch(() => UNREADABLE)]);
    });
    await Promise.all(some);
  }
  return found;
}

export async function supplyNeeds({ folders, files }: Needs): Promise<Supply> {
  return {
    folders: await fetchEach(folders, listingAt),
    files: await fetchEach(files, sharedFile),
  };
}

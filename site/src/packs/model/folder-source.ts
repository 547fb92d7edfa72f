// A browser has three ways to hand over a folder. Each is listed one directory at a time.
import type { PickedFolder } from "../../ui/file-input.ts";

export type FileSource = () => Promise<File>;

interface Children {
  folders: Map<string, FolderSource>;
  files: Map<string, FileSource>;
}

export interface FolderSource {
  name: string;
  list(): Promise<Children>;
}

/** The game's files, or a mod's. */
export interface Layer {
  /** That of the folder that the user gave. */
  name: string;
  modRoot: "romfs" | "content";
  source: FolderSource;
}

function folder(name: string, fill: (children: Children) => Promise<void>): FolderSource {
  let listed: Promise<Children> | undefined;
  const list = async (): Promise<Children> => {
    const children: Children = { folders: new Map(), files: new Map() };
    await fill(children).catch((error: unknown) => {
      listed = undefined;
      throw error;
    });
    return children;
  };
  return { name, list: () => (listed ??= list()) };
}

function fromHandle(handle: FileSystemDirectoryHandle): FolderSource {
  return folder(handle.name, async ({ folders, files }) => {
    for await (const child of handle.values()) {
      if (child.kind === "directory") folders.set(child.name, fromHandle(child));
      else files.set(child.name, () => child.getFile());
    }
  });
}

function fromDrop(entry: FileSystemDirectoryEntry): FolderSource {
  return folder(entry.name, async ({ folders, files }) => {
    const reader = entry.createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) return;
      for (const child of batch) {
        const file = child as FileSystemFileEntry;
        if (child.isFile) files.set(child.name, () => new Promise((...ends) => file.file(...ends)));
        else folders.set(child.name, fromDrop(child as FileSystemDirectoryEntry));
      }
    }
  });
}

/** Each path starts with `skip` characters that lead to this folder. */
export function folderOfFiles(name: string, all: [path: string, File][], skip = 0): FolderSource {
  return folder(name, async ({ folders, files }) => {
    const groups = Map.groupBy(all, ([path]) => {
      const end = path.indexOf("/", skip);
      return end < 0 ? undefined : path.slice(skip, end);
    });
    for (const [step, inside] of groups) {
      if (step !== undefined)
        folders.set(step, folderOfFiles(step, inside, skip + step.length + 1));
      else for (const [, file] of inside) files.set(file.name, async () => file);
    }
  });
}

function sourceOf(picked: PickedFolder): FolderSource {
  if (!Array.isArray(picked)) return "kind" in picked ? fromHandle(picked) : fromDrop(picked);
  const all = picked.map((file): [string, File] => [file.webkitRelativePath, file]);
  const [name = ""] = all[0]?.[0].split("/") ?? [];
  return folderOfFiles(name, all, name.length + 1);
}

// As in atmosphere/contents/TITLE/romfs. A folder with many folders is not a wrapper but the top.
const DEEPEST_TOP = 5;
const MOST_BESIDE_TOP = 6;

function modRootOf({ name }: FolderSource): Layer["modRoot"] | undefined {
  return (["romfs", "content"] as const).find((root) => root === name.toLowerCase());
}

/** Finds `romfs` or `content` in what the user gave. Without just one, the folder is the top. */
export async function layerOf(picked: PickedFolder): Promise<Layer> {
  const given = sourceOf(picked);
  let level = [given];
  for (let depth = 0; depth <= DEEPEST_TOP && level.length <= MOST_BESIDE_TOP; depth += 1) {
    const [top, ...rivals] = level.filter(modRootOf);
    if (rivals.length > 0) break;
    if (top) return { name: given.name, modRoot: modRootOf(top) ?? "romfs", source: top };
    if (level.some(({ name }) => name === "Pack")) break;
    const listings = await Promise.all(level.map((source) => source.list()));
    level = listings.flatMap(({ folders }) => [...folders.values()]);
  }
  return { name: given.name, modRoot: "romfs", source: given };
}

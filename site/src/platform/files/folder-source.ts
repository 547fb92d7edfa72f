// A browser has three ways to hand over a folder. Each is listed one directory at a time.

import type { PickedFolder } from "./picking.ts";

export type FileSource = () => Promise<File>;

export interface Children {
  folders: Map<string, FolderSource>;
  files: Map<string, FileSource>;
}

export interface FolderSource {
  name: string;
  list(): Promise<Children>;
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
export function folderOfFiles(name: string, all: [string, FileSource][], skip = 0): FolderSource {
  return folder(name, async ({ folders, files }) => {
    const groups = Map.groupBy(all, ([path]) => {
      const end = path.indexOf("/", skip);
      return end < 0 ? undefined : path.slice(skip, end);
    });
    for (const [step, inside] of groups) {
      if (step !== undefined)
        folders.set(step, folderOfFiles(step, inside, skip + step.length + 1));
      else for (const [path, file] of inside) files.set(path.slice(skip), file);
    }
  });
}

export function sourceOf(picked: PickedFolder): FolderSource {
  if (!Array.isArray(picked)) return "kind" in picked ? fromHandle(picked) : fromDrop(picked);
  const all = picked.map((file): [string, FileSource] => [
    file.webkitRelativePath,
    async () => file,
  ]);
  const [name = ""] = all[0]?.[0].split("/") ?? [];
  return folderOfFiles(name, all, name.length + 1);
}

/** A folder that has nothing but `inner`, at `path`. */
export function nest(name: string, path: string, inner: FolderSource): FolderSource {
  const [step, ...rest] = path.split("/").filter(Boolean);
  if (step === undefined) return { name, list: inner.list };
  return folder(
    name,
    async ({ folders }) => void folders.set(step, nest(step, rest.join("/"), inner)),
  );
}

export async function folderAt(
  top: FolderSource | undefined,
  path: string,
): Promise<FolderSource | undefined> {
  let source = top;
  for (const step of path.split("/").filter(Boolean))
    source = (await source?.list())?.folders.get(step);
  return source;
}

/** Every file at any depth, but for those in hidden folders, such as that of git. */
export async function walk(source: FolderSource, path = ""): Promise<[string, FileSource][]> {
  const { folders, files } = await source.list();
  const visible = [...folders].filter(([name]) => !name.startsWith("."));
  const below = await Promise.all(visible.map(([name, inner]) => walk(inner, `${path}${name}/`)));
  return [...files]
    .map(([name, file]): [string, FileSource] => [path + name, file])
    .concat(below.flat());
}

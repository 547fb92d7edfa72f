import { noteHandle } from "./handles.ts";

/** A folder as the browser gives it: picked, dropped, or as all of the files in it. */
export type PickedFolder = FileSystemDirectoryHandle | FileSystemDirectoryEntry | File[];

declare global {
  interface Window {
    showDirectoryPicker?(options?: { mode: "readwrite" }): Promise<FileSystemDirectoryHandle>;
    showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  }
}

export function isCancellation(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/**
 * Shows the system's picker. No extension is filtered out: a file's bytes tell what it is. This is
 * not the picker that gives write access, since Chromium closes some system folders to that one,
 * and an emulator may keep its mods there.
 */
export function pickFiles({ multiple }: { multiple: boolean }): Promise<File[]> {
  return pickWith({ multiple });
}

export async function pickFolder(): Promise<PickedFolder | undefined> {
  try {
    if (window.showDirectoryPicker) return await window.showDirectoryPicker();
  } catch (error) {
    // Any other failure means that this picker is denied, as it is in another site's frame.
    if (isCancellation(error)) return undefined;
  }
  const files = await pickWith({ webkitdirectory: true });
  return files.length > 0 ? files : undefined;
}

function pickWith(options: { multiple?: boolean; webkitdirectory?: boolean }): Promise<File[]> {
  const input = Object.assign(
    document.createElement("input"),
    { type: "file", hidden: true },
    options,
  );
  // Some browsers drop the answer of an input that is not in the document.
  document.body.append(input);
  return new Promise((resolve) => {
    const finish = (): void => {
      resolve([...(input.files ?? [])]);
      input.remove();
    };
    input.addEventListener("change", finish);
    input.addEventListener("cancel", finish);
    input.click();
  });
}

/** Takes what is dropped on `target`, which has the class `dragging` while that hovers. */
export function acceptDrops(
  target: HTMLElement,
  onFiles: (files: File[]) => void,
  onFolder: (folder: PickedFolder) => void,
): void {
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      // Moving from child to child also counts as leaving, but a dragover follows at once.
      target.classList.toggle("dragging", type === "dragenter" || type === "dragover");
      if (type !== "drop") return;
      const files: File[] = [];
      const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      for (const [index, file] of [...event.dataTransfer.files].entries()) {
        const item = items[index];
        const entry = item?.webkitGetAsEntry();
        const handle = item && Reflect.get(item, "getAsFileSystemHandle")?.call(item);
        if (handle)
          noteHandle(
            entry?.isDirectory ? entry : file,
            handle.catch(() => null),
          );
        if (entry?.isDirectory) onFolder(entry as FileSystemDirectoryEntry);
        else files.push(file);
      }
      onFiles(files);
    });
  }
}

import { h } from "./dom.ts";

/** A folder as the browser gives it: picked, dropped, or as all of the files in it. */
export type PickedFolder = FileSystemDirectoryHandle | FileSystemDirectoryEntry | File[];

declare const showDirectoryPicker: (() => Promise<FileSystemDirectoryHandle>) | undefined;

/** Shows the system's picker. No extension is filtered out: a file's bytes tell what it is. */
export function pickFiles({ multiple }: { multiple: boolean }): Promise<File[]> {
  return pickWith(h("input", { type: "file", multiple, hidden: true }));
}

export async function pickFolder(): Promise<PickedFolder | undefined> {
  try {
    if (typeof showDirectoryPicker === "function") return await showDirectoryPicker();
  } catch (error) {
    // Any other failure means that this picker is denied, as it is in another site's frame.
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
  }
  const files = await pickWith(h("input", { type: "file", webkitdirectory: true, hidden: true }));
  return files.length > 0 ? files : undefined;
}

function pickWith(input: HTMLInputElement): Promise<File[]> {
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

/** Takes the files dropped on `target`, which has the class `dragging` while they hover. */
export function acceptDrops(
  target: HTMLElement,
  onFiles: (files: File[]) => void,
  onFolder?: (folder: PickedFolder) => void,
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
        const entry = items[index]?.webkitGetAsEntry();
        if (entry?.isDirectory && onFolder) onFolder(entry as FileSystemDirectoryEntry);
        else files.push(file);
      }
      onFiles(files);
    });
  }
}

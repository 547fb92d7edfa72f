import { h } from "./dom.ts";

/** Shows the system's picker. No extension is filtered out: a file's bytes tell what it is. */
export function pickFiles({ multiple }: { multiple: boolean }): Promise<File[]> {
  const input = h("input", { type: "file", multiple, hidden: true });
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
export function acceptDrops(target: HTMLElement, onFiles: (files: File[]) => void): void {
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      // Moving from child to child also counts as leaving, but a dragover follows at once.
      target.classList.toggle("dragging", type === "dragenter" || type === "dragover");
      if (type === "drop") onFiles([...event.dataTransfer.files]);
    });
  }
}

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
  // Entering a child comes before leaving its parent, so count rather than toggle.
  let depth = 0;
  const listen = (type: "dragenter" | "dragover" | "dragleave" | "drop", step: () => number) => {
    target.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      depth = step();
      target.classList.toggle("dragging", depth > 0);
      if (type === "drop") onFiles([...event.dataTransfer.files]);
    });
  };
  listen("dragenter", () => depth + 1);
  listen("dragover", () => depth);
  listen("dragleave", () => Math.max(0, depth - 1));
  listen("drop", () => 0);
}

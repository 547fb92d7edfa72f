import { button, h } from "../ui/dom.ts";
import { pickFiles } from "../ui/file-input.ts";

/** The picker of a dialog that wants one file. The dialog as a whole takes the drop. */
export function dropZone(label: string, onFile: (file: File) => void): HTMLElement {
  const pick = async (): Promise<void> => {
    const [file] = await pickFiles({ multiple: false });
    if (file) onFile(file);
  };
  return h(
    "div",
    { class: "drop-zone" },
    button({ class: "button" }, pick, label),
    h("span", { class: "muted" }, "or drop it here"),
  );
}

import { button, h } from "../ui/dom.ts";
import { pickFiles } from "../ui/file-input.ts";

/** The picker of a dialog that wants files. The dialog as a whole takes the drop. */
export function dropZone(
  label: string,
  onFile: (file: File, ...more: File[]) => void,
  { multiple = false } = {},
): HTMLElement {
  const pick = async (): Promise<void> => {
    const [file, ...more] = await pickFiles({ multiple });
    if (file) onFile(file, ...more);
  };
  return h(
    "div",
    { class: "drop-zone" },
    button({ class: "button" }, pick, label),
    h("span", { class: "muted" }, `or drop ${multiple ? "them" : "it"} here`),
  );
}

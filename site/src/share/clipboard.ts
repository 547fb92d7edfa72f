import { button } from "../ui/dom.ts";

const FEEDBACK_MS = 2000;

// Frames and plain HTTP are denied the clipboard's own interface, but not the old command.
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    return copied;
  }
}

export function copyButton(style: string, text: () => string): HTMLButtonElement {
  const element = button(
    { class: style, "aria-live": "polite" },
    async () => {
      element.textContent = (await copy(text())) ? "Copied" : "Copying is blocked";
      setTimeout(() => element.replaceChildren("Copy"), FEEDBACK_MS);
    },
    "Copy",
  );
  return element;
}

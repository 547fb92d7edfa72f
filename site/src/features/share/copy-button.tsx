import { useSignal } from "@preact/signals";
import type { VNode } from "preact";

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

export function CopyButton({
  look,
  text,
  disabled,
}: {
  look: string;
  text(): string;
  disabled?: boolean;
}): VNode {
  const label = useSignal("Copy");
  async function run(): Promise<void> {
    label.value = (await copy(text())) ? "Copied" : "Copying is blocked";
    setTimeout(() => {
      label.value = "Copy";
    }, FEEDBACK_MS);
  }
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-live="polite"
      disabled={disabled}
      onClick={run}
    >
      {label.value}
    </button>
  );
}

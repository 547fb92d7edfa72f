import { byId, h } from "./dom.ts";
import { iconButton } from "./icons.ts";

const INFO_LIFETIME_MS = 6000;

/** Says something without interrupting. A warning or an error stays until it is dismissed. */
export function toast(
  message: string,
  { tone = "info" }: { tone?: "info" | "warning" | "error" } = {},
): void {
  const toasts = byId("toasts");
  for (const earlier of [...toasts.children]) {
    if (earlier.textContent === message) earlier.remove();
  }
  const element: HTMLElement = h(
    "div",
    { class: `toast ${tone}` },
    h("p", {}, message),
    iconButton("close", "Dismiss", () => element.remove()),
  );
  toasts.append(element);
  if (tone === "info") setTimeout(() => element.remove(), INFO_LIFETIME_MS);
}

/** For what nothing else has handled, such as a worker that cannot be started. */
export function reportError(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  toast(`Something went wrong. ${reason}`, { tone: "error" });
}

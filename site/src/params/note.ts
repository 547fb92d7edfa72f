import type { Severity } from "../core/types.ts";
import { button, type Child, h } from "../ui/dom.ts";

/** A remark in a panel, with what can be done about it. */
export function note(tone: Severity, text: string, ...actions: Child[]): HTMLElement {
  return h("div", { class: `param-note ${tone}` }, h("p", {}, text), ...actions);
}

export function smallButton(label: string, run: () => unknown): HTMLElement {
  return button({ class: "button small" }, run, label);
}

// A refused value stays in its field, with the reason under it. If the field goes, a toast says it.
import { h } from "../ui/dom.ts";
import { toast } from "../ui/toasts.ts";

export function faultLine(): HTMLElement {
  return h("p", { class: "fault", role: "alert" });
}

/** Without a reason, clears the line. */
export function showRefusal(line: HTMLElement, label: string, reason: string | undefined): void {
  line.textContent = reason ?? "";
  line.dataset.sentence = `${label} was not changed. ${reason}`;
  if (reason && !line.isConnected) announce(line);
}

export function faultLinesIn(element: HTMLElement): HTMLElement[] {
  return [...element.querySelectorAll<HTMLElement>(".fault:not(:empty)")];
}

export function sentenceOf(line: HTMLElement): string {
  return line.dataset.sentence ?? "";
}

export function announce(line: HTMLElement): void {
  toast(sentenceOf(line), { tone: "warning" });
}

import type { Theme } from "./options.ts";

/** Settles the rules that would follow the system's preference. */
export function forceTheme(sheet: CSSStyleSheet, theme: Theme): void {
  if (theme === "auto") return;
  for (const rule of sheet.cssRules) {
    if (rule instanceof CSSMediaRule && /prefers-color-scheme:\s*dark/.test(rule.conditionText)) {
      rule.media.mediaText = theme === "dark" ? "all" : "not all";
    }
  }
}

/** A page with light text is a dark one, whatever the system prefers. */
export function themeAround(element: Element): Theme {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  if (!canvas) return "auto";
  canvas.fillStyle = getComputedStyle(element).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 128 ? "dark" : "light";
}

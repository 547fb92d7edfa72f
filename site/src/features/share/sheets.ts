// A view's styles are text in a script, so that nothing of them reaches the page around it.

import base from "../../styles/base.css?inline";
import colours from "../../styles/colours.css?inline";
import controls from "../../styles/controls.css?inline";
import plays from "../../ui/plays/plays.css?inline";
import type { Theme } from "./options.ts";
import { forceTheme } from "./theme.ts";
import view from "./view.css?inline";

const sheets = new Map<Theme, CSSStyleSheet>();

export function sheetFor(theme: Theme): CSSStyleSheet {
  const known = sheets.get(theme);
  if (known) return known;
  const sheet = new CSSStyleSheet();
  const scheme = `:host { color-scheme: ${theme === "auto" ? "light dark" : theme} }`;
  const rules = [":host { all: initial }", scheme, colours, base, controls, plays, view].join("");
  sheet.replaceSync(rules.replaceAll(":root", ":host"));
  forceTheme(sheet, theme);
  sheets.set(theme, sheet);
  return sheet;
}

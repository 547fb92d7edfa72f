import type { OpenFile } from "../model/open-file.ts";
import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { count } from "./wording.ts";

export interface PageLabel {
  id: number;
  title: string;
  named: boolean;
  edited: boolean;
  errors: number;
  current: boolean;
}

export function pageLabel(file: OpenFile, id: number): PageLabel {
  const { title, named, edited, kind } = file.pages.get(id);
  return {
    id,
    title,
    named: named || kind === "defines",
    edited,
    errors: file.problems.errorCount(id),
    current: file.tabs.active?.page === id,
  };
}

/** A page's title and its marks, the same wherever pages are listed. */
export function pageLabelParts({ title, named, edited, errors }: PageLabel): Child[] {
  return [
    h("span", { class: named ? "label" : "label hash", title }, title),
    edited && dot("edited"),
    errors > 0 && errorBadge(errors),
  ];
}

export function dot(meaning: string): HTMLElement {
  return h("span", { class: "dot", role: "img", "aria-label": meaning, title: meaning });
}

export function errorBadge(errors: number): HTMLElement {
  const meaning = count(errors, "error");
  const attributes = { class: "badge", role: "img", "aria-label": meaning, title: meaning };
  return h("span", attributes, errors > 99 ? "99+" : String(errors));
}

export function caution(text: string): HTMLElement {
  return h("p", { class: "caution" }, icon("warning"), text);
}

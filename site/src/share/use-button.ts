import type { CheckedSnippet } from "../core/services/share.ts";
import { button, type Child } from "../ui/dom.ts";

/** Offers to put a snippet into the reader's own file, if it is one that can be. */
export function useButton({ kind, copy }: CheckedSnippet, use: () => unknown): Child {
  if (kind === "patch") return button({ class: "button small primary" }, use, "Apply to my file");
  return copy && button({ class: "button small" }, use, "Add to my file");
}

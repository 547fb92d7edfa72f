import type { Problem } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import { button, h } from "../ui/dom.ts";
import { count, sentence } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

/** Says why a command cannot run. Gives true if the user wants to see the first error. */
export function showRefusal(file: OpenFile, first: Problem, doing: string): Promise<boolean> {
  return askToSeeError(file.problems.errors.length, file.pages.get(first.page).title, first, doing);
}

export async function askToSeeError(
  errors: number,
  pageTitle: string,
  first: Problem,
  doing: string,
): Promise<boolean> {
  const place = `${pageTitle}, line ${first.line}`;
  const go = await ask<true>(`Fix ${count(errors, "error")} before ${doing}`, (answer) => ({
    body: [h("p", { class: "complaint" }, h("strong", {}, place), sentence(first.message))],
    dismiss: "Close",
    actions: [
      button(
        { class: "button primary", autofocus: true },
        () => answer(true),
        "Go to the first error",
      ),
    ],
  }));
  return go === true;
}

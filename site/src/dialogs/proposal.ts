import type { Proposal } from "../core/types.ts";
import { ChangeBrowser } from "../ui/change-browser.ts";
import { button, h } from "../ui/dom.ts";
import { fileProblemBox } from "../ui/file-problems.ts";
import { count } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

const DEFINES_PAGE = 0;

interface Wording {
  action: string;
  dismiss?: string;
  notes?: string[];
}

/** Shows what a command would do, and says whether to go ahead. */
export async function previewProposal(
  title: string,
  { changes, edits, warnings }: Proposal,
  { action, dismiss = "Cancel", notes = [] }: Wording,
): Promise<boolean> {
  const any = changes.length > 0;
  const browser = new ChangeBrowser();
  browser.show(changes);
  const users = edits.filter(({ page }) => page !== DEFINES_PAGE).length;
  const summary = any
    ? `${count(changes.length, "change")}${users > 0 ? ` to ${count(users, "user")}` : ""}. One Undo takes it all back.`
    : "This changes nothing: the file already has all of it.";

  const accepted = await ask<true>(title, (answer) => ({
    body: [
      h("p", {}, summary),
      notes.length > 0 && h("ul", { class: "muted" }, ...notes.map((note) => h("li", {}, note))),
      any && browser.element,
      warnings.length > 0 && h("h3", {}, count(warnings.length, "warning")),
      warnings.length > 0 && fileProblemBox("Warnings", warnings),
    ],
    dismiss: any ? dismiss : "Close",
    actions: [
      any && button({ class: "button primary", autofocus: true }, () => answer(true), action),
    ],
    wide: any,
  }));
  return accepted === true;
}

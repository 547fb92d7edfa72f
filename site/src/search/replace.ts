import { runEdit } from "../assist/edit.ts";
import type { SearchQuery, SearchResult } from "../core/services/assist.ts";
import { ask } from "../dialogs/dialog.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { button, h } from "../ui/dom.ts";
import { toast } from "../ui/toasts.ts";
import { count, number } from "../ui/wording.ts";
import { HitList } from "./hit-list.ts";

const MOST_PREVIEWED = 10_000;

export function describeResult({ hits, total, pages }: SearchResult): string {
  if (total === 0) return "Not found";
  const cut = hits.length < total ? ` (the first ${number(hits.length)} are listed)` : "";
  return `${count(total, "place")} in ${count(pages, "page")}${cut}`;
}

/** Shows every line as it would become, and then replaces as one step of undo. */
export async function replaceAll(
  session: Session,
  file: OpenFile,
  query: SearchQuery,
  replacement: string,
): Promise<void> {
  const found = await file.query((call, key) => call("assist.search", key, query, MOST_PREVIEWED));
  if (!found) return;
  if (found.total === 0) return toast("There is nothing to replace.");
  const list = new HitList("Replacements", { replacement });
  list.show(file, found.hits);
  const accepted = await ask<true>("Replace all", (answer) => ({
    body: [
      h("p", {}, `${describeResult(found)}. One Undo takes it all back.`),
      h("div", { class: "replace-preview" }, list.element),
    ],
    dismiss: "Cancel",
    actions: [button({ class: "button primary", autofocus: true }, () => answer(true), "Replace")],
    wide: true,
  }));
  if (!accepted) return;
  await runEdit(session, file, (call, key) => call("assist.replaceAll", key, query, replacement));
}

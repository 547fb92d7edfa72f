import type { EditorView } from "@codemirror/view";
import type { Database } from "../../model/database.ts";
import { Mark } from "../../model/mark.ts";
import type { Location } from "../../model/navigation.ts";
import type { Session } from "../../model/session.ts";
import type { Fix } from "../../platform/core/types.ts";
import { showMenu } from "../../ui/menu.tsx";
import { toast } from "../../ui/notices.tsx";
import { runEdit } from "../../workbench/editing/edit.ts";

export async function goToDefinition(session: Session, mark: Mark, offset: number): Promise<void> {
  const found = await mark.query((call, key, page) => call("assist.definition", key, page, offset));
  if (found === null) toast("Nothing here is defined elsewhere.");
  else if (found && mark.current) await session.goTo(mark.file, found.page, found);
}

export async function applyFix(
  session: Session,
  file: Database,
  page: number,
  fix: Fix,
): Promise<void> {
  await runEdit(session, file, (call, key) => call("assist.applyFix", key, page, fix));
}

/** Offers the fixes for the problems on the cursor's line, in a menu under the cursor. */
export async function offerFixes(
  session: Session,
  here: Location,
  view: EditorView,
): Promise<void> {
  const mark = new Mark(here);
  const line = here.buffer.text.lineAt(here.range.head);
  const all = await mark.query((call, key, page) => call("assist.fixes", key, page));
  if (!all || !mark.current) return;
  const fixes = all.filter(({ from, to }) => from <= line.to && to >= line.from);
  if (fixes.length === 0) return toast("There is no quick fix on this line.");
  const corner = view.coordsAtPos(here.range.head) ?? view.dom.getBoundingClientRect();
  const entries = fixes.map((fix) => ({
    label: fix.title,
    run: () => applyFix(session, here.file, here.page, fix),
  }));
  showMenu("Quick fixes", corner, entries);
}

export async function format(session: Session, here: Location): Promise<void> {
  const { file, page, buffer, range } = here;
  const before = buffer.text.sliceString(0, range.head).replace(/\s/g, "").length;
  const done = await runEdit(session, file, (call, key) => call("assist.format", key, page));
  if (!done || file.shown !== buffer) return;
  // Formatting changes little but spaces, so the cursor belongs after as many other characters.
  const text = buffer.text.toString();
  let from = 0;
  for (let left = before; left > 0 && from < text.length; from += 1) {
    if (text.charAt(from) > " ") left -= 1;
  }
  await session.goTo(file, page, { from });
}

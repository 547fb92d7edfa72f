import type { Mark } from "../../model/mark.ts";
import type { Location } from "../../model/navigation.ts";
import type { Session } from "../../model/session.ts";
import type { OutlineItem } from "../../platform/core/types.ts";
import { askName } from "../../ui/ask-name.tsx";
import type { MenuEntry } from "../../ui/menu.tsx";
import { toast } from "../../ui/notices.tsx";
import { runEdit, showEdit, tryEdit } from "../../workbench/editing/edit.ts";
import { isTable, outermost, outlineOf, trailTo } from "./outline.ts";
import { pickTables } from "./pick-tables.tsx";

/** `at` is where its heading starts, in the text of a mark. */
export interface Table {
  title: string;
  at: number;
}

export function toTable({ title, heading }: OutlineItem): Table {
  return { title, at: heading.from };
}

/** Those that the selection covers, or else the one that the cursor names or is in. */
export async function tablesAt(here: Location): Promise<{ mark: Mark; tables: Table[] }> {
  const { mark, items } = await outlineOf(here);
  const { from, to } = here.range;
  const all = items.filter(isTable);
  const covered = all.filter((item) => from <= item.heading.from && item.to <= to);
  if (covered.length > 0) return { mark, tables: outermost(covered).map(toTable) };
  const target = await mark.query((call, key, page) => call("assist.definition", key, page, from));
  const named = all.find(
    ({ heading }) =>
      target?.page === mark.page && heading.from <= target.from && target.from <= heading.to,
  );
  const table = named ?? trailTo(all, from).at(-1);
  return { mark, tables: table ? [toTable(table)] : [] };
}

export async function renameTable(session: Session, mark: Mark, table: Table): Promise<void> {
  const { file, page } = mark;
  const edited = await askName({
    title: `Rename ${table.title}`,
    label: "Key",
    initial: table.title,
    note: "Its triggers and jumps follow. The game calls most top-level call tables by key, and will no longer find this one by the old key.",
    action: "Rename",
    attempt: (name) =>
      tryEdit(file, (call, key) =>
        call("assist.renameTable", key, page, mark.follow(table.at), name),
      ),
  });
  if (edited) await showEdit(session, file, edited);
}

export async function changeTables(
  session: Session,
  mark: Mark,
  action: "duplicate" | "delete",
  tables: Table[],
): Promise<void> {
  await runEdit(session, mark.file, (call, key) => {
    const places = tables.map(({ at }) => mark.follow(at));
    return call(`assist.${action}Tables`, key, mark.page, places);
  });
}

export async function deleteSeveralTables(session: Session, here: Location): Promise<void> {
  const { mark, items } = await outlineOf(here);
  const tables = outermost(items.filter(isTable));
  const { title } = here.file.pages.get(here.page);
  if (tables.length === 0) return toast(`${title} has no call tables.`);
  const chosen = await pickTables(title, tables);
  if (chosen) await changeTables(session, mark, "delete", chosen.map(toTable));
}

export function tableMenu(session: Session, mark: Mark, table: Table): MenuEntry[] {
  const { title } = table;
  return [
    { label: `Rename ${title}…`, run: () => renameTable(session, mark, table) },
    { label: `Duplicate ${title}`, run: () => changeTables(session, mark, "duplicate", [table]) },
    { label: `Delete ${title}`, run: () => changeTables(session, mark, "delete", [table]) },
  ];
}

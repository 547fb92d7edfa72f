import { DATABASE_PATCH_ENDING } from "../../base/names.ts";
import { count, stem } from "../../base/wording.ts";
import { changesOf } from "../../model/comparison.ts";
import type { Database } from "../../model/database.ts";
import { type Shareable, showShareDialog } from "./dialog.tsx";

/** Offers the changes, the user in view and its call tables: never the whole file. */
export async function shareDatabase(file: Database, mod: Shareable[]): Promise<void> {
  const page = file.shown?.page;
  const [user, ...tables] =
    page === undefined || page === file.pages.definesId ? [] : await partsOf(file, page);
  await showShareDialog({
    "Your changes": [...(await patchOf(file)), ...mod],
    "The user in view": user ? [user] : [],
    "One call table": tables,
  });
}

async function partsOf(file: Database, page: number): Promise<Shareable[]> {
  const { result } = await file.ask((call, key) => call("share.tables", key, page));
  const { title } = file.pages.get(page);
  const subject = (label: string, table?: number): Shareable => ({
    label,
    make: async () => (await file.ask((call, key) => call("share.make", key, page, table))).result,
  });
  const tables = result.ok ? result.value : [];
  return [subject(title), ...tables.map(({ key, guid }) => subject(`${title}/${key}`, guid))];
}

async function patchOf(file: Database): Promise<Shareable[]> {
  await changesOf(file).refresh();
  const listed = changesOf(file).changes;
  if (listed?.length === 0) return [];
  const name = stem(file.name) + DATABASE_PATCH_ENDING;
  return [
    {
      label: listed ? `A patch with your ${count(listed.length, "change")}` : "A patch",
      title: name,
      async make() {
        const start = await changesOf(file).reference();
        const { result } = await file.ask((call, key) => call("patch", key, start?.key));
        return result.ok
          ? { ok: true, value: { language: "xlink", text: result.value, name } }
          : result;
      },
    },
  ];
}

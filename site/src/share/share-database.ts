import { takeTyping } from "../flows/take-typing.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { count, stem } from "../ui/wording.ts";
import { type Subject, showShareDialog } from "./dialog.ts";

/** Offers the user in view, its call tables, and the file's changes: never the whole file. */
export async function shareDatabase(session: Session, file: OpenFile): Promise<void> {
  if (!(await takeTyping(session))) return;
  const page = file.tabs.active?.page;
  const [user, ...tables] =
    page === undefined || page === file.pages.definesId ? [] : await partsOf(file, page);
  await showShareDialog({
    "The user in view": user ? [user] : [],
    "Your changes": await changesOf(session, file),
    "One call table": tables,
  });
}

async function partsOf(file: OpenFile, page: number): Promise<Subject[]> {
  const { result } = await file.ask((call, key) => call("share.tables", key, page));
  const { title } = file.pages.get(page);
  const subject = (label: string, table?: number): Subject => ({
    label,
    make: async () => (await file.ask((call, key) => call("share.make", key, page, table))).result,
  });
  const tables = result.ok ? result.value : [];
  return [subject(title), ...tables.map(({ key, guid }) => subject(`${title}/${key}`, guid))];
}

async function changesOf(session: Session, file: OpenFile): Promise<Subject[]> {
  const changes = session.changesOf(file);
  await changes?.refresh();
  const listed = changes?.result?.ok ? changes.result.value : undefined;
  if (listed?.length === 0) return [];
  const name = `${stem(file.name)}.patch.txt`;
  return [
    {
      label: listed ? `A patch with your ${count(listed.length, "change")}` : "A patch",
      title: name,
      async make() {
        const { result } = await file.ask((call, key) => call("patch", key));
        return result.ok
          ? { ok: true, value: { language: "xlink", text: result.value, name } }
          : result;
      },
    },
  ];
}

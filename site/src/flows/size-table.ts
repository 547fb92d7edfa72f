import type { NamedBytes } from "../core/types.ts";
import { confirm } from "../dialogs/confirm.ts";
import type { Build, OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { toast } from "../ui/toasts.ts";
import { count } from "../ui/wording.ts";

const DANGER = "The game may crash unless its resource size table is raised to match.";

const warned = new WeakSet<object>();

export function useSizeTable(session: Session, table: NamedBytes): void {
  session.sizeTable = table;
  toast(`${table.name} is open. Downloading as Mod (.zip) now includes it, updated.`);
}

export async function warnIfOutgrown(
  session: Session,
  file: OpenFile,
  { size }: Build,
): Promise<void> {
  if (!size?.outgrown) return;
  const { before, after } = size;
  const growth =
    before === null ? "may have grown" : `has grown by ${count(after - before, "byte")}`;
  await warnOfGrowth(file, { name: file.name, noun: "database", growth }, async () =>
    (await import("./download-mod.ts")).downloadMod(session, file),
  );
}

/** Interrupts once for each `subject`, as a modder downloads again after every try in the game. */
export async function warnOfGrowth(
  subject: object,
  { name, noun, growth }: { name: string; noun: string; growth: string },
  downloadMod: () => Promise<unknown>,
): Promise<void> {
  if (warned.has(subject)) {
    toast(`${name} ${growth}. ${DANGER} Download as Mod (.zip) does that.`, { tone: "warning" });
    return;
  }
  warned.add(subject);
  const fix = await confirm({
    title: "This file needs a larger size table entry",
    paragraphs: [
      `It is downloaded, but the ${noun} ${growth}. ${DANGER}`,
      "Linkwright can put the file and an updated table in one zip. If your mod manager updates " +
        "the table for you, there is nothing more to do.",
    ],
    accept: "Download as mod (.zip)…",
    decline: "Not now",
  });
  if (fix) await downloadMod();
}

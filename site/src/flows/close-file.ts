import { confirm } from "../dialogs/confirm.ts";
import { holders } from "../model/listed.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";

export async function closeFile(session: Session, file: OpenFile): Promise<void> {
  const holder = holders.get(file);
  if (holder) await holder.close();
  else if (!file.unsaved || (await confirmDiscard(file.name))) await session.close(file);
}

export function confirmDiscard(name: string): Promise<boolean> {
  return confirm({
    title: `Close ${name}?`,
    paragraphs: ["It has edits that you have not downloaded. Closing it discards them."],
    accept: "Discard edits",
    decline: "Keep editing",
    destructive: true,
  });
}

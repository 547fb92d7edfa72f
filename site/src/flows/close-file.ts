import { confirm } from "../dialogs/confirm.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";

export async function closeFile(session: Session, file: OpenFile): Promise<void> {
  if (!file.unsaved || (await confirmDiscard(file))) await session.close(file);
}

function confirmDiscard(file: OpenFile): Promise<boolean> {
  return confirm({
    title: `Close ${file.name}?`,
    paragraphs: ["It has edits that you have not downloaded. Closing it discards them."],
    accept: "Discard edits",
    decline: "Keep editing",
    destructive: true,
  });
}

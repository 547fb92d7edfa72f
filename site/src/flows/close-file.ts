import { confirm } from "../dialogs/confirm.ts";
import { type Edits, hasWorkToLose, holders } from "../model/listed.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";

export async function closeFile(session: Session, file: OpenFile): Promise<void> {
  await session.form?.commit();
  const holder = holders.get(file);
  if (holder) await holder.close();
  else if (await mayClose(file.name, file)) await session.close(file);
}

/** Asks, if there is anything to lose. */
export async function mayClose(name: string, edits: Edits): Promise<boolean> {
  if (!hasWorkToLose(edits)) return true;
  return confirm({
    title: `Close ${name}?`,
    paragraphs: [
      edits.unsaved
        ? "It has edits that you have not downloaded. Closing it discards them."
        : "It has comments, which a binary cannot hold. Closing it discards them, unless you first download it as text.",
    ],
    accept: edits.unsaved ? "Discard edits" : "Discard comments",
    decline: "Keep editing",
    destructive: true,
  });
}

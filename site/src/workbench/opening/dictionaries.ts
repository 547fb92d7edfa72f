import { sentence } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import type { Failure, NamedBytes } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { toast } from "../../ui/notices.tsx";
import { askForDictionary } from "./questions.tsx";
import { readFile } from "./read-file.ts";

export async function addDictionary(session: Session, file: NamedBytes): Promise<void> {
  const added = await session.library.addDictionary(file);
  if (added.ok) await remember(session, file);
  else await showFailure(`Cannot use ${file.name}`, added.error);
}

/** Asks for the dictionary that `wantedBy` needs, and says whether one was given. */
export async function obtainDictionary(
  session: Session,
  wantedBy: string,
  need: Extract<Failure, { kind: "needs-file" }>,
): Promise<boolean> {
  let complaint: string | undefined;
  for (;;) {
    const picked = await askForDictionary(wantedBy, need, complaint);
    if (!picked) return false;
    const file = await readFile(picked);
    if (!file) continue;
    const added = await session.library.addDictionary(file);
    if (added.ok) {
      await remember(session, file);
      return true;
    }
    complaint = `${file.name} will not do. ${sentence(added.error.message)}`;
  }
}

async function remember(session: Session, file: NamedBytes): Promise<void> {
  if (await session.library.remember("dictionary", file)) {
    toast(`${file.name} is remembered in this browser.`);
  }
}

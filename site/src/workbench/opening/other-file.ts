import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import { showFailure } from "../../ui/failure.tsx";
import { MODULE_TITLES } from "../../ui/labels.ts";
import { openDatabase } from "./open-database.ts";
import { askForOtherFile } from "./questions.tsx";
import { readFile } from "./read-file.ts";

/** The other open files that hold what `file` holds: sounds, or effects. */
export function peersOf(session: Session, file: Database): Database[] {
  return session.databases.filter(
    (other) => other !== file && other.info.module === file.info.module,
  );
}

/** Asks for an open file or a new one. The caller releases it. */
export async function chooseOtherFile(
  session: Session,
  file: Database,
  wording: { title: string; purpose: string },
): Promise<Database | undefined> {
  for (;;) {
    const answer = await askForOtherFile(wording.title, wording.purpose, peersOf(session, file));
    if (!(answer instanceof File)) return answer;
    const other = await openPeer(session, file, answer);
    if (other) return other;
  }
}

/**
 * Opens a helper, unless it is of the wrong module. Of a pack it takes `member`, if there is one of
 * that name. The caller releases it.
 */
export async function openPeer(
  session: Session,
  file: Database,
  picked: File,
  member?: string,
): Promise<Database | undefined> {
  const source = await readFile(picked);
  const found = source && member ? await session.core.call("packs.databases", source) : undefined;
  const hasMember = found?.ok && found.value.some((name) => name === member);
  const other = source && (await openDatabase(session, hasMember ? { ...source, member } : source));
  if (!other || other.info.module === file.info.module) return other;
  await session.release(other);
  const holds = ({ info }: Database): string => MODULE_TITLES[info.module].toLowerCase();
  await showFailure(`Cannot use ${other.name}`, {
    message: `It holds ${holds(other)}, and ${file.name} holds ${holds(file)}.`,
  });
  return undefined;
}

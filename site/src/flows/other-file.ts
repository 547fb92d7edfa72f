import { showFailure } from "../dialogs/failure.ts";
import { askForOtherFile } from "../dialogs/other-file.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { MODULE_TITLES } from "../ui/wording.ts";
import { openHelper } from "./open-database.ts";
import { readFile } from "./read-file.ts";

/** The other open files that hold what `file` holds: sounds, or effects. */
export function peersOf(session: Session, file: OpenFile): OpenFile[] {
  return session.files.filter((other) => other !== file && other.info.module === file.info.module);
}

/** Asks for an open file or a new one. The caller releases it. */
export async function chooseOtherFile(
  session: Session,
  file: OpenFile,
  wording: { title: string; purpose: string },
): Promise<OpenFile | undefined> {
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
  file: OpenFile,
  picked: File,
  member?: string,
): Promise<OpenFile | undefined> {
  const source = await readFile(picked);
  const found = source && member ? await session.core.call("packs.databases", source) : undefined;
  const hasMember = found?.ok && found.value.some((name) => name === member);
  const other = source && (await openHelper(session, hasMember ? { ...source, member } : source));
  if (!other || other.info.module === file.info.module) return other;
  await session.release(other);
  const holds = ({ info }: OpenFile): string => MODULE_TITLES[info.module].toLowerCase();
  await showFailure(`Cannot use ${other.name}`, {
    message: `It holds ${holds(other)}, and ${file.name} holds ${holds(file)}.`,
  });
  return undefined;
}

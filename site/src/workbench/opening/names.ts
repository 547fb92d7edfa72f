import { count } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import type { NamedBytes } from "../../platform/core/types.ts";
import { confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";

export async function addNames(session: Session, file: NamedBytes): Promise<void> {
  const { library } = session;
  const label = `Reading names from ${file.name}`;
  const added = await withProgress(label, library.addNames(file));
  if (!added.ok) return showFailure(`Cannot use ${file.name}`, added.error);

  let named = 0;
  for (const open of session.databases) named += await withProgress(label, open.applyNames());

  if (named > 0) {
    const kept = await library.remember("names", file);
    toast(`${file.name} named ${count(named, "user")}${kept ? ", and is remembered" : ""}.`);
  } else if (await library.isRemembered("names", file)) {
    toast(`${file.name} is already remembered and in use.`);
  } else if (await confirmUnusedList(session, file.name, added.value)) {
    if (await library.remember("names", file)) toast(`${file.name} is remembered in this browser.`);
  }
}

// Any text at all reads as a list of names, so one that names nobody may well be a mistake.
function confirmUnusedList(session: Session, name: string, names: number): Promise<boolean> {
  const anyOpen = session.databases.length > 0;
  return confirm({
    title: anyOpen ? `${name} names no user` : `Is ${name} a list of user names?`,
    paragraphs: [
      `It is not XLink text, so it was read as a list of ${count(names, "user name")}, one to a line.`,
      anyOpen
        ? "None of them belongs to a user that an open file knows only by its hash."
        : "No database is open to try them on.",
    ],
    accept: "Remember it for other files",
    decline: "Don’t remember it",
  });
}

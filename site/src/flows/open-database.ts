import type { Failure, Module, Result, Source } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { askForMember } from "../dialogs/member.ts";
import { askForTarget } from "../dialogs/target.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { obtainDictionary } from "./dictionaries.ts";
import { readFile } from "./read-file.ts";

export function tryToOpen(session: Session, source: Source): Promise<Result<OpenFile>> {
  return withProgress(`Opening ${source.name}`, session.open(source));
}

/** After a failed try, asks for what is missing until the file opens or the user gives up. */
export async function finishOpening(
  session: Session,
  source: Source,
  failure: Failure,
): Promise<void> {
  const completed = await supply(session, source, failure);
  if (!completed) return;
  const opened = await tryToOpen(session, completed);
  if (!opened.ok) await finishOpening(session, completed, opened.error);
}

/** Opens a file for a command, with the usual questions. The command must release it. */
export async function openHelper(session: Session, source: Source): Promise<OpenFile | undefined> {
  const opened = await withProgress(`Opening ${source.name}`, session.openHelper(source));
  if (opened.ok) return opened.value;
  const completed = await supply(session, source, opened.error);
  return completed && openHelper(session, completed);
}

/** Gives the source to try next, if there is any point in trying. */
export async function supply(
  session: Session,
  source: Source,
  failure: Failure,
): Promise<Source | undefined> {
  switch (failure.kind) {
    case "needs-file":
      return (await obtainDictionary(session, source.name, failure)) ? source : undefined;
    case "needs-member": {
      const member = await askForMember(source.name, failure.members);
      return member === undefined ? undefined : { ...source, member };
    }
    case "needs-target":
      return chooseTarget(session, source, failure.module);
    case "needs-base":
      return chooseTarget(session, source, undefined);
    default:
      await showFailure(`Cannot open ${source.name}`, failure);
      return undefined;
  }
}

/** `module` is that of a whole text. A fragment has none to give, and only a base will do for it. */
async function chooseTarget(
  session: Session,
  text: Source,
  module: Module | undefined,
): Promise<Source | undefined> {
  const bases = session.files.filter(
    ({ info }) => info.source === "binary" && (!module || info.module === module),
  );
  const targets = module && (await session.core.call("targets"));
  const answer = await askForTarget(text.name, bases, targets);
  if (!answer) return undefined;

  const { name, bytes } = text;
  if (!(answer instanceof File)) return { name, bytes, ...answer };
  const original = await readFile(answer);
  const base = original && (await completeBase(session, original));
  return base ? { name, bytes, base } : chooseTarget(session, text, module);
}

/** A base may need a dictionary or a choice of member, like any other file. */
async function completeBase(session: Session, base: Source): Promise<Source | undefined> {
  const probe = await withProgress(`Reading ${base.name}`, session.core.call("probe", base));
  if (probe.ok && probe.value === "binary") return base;
  if (probe.ok || probe.error.kind === "needs-target" || probe.error.kind === "needs-base") {
    await showFailure(`${base.name} cannot be the original`, {
      message: "It is a text. The original is the binary file from the game.",
    });
    return undefined;
  }
  const completed = await supply(session, base, probe.error);
  return completed && completeBase(session, completed);
}

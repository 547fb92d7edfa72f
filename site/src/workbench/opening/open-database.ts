import type { Database } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { Failure, Module, Source } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { obtainDictionary } from "./dictionaries.ts";
import { askForMember, askForTarget } from "./questions.tsx";
import { readFile } from "./read-file.ts";

/** Asks for what is missing. Without an entry it is a helper, which the command must release. */
export async function openDatabase(
  session: Session,
  source: Source,
  entry?: Entry,
): Promise<Database | undefined> {
  const opened = await withProgress(`Opening ${source.name}`, session.openDatabase(source, entry));
  if (opened.ok) return opened.value;
  const completed = await supply(session, source, opened.error);
  return completed && openDatabase(session, completed, entry);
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
  const bases = session.databases.filter(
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

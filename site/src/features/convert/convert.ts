import { Database, memberPathOf } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Platform, PortTarget } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { withProgress } from "../../ui/notices.tsx";
import { refuse } from "../../workbench/editing/refuse.tsx";
import { obtainDictionary } from "../../workbench/opening/dictionaries.ts";
import { openDatabase } from "../../workbench/opening/open-database.ts";
import { openPeer, peersOf } from "../../workbench/opening/other-file.ts";
import { buildEntry, deliver } from "../../workbench/saving/build.ts";
import { takeTyping } from "../../workbench/saving/take-typing.ts";
import {
  askForConversion,
  askForOtherPack,
  type Conversion,
  confirmConversion,
} from "./dialogs.tsx";

export async function convert(session: Session, file: Database): Promise<void> {
  if (!(await takeTyping(session))) return;
  const { platforms } = await session.core.call("targets");
  const answer = await askForConversion(file, basesFor(session, file), platforms);
  if (answer) await convertTo(session, file, answer);
}

function basesFor(session: Session, file: Database): Database[] {
  return peersOf(session, file).filter(({ info }) => info.source === "binary");
}

async function convertTo(session: Session, file: Database, answer: Conversion): Promise<void> {
  if (!(answer instanceof File || answer instanceof Database)) {
    const whole = await inPackAsEdited(session, file);
    if (whole) await port(session, file, whole, answer).finally(() => session.release(whole));
    return;
  }
  const base = await (answer instanceof File
    ? openPeer(session, file, answer, memberPathOf(file))
    : inPackAsEdited(session, answer));
  if (base?.info.source === "binary") {
    return port(session, file, file, base).finally(() => session.release(base));
  }
  if (base) {
    await session.release(base);
    await showFailure(`Cannot use ${base.name}`, {
      message: "It is a text. Converting needs the binary file from the other game.",
    });
  }
  return convert(session, file);
}

/** An open member knows its pack only as that was opened. The caller releases what this gives. */
async function inPackAsEdited(session: Session, file: Database): Promise<Database | undefined> {
  if (!file.entry?.pack) return file;
  const pack = await buildEntry(file.entry.outermost, "converting");
  return (
    pack &&
    openDatabase(session, { name: pack.name, bytes: pack.bytes, member: memberPathOf(file) })
  );
}

/** `subject` is `file`, or a helper that stands in for it. */
async function port(
  session: Session,
  file: Database,
  subject: Database,
  to: Platform | Database,
): Promise<void> {
  const [target, others]: [PortTarget, Database[]] =
    to instanceof Database ? [{ base: to.key }, [to]] : [{ platform: to.id }, []];
  const porting = subject.ask((call, key) => call("port", key, target), others);
  const { result } = await withProgress(`Converting ${file.name}`, porting);
  if (result.ok) {
    if (await confirmConversion(result.value)) deliver(result.value.name, result.value.bytes);
    return;
  }
  const { error } = result;
  const isPacked = subject.info.layers.some((layer) => layer.startsWith("SARC"));
  if (error.kind === "needs-file") {
    const obtained = await obtainDictionary(session, "The converted file", error);
    if (obtained) await port(session, file, subject, to);
  } else if (isPacked && error.kind !== "has-errors" && !(to instanceof Database)) {
    const answer = await askForOtherPack(file, to, error, basesFor(session, file));
    if (answer) await convertTo(session, file, answer);
  } else {
    const title = `Cannot convert ${file.name}`;
    await refuse(file, error, { title, doing: "converting" });
  }
}

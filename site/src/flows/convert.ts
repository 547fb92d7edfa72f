import type { Platform, PortTarget } from "../core/types.ts";
import {
  askForConversion,
  askForOtherPack,
  type Conversion,
  confirmConversion,
} from "../dialogs/convert.ts";
import { showFailure } from "../dialogs/failure.ts";
import { holders } from "../model/listed.ts";
import { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { deliver } from "./deliver.ts";
import { obtainDictionary } from "./dictionaries.ts";
import { openHelper } from "./open-database.ts";
import { openPeer, peersOf } from "./other-file.ts";
import { refuse } from "./refuse.ts";
import { takeTyping } from "./take-typing.ts";

export async function convert(session: Session, file: OpenFile): Promise<void> {
  if (!(await takeTyping(session))) return;
  const { platforms } = await session.core.call("targets");
  const answer = await askForConversion(file, basesFor(session, file), platforms);
  if (answer) await convertTo(session, file, answer);
}

function basesFor(session: Session, file: OpenFile): OpenFile[] {
  return peersOf(session, file).filter(({ info }) => info.source === "binary");
}

async function convertTo(session: Session, file: OpenFile, answer: Conversion): Promise<void> {
  if (!(answer instanceof File || answer instanceof OpenFile)) {
    const whole = await inPackAsEdited(session, file);
    if (whole) await port(session, file, whole, answer).finally(() => session.release(whole));
    return;
  }
  const base = await (answer instanceof File
    ? openPeer(session, file, answer, file.source.member)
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
async function inPackAsEdited(session: Session, file: OpenFile): Promise<OpenFile | undefined> {
  const holder = holders.get(file);
  if (!holder?.member) return file;
  const pack = await holder.modSource.build();
  return pack && openHelper(session, { name: pack.name, bytes: pack.bytes, member: holder.member });
}

/** `subject` is `file`, or a helper that stands in for it. */
async function port(
  session: Session,
  file: OpenFile,
  subject: OpenFile,
  to: Platform | OpenFile,
): Promise<void> {
  const [target, others]: [PortTarget, OpenFile[]] =
    to instanceof OpenFile ? [{ base: to.key }, [to]] : [{ platform: to.id }, []];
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
  } else if (isPacked && error.kind !== "has-errors" && !(to instanceof OpenFile)) {
    const answer = await askForOtherPack(file, to, error, basesFor(session, file));
    if (answer) await convertTo(session, file, answer);
  } else {
    const title = `Cannot convert ${file.name}`;
    await refuse(session, file, error, { title, doing: "converting" });
  }
}

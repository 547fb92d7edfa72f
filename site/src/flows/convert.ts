import type { PortTarget } from "../core/types.ts";
import { askForConversion, confirmConversion } from "../dialogs/convert.ts";
import { showFailure } from "../dialogs/failure.ts";
import { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { deliver } from "./deliver.ts";
import { obtainDictionary } from "./dictionaries.ts";
import { openPeer, peersOf } from "./other-file.ts";
import { refuse } from "./refuse.ts";

export async function convert(session: Session, file: OpenFile): Promise<void> {
  const bases = peersOf(session, file).filter(({ info }) => info.source === "binary");
  const answer = await askForConversion(file, bases, await session.core.call("targets"));
  if (!answer) return;
  if (!(answer instanceof File || answer instanceof OpenFile)) return port(session, file, answer);

  const base = answer instanceof File ? await openPeer(session, file, answer) : answer;
  if (base?.info.source === "binary") {
    return port(session, file, { base: base.key }, [base]).finally(() => session.release(base));
  }
  if (base) {
    await session.release(base);
    await showFailure(`Cannot use ${base.name}`, {
      message: "It is a text. Converting needs the binary file from the other game.",
    });
  }
  return convert(session, file);
}

async function port(
  session: Session,
  file: OpenFile,
  target: PortTarget,
  others: OpenFile[] = [],
): Promise<void> {
  const porting = file.ask((call, key) => call("port", key, target), others);
  const { result } = await withProgress(`Converting ${file.name}`, porting);
  if (result.ok) {
    const ported = result.value;
    const ownDefines = target.game !== undefined;
    if (await confirmConversion(ported, ownDefines)) deliver(ported.name, ported.bytes);
  } else if (result.error.kind !== "needs-file") {
    const title = `Cannot convert ${file.name}`;
    await refuse(session, file, result.error, { title, doing: "converting" });
  } else if (await obtainDictionary(session, "The converted file", result.error)) {
    await port(session, file, target, others);
  }
}

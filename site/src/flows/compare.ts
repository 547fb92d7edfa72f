import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { chooseOtherFile } from "./other-file.ts";

/** Says whether a comparison was started. */
export async function compareWithAnother(session: Session, file: OpenFile): Promise<boolean> {
  const other = await chooseOtherFile(session, file, {
    title: `Compare ${file.name} with…`,
    purpose: "You will see what differs, and can take any difference over into this file.",
  });
  if (!other) return false;
  session.compare(file, other);
  return true;
}

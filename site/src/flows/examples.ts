import { showFailure } from "../dialogs/failure.ts";
import type { Session } from "../model/session.ts";
import { tryToOpen } from "./open-database.ts";

const EXAMPLES = {
  effects: () => import("../../examples/effects.txt?raw"),
  sounds: () => import("../../examples/sounds.txt?raw"),
};

/** Both examples begin their tour at this user. */
const FIRST_USER = "Teapot";

export type Example = keyof typeof EXAMPLES;

export async function openExample(session: Session, example: Example): Promise<void> {
  const name = `${example}.txt`;
  const bytes = new TextEncoder().encode((await EXAMPLES[example]()).default);
  const opened = await tryToOpen(session, { name, bytes, game: "EXKing", platform: "NX" });
  if (!opened.ok) return showFailure(`Cannot open ${name}`, opened.error);
  const page = await opened.value.findUser(FIRST_USER);
  if (page !== null) await session.show(opened.value, page);
}

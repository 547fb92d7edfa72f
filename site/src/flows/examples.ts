import type { Source } from "../core/types.ts";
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

export async function exampleSource(example: Example): Promise<Source> {
  const bytes = new TextEncoder().encode((await EXAMPLES[example]()).default);
  return { name: `${example}.txt`, bytes, game: "EXKing", platform: "NX" };
}

export async function openExample(session: Session, example: Example | "folder"): Promise<void> {
  if (example === "folder") {
    return (await import("../packs/flows/example.ts")).openExampleFolder(session);
  }
  const source = await exampleSource(example);
  const opened = await tryToOpen(session, source);
  if (!opened.ok) return showFailure(`Cannot open ${source.name}`, opened.error);
  const page = await opened.value.findUser(FIRST_USER);
  if (page !== null) await session.show(opened.value, page);
}

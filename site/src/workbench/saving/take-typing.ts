import type { Session } from "../../model/session.ts";
import { confirm } from "../../ui/dialog.tsx";

/**
 * Writes a value that is still being typed, so that what follows has it. Says whether to go on: not
 * if a value was refused, unless the user does without it.
 */
export async function takeTyping({ form }: Session): Promise<boolean> {
  const refusals = (await form?.commit()) ?? [];
  if (refusals.length === 0) return true;
  const goOn = await confirm({
    title: "A value in the inspector was not accepted",
    paragraphs: refusals,
    accept: "Go on without it",
    decline: "Correct it",
    destructive: true,
  });
  form?.resolve(goOn ? "drop" : "correct");
  return goOn;
}

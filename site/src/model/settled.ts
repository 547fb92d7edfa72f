import { effect } from "@preact/signals";
import { TYPING_PAUSE_MS } from "./database.ts";
import { Mark } from "./mark.ts";
import type { Session } from "./session.ts";

const CURSOR_PAUSE_MS = 40;

/**
 * Calls `listener` once the cursor rests in a database. After typing, the check for problems goes
 * first. Gives the function that stops this.
 */
export function whenSettled(session: Session, listener: () => void): () => void {
  let seen: Mark | undefined;
  return effect(() => {
    const { here } = session;
    const typed = here?.buffer === seen?.buffer && seen?.current === false;
    const timer = setTimeout(
      () => {
        seen = here && new Mark(here);
        listener();
      },
      CURSOR_PAUSE_MS + (typed ? TYPING_PAUSE_MS : 0),
    );
    return () => clearTimeout(timer);
  });
}

import { Mark } from "../model/mark.ts";
import type { Navigation } from "../model/navigation.ts";
import { TYPING_PAUSE_MS } from "../model/open-file.ts";

const CURSOR_PAUSE_MS = 40;

/** Calls `listener` once the cursor rests. After typing, the check for problems goes first. */
export function whenSettled(navigation: Navigation, listener: () => void): void {
  let seen: Mark | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  navigation.moved.listen(() => {
    const { here } = navigation;
    const typed = here?.buffer === seen?.buffer && seen?.current === false;
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        seen = here && new Mark(here);
        listener();
      },
      CURSOR_PAUSE_MS + (typed ? TYPING_PAUSE_MS : 0),
    );
  });
}

import type { Plays, Situation } from "../../../wasm/src/plays.ts";
import type { Result } from "../core/types.ts";

/** What the view needs of wherever it is shown. */
export interface PlaysHost {
  ask(situation: Situation): Promise<Result<Plays>>;
  /** Shows a line of the user's text, counted from 1. */
  goTo(line: number): void;
}

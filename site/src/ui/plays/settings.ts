import { Revision } from "../../base/revision.ts";
import type { Plays, Situation } from "../../platform/core/types.ts";

/** What someone has set and unfolded for one user. */
export class Settings {
  readonly now = new Map<string, string>();
  readonly before = new Map<string, string>();
  readonly loops = new Set<string>();
  readonly unfolded = new Set<string>();

  /** To be raised by whatever changes the first three. */
  readonly changes = new Revision();

  situation(): Situation {
    return { now: [...this.now], before: [...this.before], loops: [...this.loops] };
  }

  /** Drops what an answer no longer has a place for, and says whether there was any. */
  keepOnly({ dials, causes }: Plays): boolean {
    const properties = new Set(dials.map((dial) => dial.property));
    const assets = new Set(causes.flatMap((cause) => cause.steps.map((step) => step.asset)));
    const dropped = [
      ...[this.now, this.before].flatMap((values) =>
        [...values.keys()].map((property) => !properties.has(property) && values.delete(property)),
      ),
      ...[...this.loops].map((asset) => !assets.has(asset) && this.loops.delete(asset)),
    ];
    return dropped.includes(true);
  }
}

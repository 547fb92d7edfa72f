import { signal } from "@preact/signals";
import { Mark } from "../../model/mark.ts";
import type { Location } from "../../model/navigation.ts";
import type { Session } from "../../model/session.ts";
import { whenSettled } from "../../model/settled.ts";
import type { OutlineItem } from "../../platform/core/types.ts";

export interface Outline {
  /** The text that the items' offsets are of. */
  mark: Mark;
  items: OutlineItem[];
}

export async function outlineOf(page: Pick<Location, "file" | "buffer">): Promise<Outline> {
  const mark = new Mark(page);
  const items = await mark.query((call, key, id) => call("assist.outline", key, id));
  return { mark, items: items ?? [] };
}

export function isTable({ kind }: OutlineItem): boolean {
  return kind === "asset" || kind === "container";
}

/** The items that hold `offset`, outermost first. */
export function trailTo(items: OutlineItem[], offset: number): OutlineItem[] {
  return items.filter(({ from, to }) => from <= offset && offset <= to);
}

/** Leaves out those that are inside another of them. */
export function outermost(items: OutlineItem[]): OutlineItem[] {
  let end = -1;
  return items.filter(({ from, to }) => {
    if (from < end) return false;
    end = to;
    return true;
  });
}

/** The outline of the page on show, and the cursor's place in it. It lags a moment behind typing. */
export class OutlineFollower {
  readonly shown = signal<{ outline?: Outline; trail: OutlineItem[] }>({ trail: [] });
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
    whenSettled(session, () => void this.#refresh());
  }

  async #refresh(): Promise<void> {
    const { here } = this.#session;
    let { outline } = this.shown.value;
    if (!outline?.mark.current || outline.mark.buffer !== here?.buffer) {
      outline = here && (await outlineOf(here));
      // Whatever has changed meanwhile will bring another refresh.
      if (outline?.mark.current === false || here?.buffer !== this.#session.here?.buffer) return;
    }
    this.shown.value = {
      outline,
      trail: trailTo(outline?.items ?? [], this.#session.here?.range.from ?? 0),
    };
  }
}

export function goToItem(session: Session, mark: Mark, item: OutlineItem): Promise<void> {
  return session.goTo(mark.file, mark.page, mark.followRange(item.heading));
}

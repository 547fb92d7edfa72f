import type { OutlineItem } from "../core/services/assist.ts";
import { Mark } from "../model/mark.ts";
import type { Location, Navigation } from "../model/navigation.ts";
import { Signal } from "../model/signal.ts";
import { whenSettled } from "./settled.ts";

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
  readonly changed = new Signal();
  readonly #navigation: Navigation;
  #outline: Outline | undefined;
  #trail: OutlineItem[] = [];

  constructor(navigation: Navigation) {
    this.#navigation = navigation;
    whenSettled(navigation, () => void this.#refresh());
  }

  get outline(): Outline | undefined {
    return this.#outline;
  }

  get trail(): OutlineItem[] {
    return this.#trail;
  }

  async #refresh(): Promise<void> {
    const { here } = this.#navigation;
    const known = this.#outline?.mark;
    if (!known?.current || known.buffer !== here?.buffer) {
      const outline = here && (await outlineOf(here));
      // Whatever has changed meanwhile will bring another refresh.
      if (outline?.mark.current === false || here?.buffer !== this.#navigation.here?.buffer) return;
      this.#outline = outline;
    }
    this.#trail = trailTo(this.#outline?.items ?? [], this.#navigation.here?.range.from ?? 0);
    this.changed.emit();
  }
}

export function goToItem(navigation: Navigation, mark: Mark, item: OutlineItem): Promise<void> {
  return navigation.goTo(mark.file, mark.page, mark.followRange(item.heading));
}

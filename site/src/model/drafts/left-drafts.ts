import { signal } from "@preact/signals";
import { heldDrafts, whenFree } from "../../platform/storage/draft-locks.ts";
import { DRAFT_VERSION, type Draft, readDrafts } from "../../platform/storage/draft-store.ts";

export type DraftAction = "restore" | "discard";

export interface Offer {
  draft: Draft;
  inUse: boolean;
}

type Act = (action: DraftAction, draft: Draft) => Promise<void>;

/** The drafts in the store, for every place that offers them. It needs no core. */
class LeftDrafts {
  readonly #awaited = new Set<string>();
  readonly #busy = new Set<string>();
  readonly #offers = signal<Offer[]>([]);
  #act: Act | undefined;

  get offers(): Offer[] {
    return this.#offers.value;
  }

  /** Newest first. */
  get restorable(): Draft[] {
    return this.offers.flatMap(({ draft, inUse }) =>
      inUse || draft.version > DRAFT_VERSION ? [] : [draft],
    );
  }

  watch(act: Act): void {
    this.#act = act;
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    void this.refresh();
  }

  async run(action: DraftAction, draft: Draft): Promise<void> {
    if (this.#busy.has(draft.id)) return;
    this.#busy.add(draft.id);
    await this.#act?.(action, draft).finally(() => this.#busy.delete(draft.id));
    await this.refresh();
  }

  async refresh(): Promise<void> {
    // A blocked store holds nothing to offer, and is reported when there is something to keep.
    const drafts = await readDrafts().catch(() => []);
    const isHeld = await heldDrafts();
    this.#offers.value = drafts.map((draft) => ({ draft, inUse: isHeld(draft.id) }));
    for (const { id } of drafts) {
      if (!isHeld(id) || this.#awaited.has(id)) continue;
      this.#awaited.add(id);
      void whenFree(id).then(() => {
        this.#awaited.delete(id);
        return this.refresh();
      });
    }
  }
}

export const leftDrafts = new LeftDrafts();

/** Such as "Bell and 1 other user · 3 May 2026, 14:05". */
export function describeDraft({ summary, edited }: Draft): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return `${summary} · ${new Date(edited).toLocaleString(undefined, style)}`;
}

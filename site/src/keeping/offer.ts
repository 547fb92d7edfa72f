import { button, type Child, h, renderer } from "../ui/dom.ts";
import { heldDrafts, whenFree } from "./draft-locks.ts";
import { DRAFT_VERSION, type Draft, readDrafts } from "./draft-store.ts";

export type DraftAction = "restore" | "discard";

interface Offer {
  draft: Draft;
  inUse: boolean;
}

/** Lists the edits that earlier visits left. It is on the first screen, and needs no core. */
export function offerDrafts(
  container: HTMLElement,
  act: (action: DraftAction, draft: Draft) => Promise<void>,
): void {
  const awaited = new Set<string>();
  const busy = new Set<string>();

  async function run(action: DraftAction, draft: Draft): Promise<void> {
    if (busy.has(draft.id)) return;
    busy.add(draft.id);
    await act(action, draft).finally(() => busy.delete(draft.id));
    await refresh();
  }

  function actions({ draft, inUse }: Offer): Child[] {
    if (inUse) return [h("span", { class: "muted" }, "Open in another tab")];
    if (draft.version > DRAFT_VERSION) {
      return [h("span", { class: "muted" }, "Needs a newer Linkwright")];
    }
    const named = (verb: string) => ({ "aria-label": `${verb} ${draft.name}` });
    return [
      button(
        { class: "button quiet", ...named("Discard") },
        () => run("discard", draft),
        "Discard",
      ),
      button(
        { class: "button primary", ...named("Restore") },
        () => run("restore", draft),
        "Restore",
      ),
    ];
  }

  const show = renderer<Offer[]>(container, (offers) => [
    h("h3", { id: "drafts-title" }, "Edits that you have not downloaded"),
    h(
      "ul",
      { "aria-labelledby": "drafts-title" },
      ...offers.map((offer) =>
        h("li", { class: "card" }, describe(offer.draft), ...actions(offer)),
      ),
    ),
  ]);

  async function refresh(): Promise<void> {
    // A blocked store holds nothing to offer, and is reported when there is something to keep.
    const drafts = await readDrafts().catch(() => []);
    const isHeld = await heldDrafts();
    container.hidden = drafts.length === 0;
    show(drafts.map((draft) => ({ draft, inUse: isHeld(draft.id) })));
    for (const { id } of drafts) {
      if (!isHeld(id) || awaited.has(id)) continue;
      awaited.add(id);
      void whenFree(id).then(() => {
        awaited.delete(id);
        return refresh();
      });
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  void refresh();
}

function describe({ name, summary, edited }: Draft): HTMLElement {
  const when = new Date(edited).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h("div", {}, h("strong", {}, name), h("p", { class: "muted" }, `${summary} · ${when}`));
}

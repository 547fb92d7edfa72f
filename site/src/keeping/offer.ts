import { button, type Child, h, renderer } from "../ui/dom.ts";
import { DRAFT_VERSION, type Draft } from "./draft-store.ts";
import { describeDraft, leftDrafts, type Offer } from "./left-drafts.ts";

/** Lists, on the first screen, the edits that earlier visits left. */
export function offerDrafts(container: HTMLElement): void {
  const show = renderer<Offer[]>(container, (offers) => [
    h("h3", { id: "drafts-title" }, "Edits that you have not downloaded"),
    h("ul", { "aria-labelledby": "drafts-title" }, ...offers.map(card)),
  ]);
  leftDrafts.changed.listen(() => {
    container.hidden = leftDrafts.offers.length === 0;
    show(leftDrafts.offers);
  });
}

/** The same list for beside the open files, where the first screen is out of sight. */
export function createDraftList(): HTMLElement {
  const element = h("div", { class: "left-drafts" });
  const show = renderer<Draft[]>(element, (drafts) => [
    h("h2", { class: "caption" }, "Not restored yet"),
    h(
      "ul",
      { "aria-label": "Edits that are not restored yet" },
      ...drafts.map((draft) => h("li", {}, describe(draft), ...buttons(draft, "button small"))),
    ),
  ]);
  function render(): void {
    element.hidden = leftDrafts.restorable.length === 0;
    show(leftDrafts.restorable);
  }
  leftDrafts.changed.listen(render);
  render();
  return element;
}

function card({ draft, inUse }: Offer): HTMLElement {
  const obstacle = inUse
    ? "Open in another tab"
    : draft.version > DRAFT_VERSION && "Needs a newer Linkwright";
  const actions = obstacle ? [h("span", { class: "muted" }, obstacle)] : buttons(draft, "button");
  return h("li", { class: "card" }, describe(draft), ...actions);
}

function buttons(draft: Draft, style: string): Child[] {
  return [
    button(
      { class: `${style} quiet`, "aria-label": `Discard ${draft.name}` },
      () => leftDrafts.run("discard", draft),
      "Discard",
    ),
    button(
      { class: `${style} primary`, "aria-label": `Restore ${draft.name}` },
      () => leftDrafts.run("restore", draft),
      "Restore",
    ),
  ];
}

function describe(draft: Draft): HTMLElement {
  return h(
    "div",
    {},
    h("strong", {}, draft.name),
    h("p", { class: "muted" }, describeDraft(draft)),
  );
}

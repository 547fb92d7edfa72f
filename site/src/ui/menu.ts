import { button, h } from "./dom.ts";

interface Menu {
  element: HTMLElement;
  toggle(): void;
}

export function menuItem(label: string, detail: string, onChoose: () => unknown): HTMLElement {
  return button({}, onChoose, h("strong", {}, label), h("span", { class: "muted" }, detail));
}

/** A menu for `opener`, whose items are made each time that it opens. */
export function attachMenu(opener: HTMLElement, makeItems: () => HTMLElement[]): Menu {
  const element = h("div", { class: "menu", role: "menu", hidden: true });
  element.ariaLabel = opener.ariaLabel;
  opener.ariaHasPopup = "menu";
  opener.ariaExpanded = "false";
  let items: HTMLElement[] = [];

  function setOpen(open: boolean): void {
    element.hidden = !open;
    opener.ariaExpanded = String(open);
  }

  function open(): void {
    items = makeItems();
    for (const item of items) {
      item.role = "menuitem";
      item.tabIndex = -1;
    }
    element.replaceChildren(...items);
    setOpen(true);
    items[0]?.focus();
  }

  function close(): void {
    opener.focus();
    setOpen(false);
  }

  element.addEventListener("click", close, { capture: true });
  element.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target as HTMLElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = moves[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    if (event.key === "Escape" || event.key === "Tab") close();
    if (next !== undefined || event.key === "Escape") event.preventDefault();
  });
  addEventListener("pointerdown", (event) => {
    const path = event.composedPath();
    if (!path.includes(element) && !path.includes(opener)) setOpen(false);
  });

  return { element, toggle: () => (element.hidden ? open() : close()) };
}

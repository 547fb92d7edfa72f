import { button, h, type View } from "./dom.ts";

/** `render` is called when the panel comes into view, and after every change while it is in view. */
export interface SideView extends View {
  setVisible?(visible: boolean): void;
}

export interface SideTab {
  id: string;
  title: string;
  shortcut?: string;
  /** Asks for room, as for a timeline. On a phone the panel then covers the whole width. */
  wide?: boolean;
  /** Called when the panel first comes into view. */
  load(): SideView | Promise<SideView>;
}

interface Entry {
  tab: SideTab;
  button: HTMLElement;
  panel: HTMLElement;
  view?: SideView;
  loading?: boolean;
}

let tabs = 0;

/** The tabbed panels on the right. Each scrolls by itself, and is a container for size queries. */
export class SideTabs {
  readonly #strip = h("div", { class: "side-strip", role: "tablist", "aria-label": "Side panel" });
  readonly element = h("section", { class: "side-tabs", "aria-label": "Side panel" }, this.#strip);
  readonly #entries: Entry[] = [];
  readonly #open: () => void;
  #selected: Entry | undefined;
  #visible: Entry | undefined;

  /** `open` brings the whole element into view. */
  constructor(open: () => void) {
    this.#open = open;
    this.#strip.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#update()).observe(this.#strip);
  }

  /** The first that is added is selected. */
  add(tab: SideTab): void {
    const id = `side-tab-${++tabs}`;
    const attributes = { id, role: "tab", "aria-controls": `${id}-panel` };
    const entry: Entry = {
      tab,
      button: button(attributes, () => this.select(tab.id), tab.title),
      panel: h("div", { id: `${id}-panel`, role: "tabpanel", "aria-labelledby": id, tabindex: 0 }),
    };
    this.#entries.push(entry);
    this.#strip.append(entry.button);
    this.element.append(entry.panel);
    this.select((this.#selected ?? entry).tab.id);
  }

  /** Takes a tab out of the strip, or puts it back. */
  setHidden(id: string, hidden: boolean): void {
    const entry = this.#entries.find(({ tab }) => tab.id === id);
    if (!entry || entry.button.hidden === hidden) return;
    entry.button.hidden = hidden;
    const [first] = this.#offered;
    if (first && this.#selected?.button.hidden) this.select(first.tab.id);
  }

  isVisible(id: string): boolean {
    return this.#visible?.tab.id === id;
  }

  /** Opens the side at that panel, and gives its tab the focus. */
  show(id: string): void {
    this.#open();
    this.select(id);
    this.#selected?.button.focus();
  }

  select(id: string): void {
    this.#selected = this.#entries.find(({ tab }) => tab.id === id);
    for (const entry of this.#entries) {
      const selected = entry === this.#selected;
      entry.button.ariaSelected = String(selected);
      entry.button.tabIndex = selected ? 0 : -1;
      entry.panel.hidden = !selected;
    }
    this.element.classList.toggle("wide", this.#selected?.tab.wide === true);
    this.#update();
  }

  render(): void {
    this.#visible?.view?.render();
  }

  get #offered(): Entry[] {
    return this.#entries.filter((entry) => !entry.button.hidden);
  }

  #update(): void {
    const entry = this.element.offsetWidth > 0 ? this.#selected : undefined;
    if (entry === this.#visible) return;
    this.#visible?.view?.setVisible?.(false);
    this.#visible = entry;
    if (entry?.view) enter(entry.view);
    else if (entry && !entry.loading) void this.#load(entry);
  }

  async #load(entry: Entry): Promise<void> {
    entry.loading = true;
    try {
      entry.view = await entry.tab.load();
    } finally {
      entry.loading = false;
    }
    entry.panel.append(entry.view.element);
    if (entry === this.#visible) enter(entry.view);
  }

  #onKey(event: KeyboardEvent): void {
    const at = this.#selected ? this.#offered.indexOf(this.#selected) : 0;
    const moves: Record<string, number> = {
      ArrowRight: at + 1,
      ArrowLeft: at - 1,
      Home: 0,
      End: -1,
    };
    const next = moves[event.key];
    const entry = next === undefined ? undefined : this.#offered.at(next % this.#offered.length);
    if (!entry || event.altKey) return;
    event.preventDefault();
    this.show(entry.tab.id);
  }
}

function enter(view: SideView): void {
  view.setVisible?.(true);
  view.render();
}

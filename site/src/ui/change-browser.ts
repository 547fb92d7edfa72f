import type { Change } from "../core/types.ts";
import { breakable, type Child, h } from "./dom.ts";
import { absence, type Headings, sideBySide } from "./side-by-side.ts";
import { VirtualList } from "./virtual-list.ts";
import { number } from "./wording.ts";

const KINDS: Record<Change["kind"], string> = {
  set: "Changed",
  add: "Added",
  remove: "Removed",
  move: "Moved",
  rename: "Renamed",
};

interface Row {
  kind: Change["kind"];
  path: string;
  values: string;
  author: string | undefined;
  current: boolean;
}

interface Options<Item> {
  /** Who made a change, if that differs among them. */
  author?(change: Item): string;
  /** Buttons for the selected change. They must outlast it, so as to keep the focus. */
  actions?: HTMLElement[];
  onSelect?(change: Item | undefined): void;
}

/** A list of changes with a filter, and beside it the selected one before and after. */
export class ChangeBrowser<Item extends Change = Change> {
  readonly element: HTMLElement;
  readonly #options: Options<Item>;
  readonly #filter = h("input", {
    type: "search",
    "aria-label": "Filter changes",
    placeholder: "Filter by path or value",
    spellcheck: "false",
    autocomplete: "off",
  });
  readonly #tally = h("span", { class: "muted", role: "status" });
  readonly #nothingFound = h("p", { class: "hint muted" }, "No change matches.");
  readonly #path = h("code", { class: "change-path" });
  readonly #sides = h("div", { class: "sides" });
  readonly #detail: HTMLElement;
  readonly #list = new VirtualList<Row>({
    label: "Changes",
    row: (index) => this.#rowAt(index),
    build: buildRow,
    choose: (index) => this.#select(index),
    followsCursor: true,
  });
  #given: Item[] | undefined;
  #all: Item[] = [];
  #searchTexts: string[] | undefined;
  #matches: Item[] = [];
  #index = 0;
  #headings: Headings = ["Before", "After"];

  constructor(options: Options<Item> = {}) {
    this.#options = options;
    const bar = h("div", { class: "change-bar" }, this.#path, ...(options.actions ?? []));
    this.#detail = h("div", { class: "change-detail" }, bar, this.#sides);
    const search = h("div", { class: "change-bar" }, this.#filter, this.#tally);
    this.element = h(
      "div",
      { class: "change-browser" },
      h("div", { class: "change-list" }, search, this.#list.element, this.#nothingFound),
      this.#detail,
    );
    this.#filter.addEventListener("input", () => {
      this.#match();
      this.#select(0);
      this.#list.moveTo(0);
    });
  }

  get selected(): Item | undefined {
    return this.#matches[this.#index];
  }

  /** Keeps the selection on its path, or else where it was in the list. */
  show(changes: Item[], headings: Headings = this.#headings): void {
    if (changes === this.#given) return;
    const path = this.selected?.path;
    this.#given = changes;
    this.#all = byUser(changes);
    this.#searchTexts = undefined;
    this.#headings = headings;
    this.#match();
    const same = this.#matches.findIndex((change) => change.path === path);
    this.#select(same >= 0 ? same : Math.min(this.#index, this.#matches.length - 1));
  }

  /** Forgets the filter and the selection, for a list about something else. */
  reset(): void {
    this.#filter.value = "";
    this.show([]);
    this.#list.moveTo(0);
  }

  #match(): void {
    const wanted = this.#filter.value.trim().toLowerCase();
    const matches = wanted === "" ? this.#all : this.#search(wanted);
    this.#matches = matches;
    this.#tally.textContent =
      wanted === "" ? "" : `${number(matches.length)} of ${number(this.#all.length)}`;
    this.#nothingFound.hidden = matches.length > 0;
  }

  #search(wanted: string): Item[] {
    this.#searchTexts ??= this.#all.map((change) => {
      const { path, before, after } = change;
      return [path, before, after, this.#options.author?.(change)].join("\n").toLowerCase();
    });
    return this.#all.filter((_, index) => this.#searchTexts?.[index]?.includes(wanted));
  }

  #select(index: number): void {
    this.#index = Math.max(0, index);
    const change = this.selected;
    this.#list.render(this.#matches.length);
    this.#detail.hidden = !change;
    this.#path.replaceChildren(...breakable(change?.path ?? ""));
    const [before, after] = this.#headings;
    const author = change && this.#options.author?.(change);
    this.#sides.replaceChildren(...(change ? [sideBySide(change, [before, author ?? after])] : []));
    this.#options.onSelect?.(change);
  }

  #rowAt(index: number): Row {
    const change = this.#matches[index];
    if (!change) throw new Error(`the list has no row ${index}`);
    return {
      kind: change.kind,
      path: change.path,
      values: brief(change),
      author: this.#options.author?.(change),
      current: index === this.#index,
    };
  }
}

function brief(change: Change): string {
  const { kind, before, after } = change;
  if (kind === "add" || kind === "remove" || `${before}${after}`.includes("\n")) return "";
  return `${before || absence(change, "before")} → ${after || absence(change, "after")}`;
}

function buildRow({ kind, path, values, author }: Row): Child[] {
  return [
    h("span", { class: `kind ${kind}` }, KINDS[kind]),
    h(
      "span",
      { class: "label", title: path },
      path,
      values !== "" && h("span", { class: "values muted" }, values),
    ),
    author && h("span", { class: "author label muted", title: author }, author),
  ];
}

// The core lists users in the order of their hashes. Within a user its order is that of the text.
function byUser<Item extends Change>(changes: Item[]): Item[] {
  return changes
    .map((change) => ({ change, user: change.path.split("/", 1).join().toLowerCase() }))
    .sort((a, b) => Number(a.user > b.user) - Number(a.user < b.user))
    .map(({ change }) => change);
}

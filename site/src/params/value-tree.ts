import type { ParamInspection, ParamRow } from "../../../wasm/src/param-editor-types.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { number } from "../ui/wording.ts";

const ROWS_AT_A_TIME = 200;
const OPEN_UP_TO = 100;
const SHORT_VALUE = 24;

const MARKS = {
  assumed: "It depends on how a list or a map is inherited, which is not known.",
  incomplete: "An ancestor that could not be read may set it otherwise.",
  ignored: "Its class has no such member.",
};

export interface TreeActions {
  goToOrigin(keys: string[]): unknown;
  override(keys: string[]): unknown;
  follow(reference: string): unknown;
}

export interface TreeView {
  filter: string;
  withDefaults: boolean;
}

/** Effective values as nested lists. What the user has opened stays open when they change. */
export class ValueTree {
  readonly element = h("div", { class: "param-tree" });
  readonly #actions: TreeActions;
  readonly #toggled = new Map<string, boolean>();
  readonly #limits = new Map<string, number>();
  #files: ParamInspection["files"] = [];
  #filtering = false;

  constructor(actions: TreeActions) {
    this.#actions = actions;
  }

  /** For another file. */
  reset(): void {
    this.#toggled.clear();
    this.#limits.clear();
    this.element.replaceChildren();
  }

  show({ rows, files }: ParamInspection, view: TreeView): void {
    this.#files = files;
    this.#filtering = view.filter !== "";
    const shown = select(rows, view.filter.toLowerCase(), view.withDefaults);
    const focused = this.element.querySelector<HTMLElement>(":focus")?.dataset.key;
    this.element.replaceChildren(
      shown.length > 0
        ? this.#list(shown, [])
        : h("p", { class: "muted" }, this.#filtering ? "Nothing matches." : "It sets nothing."),
    );
    if (focused)
      this.element.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }

  #list(rows: ParamRow[], keys: string[]): HTMLElement {
    const id = JSON.stringify(keys);
    const limit = this.#limits.get(id) ?? ROWS_AT_A_TIME;
    const list = h(
      "ul",
      {},
      ...rows.slice(0, limit).map((row) => this.#item(row, [...keys, row.key])),
    );
    const showMore = (): void => {
      this.#limits.set(id, limit + ROWS_AT_A_TIME);
      const longer = this.#list(rows, keys);
      list.replaceWith(longer);
      longer.children[limit]?.querySelector("button")?.focus();
    };
    if (rows.length > limit) {
      const label = `Show more (${number(rows.length - limit)} left)`;
      list.append(h("li", {}, button({ class: "param-link" }, showMore, label)));
    }
    return list;
  }

  #item(row: ParamRow, keys: string[]): HTMLElement {
    return row.rows ? this.#branch(row, row.rows, keys) : this.#leaf(row, keys);
  }

  #branch(row: ParamRow, rows: ParamRow[], keys: string[]): HTMLElement {
    const id = JSON.stringify(keys);
    const usual = this.#filtering
      ? keys.length === 1 || rows.length < OPEN_UP_TO
      : row.file !== null && keys.length === 1 && rows.length < OPEN_UP_TO;
    const open = this.#toggled.get(id) ?? usual;
    const toggle = (): void => {
      this.#toggled.set(id, !open);
      const toggled = this.#branch(row, rows, keys);
      item.replaceWith(toggled);
      toggled.querySelector("button")?.focus();
    };
    const item = h(
      "li",
      {},
      button(
        {
          class: "param-branch",
          "aria-expanded": open,
          "data-key": id,
          title: row.type || undefined,
        },
        toggle,
        icon(open ? "down" : "right"),
        h("span", { class: "param-key" }, row.key),
        h("span", { class: "muted" }, number(rows.length)),
        ...(open ? [] : marksOf(row)),
      ),
      open && this.#list(rows, keys),
    );
    return item;
  }

  #leaf(row: ParamRow, keys: string[]): HTMLElement {
    const key = h("span", { class: "param-key", title: row.type || undefined }, row.key);
    const [value, origin] = [this.#value(row, keys), this.#origin(row, keys)];
    const isLong = row.value.length > SHORT_VALUE;
    return h(
      "li",
      { class: row.file === 0 ? "param-row own" : "param-row", "aria-label": keys.join(".") },
      ...(isLong ? [key, origin, h("div", { class: "param-long" }, value)] : [key, value, origin]),
    );
  }

  #value({ value, link }: ParamRow, keys: string[]): HTMLElement {
    if (link === undefined) return h("code", {}, value === "" ? "not known" : value);
    return button(
      { class: "param-link label", title: link, "data-key": `link${JSON.stringify(keys)}` },
      () => this.#actions.follow(link),
      h("code", {}, link.slice(link.lastIndexOf("/") + 1)),
    );
  }

  #origin(row: ParamRow, keys: string[]): HTMLElement {
    const id = JSON.stringify(keys);
    const name = keys.join(".");
    const file = row.file === null ? undefined : this.#files[row.file];
    const origin = row.file === 0 ? "this file" : (file?.name ?? "default");
    const there = { "aria-label": `${name} is set in ${origin}`, "data-key": `origin${id}` };
    const here = { "aria-label": `Override ${name} here`, "data-key": `override${id}` };
    const goThere = () => this.#actions.goToOrigin(keys);
    const override = () => this.#actions.override(keys);
    return h(
      "div",
      { class: "param-origin" },
      ...marksOf(row),
      file
        ? button({ class: "param-link label", title: file.path, ...there }, goThere, origin)
        : h("span", { class: "muted" }, origin),
      row.file !== 0 &&
        row.value !== "" &&
        button({ class: "param-override", ...here }, override, "Override"),
    );
  }
}

function marksOf(row: ParamRow): Child[] {
  return (["assumed", "incomplete", "ignored"] as const).map(
    (mark) => row[mark] && h("span", { class: "param-mark", title: MARKS[mark] }, mark),
  );
}

function select(rows: ParamRow[], filter: string, withDefaults: boolean): ParamRow[] {
  if (filter === "" && withDefaults) return rows;
  return rows.flatMap((row) => {
    if (!withDefaults && row.file === null) return [];
    const matches = [row.key, row.value].some((text) => text.toLowerCase().includes(filter));
    if (!row.rows) return matches ? [row] : [];
    const inside = select(row.rows, matches ? "" : filter, withDefaults);
    return inside.length > 0 ? [{ ...row, rows: inside }] : [];
  });
}

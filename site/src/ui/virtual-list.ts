import { type Child, h, renderer } from "./dom.ts";

/** In pixels; also in styles/sidebar.css. */
const ROW_HEIGHT = 28;
const SPARE_ROWS = 8;

let lists = 0;

interface Options<Row> {
  label: string;
  /** Plain data, asked for only while the row is in view. */
  row(index: number): Row;
  build(row: Row): Child[];
  choose(index: number): void;
  /** Chooses a row as soon as the keyboard reaches it. */
  followsCursor?: boolean;
  /** Makes it a tree, and gives a row's level and the like. */
  treeAttributes?(row: Row): Record<string, number | boolean | undefined>;
  /** The cursor has been moved. */
  moved?(): void;
}

/** A list box that makes elements only for the rows in view. */
export class VirtualList<Row extends { current: boolean }> {
  readonly element: HTMLElement;
  readonly #id = `list-${++lists}`;
  readonly #rows = h("div", { class: "virtual-rows" });
  readonly #options: Options<Row>;
  readonly #renderRows: (rows: { index: number; length: number; row: Row }[]) => void;
  #length = 0;
  #cursor = 0;

  constructor(options: Options<Row>) {
    this.#options = options;
    const role = options.treeAttributes ? "tree" : "listbox";
    this.element = h(
      "div",
      { class: "virtual-list", role, tabindex: 0, "aria-label": options.label },
      this.#rows,
    );
    this.#renderRows = renderer(this.#rows, (rows) =>
      rows.map(({ index, row }) => this.#buildRow(index, row)),
    );
    this.element.addEventListener("scroll", () => this.#draw(), { passive: true });
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  get cursor(): number {
    return this.#cursor;
  }

  render(length: number): void {
    this.#length = length;
    this.#cursor = this.#clamp(this.#cursor);
    this.element.hidden = length === 0;
    this.#rows.style.height = `${length * ROW_HEIGHT}px`;
    this.#draw();
  }

  /** Puts the keyboard's cursor on a row, and scrolls it into view. */
  moveTo(index: number): void {
    this.#cursor = this.#clamp(index);
    const top = this.#cursor * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - this.element.clientHeight;
    this.element.scrollTop = Math.min(top, Math.max(this.element.scrollTop, lowest));
    this.#draw();
    this.#options.moved?.();
  }

  /** Puts the cursor on the row that an event happened in, if it did in one. */
  moveToRowOf(target: EventTarget | null): void {
    const row = target instanceof Element ? target.closest(".virtual-rows > .row") : null;
    if (row) this.moveTo(Number(row.id.slice(this.#id.length + 1)));
  }

  scrollToTop(index: number): void {
    this.element.scrollTop = index * ROW_HEIGHT;
  }

  #clamp(index: number): number {
    return Math.max(0, Math.min(index, this.#length - 1));
  }

  #draw(): void {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const length = this.#length;
    const rows = [];
    for (let index = first; index < Math.min(last, length); index += 1) {
      rows.push({ index, length, row: this.#options.row(index) });
    }
    this.#renderRows(rows);

    this.#rows.querySelector(".cursor")?.classList.remove("cursor");
    const cursor = this.#rows.children[this.#cursor - first];
    cursor?.classList.add("cursor");
    if (cursor) this.element.setAttribute("aria-activedescendant", cursor.id);
    else this.element.removeAttribute("aria-activedescendant");
  }

  #buildRow(index: number, row: Row): HTMLElement {
    const attributes = {
      id: `${this.#id}-${index}`,
      class: "row",
      role: this.#options.treeAttributes ? "treeitem" : "option",
      "aria-selected": row.current,
      "aria-posinset": index + 1,
      "aria-setsize": this.#length,
      ...this.#options.treeAttributes?.(row),
    };
    const element = h("div", attributes, ...this.#options.build(row));
    element.style.top = `${index * ROW_HEIGHT}px`;
    element.addEventListener("click", () => {
      this.moveTo(index);
      this.#options.choose(index);
    });
    return element;
  }

  #onKey(event: KeyboardEvent): void {
    const screenful = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1);
    const moves: Record<string, number> = {
      ArrowDown: this.#cursor + 1,
      ArrowUp: this.#cursor - 1,
      PageDown: this.#cursor + screenful,
      PageUp: this.#cursor - screenful,
      Home: 0,
      End: this.#length - 1,
    };
    const target = moves[event.key];
    const chosen = event.key === "Enter" || event.key === " ";
    if (target === undefined && !chosen) return;
    if (target !== undefined) this.moveTo(target);
    if (chosen || this.#options.followsCursor) this.#options.choose(this.#cursor);
    event.preventDefault();
  }
}

import { announce, faultLinesIn } from "./refusals.ts";

export interface KeyedRow {
  key: string;
  /** Plain data. The row is built again only when this changes. */
  data: unknown;
  build(): HTMLElement | undefined;
}

/** Keeps the rows that have not changed, as one of them may be being typed in or clicked. */
export class KeyedRows {
  readonly #container: HTMLElement;
  #built = new Map<string, { signature: string; element: HTMLElement | undefined }>();
  #rows: KeyedRow[] = [];
  /** An input whose typing has not been written yet. Its row waits, even if it has changed. */
  #unwritten: Node | undefined;

  constructor(container: HTMLElement) {
    this.#container = container;
    container.addEventListener("input", ({ target }) => {
      this.#unwritten = target instanceof Node ? target : undefined;
    });
    container.addEventListener("change", () => {
      this.#unwritten = undefined;
    });
    container.addEventListener("focusout", () => {
      if (!this.#unwritten) return;
      this.#unwritten = undefined;
      setTimeout(() => this.render(this.#rows));
    });
  }

  get unwritten(): Node | undefined {
    return this.#unwritten;
  }

  clear(): void {
    for (const line of faultLinesIn(this.#container)) announce(line);
    this.#rows = [];
    this.#built.clear();
    this.#container.replaceChildren();
  }

  /** The focus follows `data-key`. */
  render(rows: KeyedRow[]): void {
    this.#rows = rows;
    const container = this.#container;
    const focused = container.querySelector<HTMLElement>(":focus");
    const former = this.#built;
    this.#built = new Map(
      rows.map(({ key, data, build }) => {
        const signature = JSON.stringify(data);
        const known = former.get(key);
        const waits = known?.element?.contains(this.#unwritten ?? null);
        return [
          key,
          known && (waits || known.signature === signature)
            ? known
            : { signature, element: build() },
        ];
      }),
    );
    for (const [key, row] of former) {
      if (!row.element || this.#built.get(key) === row) continue;
      if (!this.#built.has(key)) for (const line of faultLinesIn(row.element)) announce(line);
      row.element.remove();
    }
    let next = container.firstElementChild;
    for (const { element } of this.#built.values()) {
      if (element === next) next = next.nextElementSibling;
      else if (element) container.insertBefore(element, next);
    }
    if (focused && !focused.isConnected) this.#refocus(focused);
  }

  #refocus(former: HTMLElement): void {
    const key = CSS.escape(former.dataset.key ?? "");
    const successor = this.#container.querySelector<HTMLElement>(`[data-key="${key}"]`);
    (successor ?? this.#container).focus({ preventScroll: true });
    if (!(successor instanceof HTMLInputElement && former instanceof HTMLInputElement)) return;
    if (successor.type === "text" || successor.type === "number") successor.select();
  }
}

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

  constructor(container: HTMLElement) {
    this.#container = container;
  }

  clear(): void {
    this.#built.clear();
    this.#container.replaceChildren();
  }

  /** The focus follows `data-key`. */
  render(rows: KeyedRow[]): void {
    const container = this.#container;
    const focused = container.querySelector<HTMLElement>(":focus");
    const former = this.#built;
    this.#built = new Map(
      rows.map(({ key, data, build }) => {
        const signature = JSON.stringify(data);
        const known = former.get(key);
        return [key, known?.signature === signature ? known : { signature, element: build() }];
      }),
    );
    for (const [key, row] of former) if (this.#built.get(key) !== row) row.element?.remove();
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
    if (successor.type === "text") successor.select();
  }
}

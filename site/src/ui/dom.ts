export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. Strings become text nodes, so nothing from a file can turn into markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) continue;
    if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...present(children));
  return element;
}

export function button(
  attributes: Attributes,
  onClick: () => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => onClick());
  return element;
}

/** A path that wraps between its steps. */
export function breakable(path: string): (Node | string)[] {
  return path.split(/(?=[/:])/).flatMap((step) => [step, h("wbr")]);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Gives a function that fills `container` from plain data, and only when the data has changed:
 * an element replaced under the pointer loses its click. The focus follows `data-key`.
 */
export function renderer<Data>(
  container: HTMLElement,
  build: (data: Data) => Child[],
): (data: Data) => boolean {
  let shown: string | undefined | null = null;
  return (data) => {
    const signature = JSON.stringify(data);
    if (signature === shown) return false;
    shown = signature;
    const key = container.querySelector<HTMLElement>(":focus")?.dataset.key;
    container.replaceChildren(...present(build(data)));
    if (key) container.querySelector<HTMLElement>(`[data-key="${key}"]`)?.focus();
    return true;
  };
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}

/** A part of the frame. `render` is called after every change, so it must be cheap. */
export interface View {
  element: HTMLElement;
  render(): void;
}

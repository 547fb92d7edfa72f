import { options, render, type VNode } from "preact";

let renderPending = (): void => {};

options.debounceRendering = (run) => {
  renderPending = run;
  queueMicrotask(run);
};

/** Brings the page up to date now, as before the focus is moved to something new. */
export function flush(): void {
  renderPending();
}

/** For CodeMirror, which takes elements. */
export function toElement(content: VNode): HTMLElement {
  const holder = document.createElement("div");
  render(content, holder);
  return holder.firstElementChild as HTMLElement;
}

/** Shows something over the page, at once. Gives the function that takes it away. */
export function overlay(content: VNode, parent: Element = document.body): () => void {
  const holder = parent.appendChild(document.createElement("div"));
  render(content, holder);
  return () => {
    render(null, holder);
    holder.remove();
  };
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function classes(...names: (string | false | undefined)[]): string | undefined {
  return names.filter(Boolean).join(" ") || undefined;
}

/** For a field that takes names or code. */
export const VERBATIM = { spellcheck: false, autocomplete: "off", autocapitalize: "off" } as const;

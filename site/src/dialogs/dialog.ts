import { button, type Child, h } from "../ui/dom.ts";
import { acceptDrops } from "../ui/file-input.ts";

interface Content {
  body: Child[];
  /** The label of the button that closes without an answer. */
  dismiss: string;
  /** Starts with the focus on that button, rather than on the first thing that can take it. */
  focusDismiss?: boolean;
  actions?: Child[];
  /** A line beside the buttons. */
  status?: HTMLElement;
  /** Takes the files that are dropped anywhere while the dialog is open. */
  onDrop?: (file: File, ...more: File[]) => void;
  /** For a dialog that lists changes. */
  wide?: boolean;
  /** For a dialog in which work is done: the work that closing it, or the page, would lose now. */
  work?: { exists(): boolean; mayDiscard(): Promise<boolean> };
}

let dialogs = 0;

/** Shows a modal dialog. Gives what was passed to `answer`, or nothing if it was dismissed. */
export function ask<T>(
  title: string,
  build: (answer: (value: T) => void) => Content,
): Promise<T | undefined> {
  const titleId = `dialog-title-${++dialogs}`;
  const dialog = h("dialog", { "aria-labelledby": titleId });
  let settle: (result: T | undefined) => void;
  const answered = new Promise<T | undefined>((resolve) => {
    settle = resolve;
  });
  const listening = new AbortController();
  const { signal } = listening;
  // The close event comes a frame late, by when the next key may have gone to the wrong place.
  function finish(result?: T): void {
    listening.abort();
    dialog.close();
    dialog.remove();
    settle(result);
  }
  const {
    body,
    dismiss,
    focusDismiss,
    actions = [],
    status,
    onDrop,
    wide = false,
    work,
  } = build(finish);

  async function leave(): Promise<void> {
    if (!work?.exists() || (await work.mayDiscard())) finish();
  }

  // The browser's own Escape cannot be refused twice in a row, and may close several dialogs at once.
  function onKey(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    if ([...document.querySelectorAll("dialog[open]")].at(-1) !== dialog) return;
    const { target } = event;
    if (target instanceof HTMLInputElement && target.type === "search" && target.value) return;
    event.preventDefault();
    if (!event.repeat) void leave();
  }

  // Such as a phone's Back.
  function onCancel(event: Event): void {
    if (event.target !== dialog || !event.cancelable) return;
    event.preventDefault();
    void leave();
  }

  dialog.append(
    h("h2", { id: titleId }, title),
    h("div", { class: "dialog-body" }, ...body),
    h(
      "div",
      { class: "dialog-actions" },
      status,
      button({ class: "button", autofocus: focusDismiss }, leave, dismiss),
      ...actions,
    ),
  );
  if (onDrop) acceptDrops(dialog, ([file, ...more]) => file && onDrop(file, ...more));
  dialog.classList.toggle("wide", wide);
  addEventListener("keydown", onKey, { signal });
  addEventListener("beforeunload", (event) => work?.exists() && event.preventDefault(), { signal });
  dialog.addEventListener("cancel", onCancel, { signal });
  dialog.addEventListener("close", () => (work?.exists() ? dialog.showModal() : finish()), {
    signal,
  });
  document.body.append(dialog);
  dialog.showModal();
  return answered;
}

/** A large button that is one of a dialog's answers. */
export function choice(label: string, detail: string, onChoose: () => void): HTMLElement {
  return button(
    { class: "card" },
    onChoose,
    h("strong", {}, label),
    detail !== "" && h("span", { class: "muted" }, detail),
  );
}

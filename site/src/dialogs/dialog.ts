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
  // The close event comes a frame late, by when the next key may have gone to the wrong place.
  function finish(result?: T): void {
    dialog.close();
    dialog.remove();
    settle(result);
  }
  const { body, dismiss, focusDismiss, actions = [], status, onDrop, wide = false } = build(finish);

  dialog.append(
    h("h2", { id: titleId }, title),
    h("div", { class: "dialog-body" }, ...body),
    h(
      "div",
      { class: "dialog-actions" },
      status,
      button({ class: "button", autofocus: focusDismiss }, () => finish(), dismiss),
      ...actions,
    ),
  );
  if (onDrop) acceptDrops(dialog, ([file, ...more]) => file && onDrop(file, ...more));
  dialog.classList.toggle("wide", wide);
  for (const ending of ["cancel", "close"]) dialog.addEventListener(ending, () => finish());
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

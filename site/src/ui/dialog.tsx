import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { acceptDrops, type PickedFolder } from "../platform/files/picking.ts";
import { Button } from "./buttons.tsx";
import { classes, overlay } from "./rendering.ts";

interface DialogContent {
  body: ComponentChildren;
  /** The label of the button that closes without an answer. */
  dismiss: string;
  /** Starts with the focus on that button, rather than on the first thing that can take it. */
  focusDismiss?: boolean;
  actions?: ComponentChildren;
  /** A line beside the buttons. */
  status?: ComponentChildren;
  /** These take what is dropped anywhere while the dialog is open. */
  onDrop?(file: File, ...more: File[]): unknown;
  onFolder?(folder: PickedFolder): unknown;
  /** For a dialog that lists changes. */
  wide?: boolean;
  /** For a dialog in which work is done: the work that closing it, or the page, would lose now. */
  work?: { exists(): boolean; mayDiscard(): Promise<boolean> };
}

interface DialogProps {
  title: string;
  useContent(): DialogContent;
  finish(): void;
}

let dialogs = 0;

function Dialog({ title, useContent, finish }: DialogProps): VNode {
  const content = useContent();
  const latest = useRef(content);
  latest.current = content;
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useMemo(() => `dialog-title-${++dialogs}`, []);
  const refusal = useSignal("");

  async function leave(): Promise<void> {
    const { work } = latest.current;
    if (!work?.exists() || (await work.mayDiscard())) finish();
  }

  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const hasWork = (): boolean => !!latest.current.work?.exists();

    // The browser's own Escape cannot be refused twice in a row, and may close several dialogs.
    addEventListener(
      "keydown",
      (event) => {
        if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
        if ([...document.querySelectorAll("dialog[open]")].at(-1) !== dialog) return;
        const { target } = event;
        if (target instanceof HTMLInputElement && target.type === "search" && target.value) return;
        event.preventDefault();
        if (!event.repeat) void leave();
      },
      options,
    );
    addEventListener("beforeunload", (event) => hasWork() && event.preventDefault(), options);
    // Such as a phone's Back.
    dialog.addEventListener(
      "cancel",
      (event) => {
        if (event.target !== dialog || !event.cancelable) return;
        event.preventDefault();
        void leave();
      },
      options,
    );
    dialog.addEventListener("close", () => (hasWork() ? dialog.showModal() : finish()), options);
    // Nothing that is dropped on a dialog opens behind it.
    acceptDrops(
      dialog,
      ([file, ...more]) => {
        if (!file) return;
        refusal.value = latest.current.onDrop ? "" : "Close this first, and then drop the file.";
        latest.current.onDrop?.(file, ...more);
      },
      (folder) => {
        const { onFolder, onDrop } = latest.current;
        if (onFolder) onFolder(folder);
        else
          refusal.value = onDrop
            ? "This takes a file, not a folder."
            : "Close this first, and then drop the folder.";
      },
    );
    dialog.showModal();
    return () => {
      listening.abort();
      dialog.close();
    };
  }, []);

  return (
    <dialog ref={ref} class={classes(content.wide && "wide")} aria-labelledby={titleId}>
      <h2 id={titleId}>{title}</h2>
      <div class="dialog-body">
        {content.body}
        {refusal.value && (
          <p class="complaint" role="alert">
            {refusal.value}
          </p>
        )}
      </div>
      <div class="dialog-actions">
        {content.status}
        <Button autofocus={content.focusDismiss} onClick={leave}>
          {content.dismiss}
        </Button>
        {content.actions}
      </div>
    </dialog>
  );
}

/**
 * Shows a modal dialog. Gives what was passed to `answer`, or nothing if it was dismissed. `build`
 * is run as a component is: again whenever a signal that it has read changes.
 */
export function ask<T>(
  title: string,
  build: (answer: (value: T) => void) => DialogContent,
): Promise<T | undefined> {
  return new Promise((resolve) => {
    const finish = (result?: T): void => {
      remove();
      resolve(result);
    };
    const remove = overlay(
      <Dialog title={title} useContent={() => build(finish)} finish={() => finish()} />,
    );
  });
}

interface Question {
  title: string;
  paragraphs: string[];
  accept: string;
  decline: string;
  destructive?: boolean;
}

export async function confirm(question: Question): Promise<boolean> {
  const accepted = await ask<true>(question.title, (answer) => ({
    body: question.paragraphs.map((text) => <p key={text}>{text}</p>),
    dismiss: question.decline,
    actions: (
      <Button look={question.destructive ? "danger" : "primary"} onClick={() => answer(true)}>
        {question.accept}
      </Button>
    ),
  }));
  return accepted === true;
}

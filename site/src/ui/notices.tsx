// What is said without interrupting: toasts, and the label of work that is under way.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { number } from "../base/wording.ts";
import type { CoreClient } from "../platform/core/client.ts";
import { Button, IconButton } from "./buttons.tsx";
import { classes } from "./rendering.ts";

const INFO_LIFETIME_MS = 6000;

interface ToastOptions {
  tone?: "info" | "warning" | "error";
  /** It stays until one is chosen, or it is dismissed. */
  actions?: { label: string; look?: string; run(): unknown }[];
  /** It takes the place of an earlier one with this id. By default that is its message. */
  id?: string;
  /** What it warns of stays true whatever is done next. */
  lasts?: boolean;
}

const toasts = signal<(ToastOptions & { id: string; message: string })[]>([]);
const tasks = signal<{ label: string; worker?: CoreClient }[]>([]);

export function dismissToast(id: string): void {
  toasts.value = toasts.peek().filter((one) => one.id !== id);
}

/** An error stays until it is dismissed, and a warning until the user has moved on. */
export function toast(
  message: string,
  { tone = "info", actions, id = message, lasts = tone === "error" }: ToastOptions = {},
): void {
  const shown = { id, message, tone, actions };
  toasts.value = [...toasts.peek().filter((one) => one.id !== id), shown];
  if (lasts || actions) return;
  const dismiss = (): unknown => toasts.peek().includes(shown) && dismissToast(id);
  setTimeout(() => {
    if (tone === "info") dismiss();
    else for (const type of ["click", "keyup"]) addEventListener(type, dismiss, { once: true });
  }, INFO_LIFETIME_MS);
}

/** For what nothing else has handled, such as a worker that cannot be started. */
export function reportFailure(error: unknown): void {
  const reason = error instanceof Error ? error.message : String(error);
  toast(`Something went wrong. ${reason}`, { tone: "error" });
}

/** Such as "Checking: 3 of 40", while a worker is at a long call. */
export function describeProgress({ progress: { value } }: CoreClient): string | undefined {
  return value && `${value.task}: ${number(value.done + 1)} of ${number(value.all)}`;
}

/**
 * Shows a label for as long as `work` takes, and with a `worker` how far that is, and Cancel. The
 * style sheet keeps quick work from flashing.
 */
export async function withProgress<T>(
  label: string,
  work: Promise<T>,
  worker?: CoreClient,
): Promise<T> {
  const task = { label, worker };
  tasks.value = [...tasks.peek(), task];
  try {
    return await work;
  } finally {
    tasks.value = tasks.peek().filter((one) => one !== task);
  }
}

export function Notices(): VNode {
  const task = tasks.value.at(-1);
  return (
    <>
      <div class="progress" role="status">
        {task && <span>{task.label}…</span>}
        {task?.worker && (
          <>
            <span class="muted" aria-hidden="true">
              {describeProgress(task.worker)}
            </span>
            <Button look="small" onClick={() => task.worker?.stop()}>
              Cancel
            </Button>
          </>
        )}
      </div>
      <div class="toasts" role="log" aria-label="Messages">
        {toasts.value.map(({ id, message, tone, actions }) => (
          <div key={id} class={classes("toast", tone, actions && "update")}>
            <p>{message}</p>
            {actions?.map(({ label, look, run }) => (
              <Button key={label} look={`small ${look ?? "quiet"}`} onClick={run}>
                {label}
              </Button>
            )) ?? <IconButton icon="close" label="Dismiss" onClick={() => dismissToast(id)} />}
          </div>
        ))}
      </div>
    </>
  );
}

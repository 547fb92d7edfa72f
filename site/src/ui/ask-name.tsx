import { signal } from "@preact/signals";
import { Button } from "./buttons.tsx";
import { ask } from "./dialog.tsx";
import { VERBATIM } from "./rendering.ts";

interface NameQuestion<T> {
  title: string;
  label: string;
  initial: string;
  /** What is selected at first, if not all of it. */
  selection?: [number, number];
  note?: string;
  action: string;
  /** Says at each keystroke why a name will not do. */
  faultOf?(name: string): string | undefined;
  /** The dialog stays open, and shows the reason, until a name is taken. */
  attempt(name: string): Promise<{ done: T } | { refusal: string }>;
}

export function askName<T>(question: NameQuestion<T>): Promise<T | undefined> {
  const typed = signal(question.initial);
  const refusal = signal("");
  const input: { current: HTMLInputElement | null } = { current: null };
  let busy = false;
  const asked = ask<T>(question.title, (answer) => {
    const fault = question.faultOf?.(typed.value.trim());
    async function submit(): Promise<void> {
      if (busy || fault) return;
      busy = true;
      const outcome = await question.attempt(typed.value.trim()).finally(() => {
        busy = false;
      });
      if ("done" in outcome) return answer(outcome.done);
      refusal.value = outcome.refusal;
      input.current?.focus();
    }
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      void submit();
    }
    return {
      body: (
        <>
          <div class="field">
            <label for="name-input">{question.label}</label>
            <input
              ref={input}
              id="name-input"
              value={typed.value}
              aria-describedby="name-fault"
              aria-invalid={!!(fault ?? refusal.value)}
              {...VERBATIM}
              onKeyDown={onKey}
              onInput={(event) => {
                typed.value = event.currentTarget.value;
              }}
            />
            <small id="name-fault" class="fault" role="alert">
              {fault ?? refusal.value}
            </small>
          </div>
          {question.note && <p class="muted">{question.note}</p>}
        </>
      ),
      dismiss: "Cancel",
      actions: (
        <Button look="primary" disabled={!!fault} onClick={submit}>
          {question.action}
        </Button>
      ),
    };
  });
  input.current?.setSelectionRange(...(question.selection ?? [0, question.initial.length]));
  return asked;
}

import { button, h } from "../ui/dom.ts";
import { ask } from "./dialog.ts";

interface Question<T> {
  title: string;
  label: string;
  initial: string;
  note: string;
  action: string;
  /** The dialog stays open, and shows the reason, until a name is taken. */
  attempt(name: string): Promise<{ done: T } | { refusal: string }>;
}

export async function askName<T>(question: Question<T>): Promise<T | undefined> {
  const fault = h("small", { id: "name-fault", class: "fault", role: "alert" });
  const input = h("input", {
    id: "name-input",
    value: question.initial,
    "aria-describedby": "name-fault",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
    autofocus: true,
  });
  let busy = false;

  const asked = ask<T>(question.title, (answer) => {
    async function submit(): Promise<void> {
      if (busy) return;
      busy = true;
      const outcome = await question.attempt(input.value.trim()).finally(() => {
        busy = false;
      });
      if ("done" in outcome) return answer(outcome.done);
      fault.textContent = outcome.refusal;
      input.ariaInvalid = "true";
      input.focus();
    }
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      void submit();
    });
    const label = h("label", { for: "name-input" }, question.label);
    return {
      body: [
        h("div", { class: "field" }, label, input, fault),
        h("p", { class: "muted" }, question.note),
      ],
      dismiss: "Cancel",
      actions: [button({ class: "button primary" }, submit, question.action)],
    };
  });
  input.select();
  return asked;
}

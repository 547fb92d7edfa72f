import type { Cause, Plays } from "../../../wasm/src/plays.ts";
import type { Result } from "../core/types.ts";
import { h } from "../ui/dom.ts";
import { count, sentence } from "../ui/wording.ts";
import { createCauseList } from "./causes.ts";
import { createDials } from "./dials.ts";
import type { PlaysHost } from "./host.ts";
import { Settings } from "./settings.ts";

export interface PlaysView {
  element: HTMLElement;
  /** Asks again, as the text has changed. Each `subject` has its own settings. */
  refresh(subject?: object): Promise<void>;
}

/** What one user plays. It needs nothing of the page around it, and so also serves embeds. */
export function createPlaysView(host: PlaysHost): PlaysView {
  const bySubject = new WeakMap<object, Settings>();
  let settings = new Settings();
  let answer: Plays | undefined;
  let asked = 0;

  const status = h("p", { class: "plays-status", role: "status" });
  const filter = h("input", {
    type: "search",
    placeholder: "Filter by key, action or asset",
    "aria-label": "Filter what plays",
  });
  const dials = createDials(() => void refresh());
  const causes = createCauseList(host, () => void refresh());
  const element = h("div", { class: "plays" }, dials.element, filter, status, causes.element);
  filter.addEventListener("input", showCauses);

  function showCauses(): void {
    if (!answer) return;
    const words = filter.value.trim().toLowerCase();
    const shown = answer.causes.filter((cause) => mentions(cause, words));
    causes.show(shown, settings);
    const notes = [...answer.refusals, ...answer.warnings].map(sentence);
    if (!answer.complete) notes.push("Its jumps make more paths than can be listed.");
    if (answer.causes.length === 0) notes.push("This user plays nothing.");
    else if (words) notes.push(`${count(shown.length, "result")}.`);
    status.textContent = notes.join(" ");
  }

  function show(result: Result<Plays>): void {
    element.classList.toggle("stale", !result.ok);
    if (result.ok) {
      answer = result.value;
      dials.show(answer.dials, settings);
      showCauses();
    } else if (result.error.kind === "has-errors") {
      status.textContent = answer
        ? "The text has errors. This is what it played before them."
        : "Mend the errors in the text to see what it plays.";
    } else {
      status.textContent = sentence(result.error.message);
    }
  }

  async function refresh(subject?: object): Promise<void> {
    if (subject && bySubject.get(subject) !== settings) {
      settings = bySubject.get(subject) ?? new Settings();
      bySubject.set(subject, settings);
      answer = undefined;
      filter.value = "";
      dials.show([], settings);
      causes.show([], settings);
    }
    const question = ++asked;
    const result = await host.ask(settings.situation());
    if (question !== asked) return;
    // What the text no longer mentions has no control by which to unset it.
    if (result.ok && settings.keepOnly(result.value)) return refresh();
    show(result);
  }

  return { element, refresh };
}

function mentions(cause: Cause, words: string): boolean {
  const has = (text = ""): boolean => text.toLowerCase().includes(words);
  return has(cause.title) || cause.steps.some((step) => has(step.key) || has(step.asset));
}

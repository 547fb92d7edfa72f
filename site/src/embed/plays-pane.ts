import type { CheckedSnippet } from "../core/services/share.ts";
import { createPlaysView, type PlaysView } from "../plays/view.ts";
import { button, h } from "../ui/dom.ts";
import { core } from "./snippet-document.ts";

/** What a snippet plays. It is worked out only while it is shown. */
export class PlaysPane {
  readonly element = h("div", {
    class: "plays-pane",
    role: "group",
    "aria-label": "What plays",
    hidden: true,
  });
  readonly toggle = button(
    { class: "button small quiet", hidden: true },
    () => this.#flip(),
    "What plays",
  );
  readonly #choice = h("select", { "aria-label": "User" });
  readonly #view: PlaysView;
  #users: CheckedSnippet["users"] = [];
  #wanted: boolean;

  /** `goTo` takes a line of the snippet. */
  constructor(key: number, wanted: boolean, goTo: (line: number) => void) {
    this.#wanted = wanted;
    const chosen = () => this.#users[this.#choice.selectedIndex];
    this.#view = createPlaysView({
      ask: async (situation) => {
        const user = chosen();
        if (user) return core.call("plays.ask", key, user.page, situation);
        return { ok: false, error: { kind: "has-errors", message: "the text has errors" } };
      },
      goTo: (line) => goTo(line + (chosen()?.lineShift ?? 0)),
    });
    this.#choice.addEventListener("change", () => this.#render());
    this.element.append(this.#choice, this.#view.element);
  }

  show(checked: CheckedSnippet | undefined): void {
    this.#users = checked?.users ?? [];
    if (this.#users.length > 0) {
      const former = this.#choice.value;
      this.#choice.replaceChildren(
        ...this.#users.map(({ title }) => h("option", { selected: title === former }, title)),
      );
    }
    this.#choice.hidden = this.#users.length < 2;
    this.toggle.hidden =
      checked?.kind !== "xlink" || this.#users.length + checked.problems.length === 0;
    this.#render();
  }

  #flip(): void {
    this.#wanted = !this.#wanted;
    this.#render();
  }

  #render(): void {
    this.element.hidden = !this.#wanted || this.toggle.hidden === true;
    this.toggle.ariaExpanded = String(this.#wanted);
    if (!this.element.hidden) void this.#view.refresh();
  }
}

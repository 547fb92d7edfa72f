import "../styles/pickers.css";
import { h } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";

export interface Choice {
  label: string;
  detail?: string;
  shortcut?: string;
  icon?: IconName;
  run(): unknown;
}

interface Options {
  label: string;
  placeholder: string;
  initial?: string;
  choices(typed: string): Choice[] | Promise<Choice[]>;
}

const MOST_LISTED = 60;

/** Those that hold every typed word in any case: whole matches first, then those that start so. */
export function bestMatches<T>(all: T[], typed: string, text: (one: T) => string): T[] {
  const wanted = typed.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const ranks: T[][] = [[], [], []];
  for (const one of all) {
    const folded = text(one).toLowerCase();
    if (!words.every((word) => folded.includes(word))) continue;
    ranks[folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2]?.push(one);
  }
  return ranks.flat();
}

/** A box to type in, over a list that follows it. The choice runs once the box has closed. */
export function quickPick({ label, placeholder, initial = "", choices }: Options): void {
  const list = h("ul", { id: "quick-list", role: "listbox", "aria-label": "Matches" });
  const status = h("p", { class: "hint muted", role: "status" });
  const input = h("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-autocomplete": "list",
    placeholder,
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const dialog = h("dialog", { class: "quick-pick", "aria-label": label }, input, list, status);
  let listed: Choice[] = [];
  let cursor = 0;
  let listing = Promise.resolve();

  function choose(choice: Choice | undefined): void {
    if (!choice || !dialog.open) return;
    close();
    choice.run();
  }

  function close(): void {
    dialog.close();
    dialog.remove();
  }

  function moveTo(index: number): void {
    cursor = (index + listed.length) % Math.max(1, listed.length);
    for (const [at, row] of [...list.children].entries()) row.ariaSelected = String(at === cursor);
    const row = list.children[cursor];
    row?.scrollIntoView({ block: "nearest" });
    if (row) input.setAttribute("aria-activedescendant", row.id);
    else input.removeAttribute("aria-activedescendant");
  }

  function buildRow(choice: Choice, index: number): HTMLElement {
    const row = h(
      "li",
      { id: `quick-${index}`, class: "row", role: "option" },
      choice.icon && icon(choice.icon),
      h("span", { class: "label" }, choice.label),
      !!choice.detail && h("span", { class: "label detail muted" }, choice.detail),
      !!choice.shortcut && h("kbd", {}, choice.shortcut),
    );
    row.addEventListener("click", () => choose(choice));
    return row;
  }

  async function refresh(): Promise<void> {
    const typed = input.value;
    const all = await choices(typed);
    if (typed !== input.value) return;
    listed = all.slice(0, MOST_LISTED);
    list.replaceChildren(...listed.map(buildRow));
    list.hidden = listed.length === 0;
    input.ariaExpanded = String(listed.length > 0);
    const more = all.length - listed.length;
    status.textContent =
      more > 0 ? "Type more to see the rest." : list.hidden ? "Nothing matches." : "";
    moveTo(0);
  }

  input.addEventListener("input", () => {
    listing = refresh();
  });
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") moveTo(cursor + 1);
    else if (event.key === "ArrowUp") moveTo(cursor - 1);
    else if (event.key === "Enter") void listing.then(() => choose(listed[cursor]));
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) close();
  });
  dialog.addEventListener("close", () => dialog.remove());

  input.ariaExpanded = "false";
  document.body.append(dialog);
  dialog.showModal();
  input.value = initial;
  listing = refresh();
}

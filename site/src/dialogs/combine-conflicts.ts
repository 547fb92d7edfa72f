import type { Change, Combination, Conflict } from "../core/types.ts";
import type { Combiner } from "../model/combiner.ts";
import { breakable, button, h, type View } from "../ui/dom.ts";
import { absence } from "../ui/side-by-side.ts";
import { count, number, sentence } from "../ui/wording.ts";

/** Two mods that each set a whole game's volumes have thousands. */
const LISTED_AT_ONCE = 50;
const MOST_CHANGES = 4;
const MOST_LINES = 10;

/** The conflicts of Combine mods, each with a button for each side. */
export function createConflictList(combiner: Combiner): View {
  const heading = h("h3");
  const list = h("ul", { class: "conflicts" });
  const more = button({ class: "button small" }, listMore, "Show more conflicts");
  const element = h(
    "section",
    { class: "fields", "aria-label": "Conflicts" },
    h(
      "div",
      { class: "heading-bar" },
      heading,
      button({ class: "button small" }, () => combiner.prefer("first"), "Prefer the first mod"),
      button({ class: "button small" }, () => combiner.prefer("last"), "Prefer the last mod"),
    ),
    list,
    more,
  );
  let shown: Combination | undefined;
  let sideButtons: HTMLElement[][] = [];

  function listMore(): void {
    if (!shown) return;
    const { conflicts, changes } = shown;
    const start = sideButtons.length;
    for (const conflict of conflicts.slice(start, start + LISTED_AT_ONCE)) {
      list.append(buildConflict(conflict, changes));
    }
    more.hidden = sideButtons.length === conflicts.length;
    markChoices();
    if (start > 0) sideButtons[start]?.[0]?.focus();
  }

  function buildConflict({ path, reason, sides }: Conflict, all: Change[]): HTMLElement {
    const index = sideButtons.length;
    const buttons = sides.map(({ mods, changes }, side) =>
      button(
        { class: "card side-choice" },
        () => combiner.choose(index, side),
        h("strong", {}, mods.map((mod) => combiner.nameOf(mod)).join(", ")),
        ...values(
          path,
          changes.flatMap((change) => all[change] ?? []),
        ),
      ),
    );
    sideButtons.push(buttons);
    const first = all[sides[0]?.changes[0] ?? -1];
    const was = first?.kind === "set" && first.path === path && !first.before.includes("\n");
    const original = was && ` In the original: ${first.before || absence(first, "before")}`;
    return h(
      "li",
      {},
      h("p", {}, h("code", {}, ...breakable(path))),
      h("p", { class: "muted" }, sentence(reason), original),
      h("div", { class: "choice-row", role: "group", "aria-label": path }, ...buttons),
    );
  }

  function markChoices(): void {
    for (const [conflict, buttons] of sideButtons.entries()) {
      for (const [side, choice] of buttons.entries()) {
        choice.ariaPressed = String(combiner.choices[conflict] === side);
      }
    }
  }

  return {
    element,
    render() {
      const { outcome } = combiner;
      const combination = outcome?.ok ? outcome.value : undefined;
      element.hidden = !combination?.conflicts.length;
      // The conflicts stay the same until the files change, and then there is no outcome for a while.
      if (!shown || !combination) {
        shown = combination;
        sideButtons = [];
        list.replaceChildren();
        listMore();
      }
      heading.textContent = `${count(combiner.choices.length, "conflict")}: choose what to keep`;
      markChoices();
    },
  };
}

/** What one side would do. Mods that agree each have the same change. */
function values(conflictPath: string, changes: Change[]): HTMLElement[] {
  const texts = [...new Set(changes.map((change) => describe(conflictPath, change)))];
  const rest = texts.length - MOST_CHANGES;
  return [
    ...texts.slice(0, MOST_CHANGES).map((text) => h("code", {}, text)),
    ...(rest > 0 ? [h("span", { class: "muted" }, `and ${number(rest)} more`)] : []),
  ];
}

function describe(conflictPath: string, change: Change): string {
  if (change.kind === "remove")
    return `Removes ${change.path === conflictPath ? "it" : change.path}`;
  const lines = (change.after || absence(change, "after")).trimEnd().split("\n");
  const value = [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? ["…"] : [])].join(
    "\n",
  );
  if (change.kind === "add") return `Adds ${change.path}\n${value}`;
  if (change.kind === "move") return `Moves ${change.path}: ${value}`;
  if (change.kind === "rename") return `Renames ${change.before} to ${value}`;
  if (change.path === conflictPath) return value;
  const inside =
    change.path.startsWith(`${conflictPath}:`) || change.path.startsWith(`${conflictPath}/`);
  return `Sets ${inside ? change.path.slice(conflictPath.length + 1) : change.path} to ${value}`;
}

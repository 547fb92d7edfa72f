import { goToItem, type OutlineFollower } from "../assist/outline.ts";
import { commands } from "../commands/registry.ts";
import type { Session } from "../model/session.ts";
import { button, h, renderer } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { commandEntries, menuButton } from "./popup-menu.ts";

const ADDITIONS = ["table.new", "trigger.new", "user.new"];
const ACTIONS = [
  "text.complete",
  "text.help",
  "text.fix",
  "go.definition",
  "go.references",
  "table.rename",
  "table.duplicate",
  "table.delete",
  "text.format",
  "go.anything",
  "show.commands",
];

/** The bar above the text: what the cursor is inside, and what can be done there. */
export function createBreadcrumbs(session: Session, follower: OutlineFollower): HTMLElement {
  const list = h("ol");
  const renderTitles = renderer<string[]>(list, (titles) =>
    titles.map((title, index) => {
      const attributes = { "aria-current": index === titles.length - 1 ? "location" : undefined };
      return h(
        "li",
        {},
        button(attributes, () => go(index), title === "" ? '""' : title),
      );
    }),
  );

  function go(index: number): void {
    const mark = follower.outline?.mark;
    const item = follower.trail[index - 1];
    if (mark && item) void goToItem(session.navigation, mark, item);
    else if (mark) void session.navigation.goTo(mark.file, mark.page, { from: 0 });
  }

  follower.changed.listen(() => {
    const mark = follower.outline?.mark;
    const inside = follower.trail.map(({ title }) => title);
    if (renderTitles(mark ? [mark.file.pages.get(mark.page).title, ...inside] : [])) {
      list.scrollLeft = list.scrollWidth;
    }
  });

  return h(
    "div",
    { class: "crumb-bar" },
    h("nav", { "aria-label": "Breadcrumbs" }, list),
    menuButton("Add", () => commandEntries(...ADDITIONS), "plus"),
    iconButton("search", "Search all users", () => commands.run("search.all")),
    menuButton("Editor actions", () => commandEntries(...ACTIONS)),
  );
}

import "../styles/pickers.css";
import type { OutlineItem } from "../core/services/assist.ts";
import { button, h } from "../ui/dom.ts";
import { count } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

/** Asks which of a user's call tables to delete. */
export function pickTables(
  user: string,
  tables: OutlineItem[],
): Promise<OutlineItem[] | undefined> {
  const rows = tables.map((table) => {
    const box = h("input", { type: "checkbox", "aria-label": table.title });
    const element = h(
      "label",
      { class: "row" },
      box,
      h("span", { class: "label" }, table.title),
      h("span", { class: "label muted" }, table.detail),
    );
    return { table, box, element };
  });
  const filter = h("input", {
    type: "search",
    "aria-label": "Filter call tables",
    placeholder: "Filter",
    autofocus: true,
  });
  const status = h("span", { class: "dialog-status", role: "status" });
  const chosen = (): OutlineItem[] => rows.filter(({ box }) => box.checked).map((row) => row.table);
  let last = 0;

  return ask<OutlineItem[]>(`Delete call tables of ${user}`, (answer) => {
    const accept = button({ class: "button danger" }, () => answer(chosen()), "Delete");
    function tick(some: typeof rows, checked: boolean): void {
      for (const { box, element } of some) if (!element.hidden) box.checked = checked;
      status.textContent = `${count(chosen().length, "call table")} of ${rows.length}`;
      accept.disabled = chosen().length === 0;
    }
    for (const [index, { box }] of rows.entries()) {
      box.addEventListener("click", (event) => {
        const other = event.shiftKey ? last : index;
        tick(rows.slice(Math.min(index, other), Math.max(index, other) + 1), box.checked);
        last = index;
      });
    }
    filter.addEventListener("input", () => {
      const wanted = filter.value.trim().toLowerCase();
      for (const { table, element } of rows) {
        element.hidden = !`${table.title} ${table.detail}`.toLowerCase().includes(wanted);
      }
    });
    tick([], false);
    const small = { class: "button small" };
    const elements = rows.map(({ element }) => element);
    return {
      body: [
        h("p", { class: "muted" }, "Their triggers go with them. Shift+click ticks a whole run."),
        h(
          "div",
          { class: "pick-bar" },
          filter,
          button(small, () => tick(rows, true), "Tick all"),
          button(small, () => tick(rows, false), "Untick all"),
        ),
        h("div", { class: "pick-list", role: "group", "aria-label": "Call tables" }, ...elements),
      ],
      dismiss: "Cancel",
      actions: [accept],
      status,
    };
  });
}

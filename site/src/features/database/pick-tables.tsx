import { signal } from "@preact/signals";
import { count } from "../../base/wording.ts";
import type { OutlineItem } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { FilterBox } from "../../ui/filter-box.tsx";

/** Asks which of a user's call tables to delete. */
export function pickTables(
  user: string,
  tables: OutlineItem[],
): Promise<OutlineItem[] | undefined> {
  const filter = signal("");
  const ticked = signal(new Set<OutlineItem>());
  let last = 0;
  return ask<OutlineItem[]>(`Delete call tables of ${user}`, (answer) => {
    const wanted = filter.value.trim().toLowerCase();
    const listed = tables.filter(({ title, detail }) =>
      `${title} ${detail}`.toLowerCase().includes(wanted),
    );
    const chosen = tables.filter((table) => ticked.value.has(table));
    function tick(some: OutlineItem[], checked: boolean): void {
      ticked.value = new Set(
        checked ? [...chosen, ...some] : chosen.filter((table) => !some.includes(table)),
      );
    }
    function onClick(index: number, checked: boolean, isRun: boolean): void {
      const other = isRun ? last : index;
      tick(listed.slice(Math.min(index, other), Math.max(index, other) + 1), checked);
      last = index;
    }
    return {
      body: (
        <>
          <p class="muted">Their triggers go with them. Shift+click ticks a whole run.</p>
          <div class="pick-bar">
            <FilterBox
              label="Filter call tables"
              placeholder="Filter"
              value={filter.value}
              onChange={(typed) => {
                filter.value = typed;
              }}
            />
            <Button look="small" onClick={() => tick(listed, true)}>
              Tick all
            </Button>
            <Button look="small" onClick={() => tick(listed, false)}>
              Untick all
            </Button>
          </div>
          <div class="pick-list" role="group" aria-label="Call tables">
            {listed.map((table, index) => (
              <label key={table.from} class="row">
                <input
                  type="checkbox"
                  aria-label={table.title}
                  checked={ticked.value.has(table)}
                  onClick={(event) => onClick(index, event.currentTarget.checked, event.shiftKey)}
                />
                <span class="label">{table.title}</span>
                <span class="label muted">{table.detail}</span>
              </label>
            ))}
          </div>
        </>
      ),
      dismiss: "Cancel",
      status: (
        <span class="dialog-status" role="status">
          {count(chosen.length, "call table")} of {tables.length}
        </span>
      ),
      actions: (
        <Button look="danger" disabled={chosen.length === 0} onClick={() => answer(chosen)}>
          Delete
        </Button>
      ),
    };
  });
}

import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { number } from "../../base/wording.ts";
import type { Session } from "../../model/session.ts";
import { FilterBox } from "../../ui/filter-box.tsx";
import { Icon } from "../../ui/icons.tsx";
import { Name } from "../../ui/marks.tsx";
import { ListControl, VirtualList } from "../../ui/virtual-list.tsx";
import { commands } from "../../workbench/commands.ts";
import { panes } from "../../workbench/panes.ts";
import { registry } from "../../workbench/registry.ts";
import { oneRow } from "./one-row.ts";
import { Table } from "./table.ts";

/** Lists the rows of a table, and has the editor show one at a time. */
export function registerRows(session: Session): void {
  function inView(): Table | undefined {
    const table = session.textDocument && Table.of(session.textDocument);
    return table?.titles.length ? table : undefined;
  }
  registry.sidebar.push(() => {
    const table = inView();
    return table ? <RowList key={table} session={session} table={table} /> : null;
  });
  registry.editorExtensions.push((document) =>
    document.kind === "text" ? oneRow(Table.of(document)) : [],
  );
  commands.add({
    id: "rows.filter",
    title: "Go to a row of this table",
    shortcut: "Mod+Shift+O",
    enabled: () => !!inView(),
    run: () => panes.focusSidebar(".rows input"),
  });
}

function RowList({ session, table }: { session: Session; table: Table }): VNode {
  const control = useMemo(() => new ListControl(), []);
  const filtering = useRef(Promise.resolve());
  const { titles, matching, byRow, document } = table;
  const filter = table.filter.value;
  const cursor = session.navigation.cursor.value;
  const current = cursor?.document === document ? table.rowAt(cursor.range.from) : undefined;
  useLayoutEffect(() => {
    if (current !== undefined && matching.includes(current))
      control.moveTo(matching.indexOf(current));
  }, [current]);

  function show(row: number | undefined): void {
    if (row === undefined) return;
    byRow.value = true;
    document.show({ from: table.rangeOf(row).from });
  }

  function showBest(): void {
    const wanted = table.filter.value.trim().toLowerCase();
    show(table.matching.find((row) => titles[row]?.toLowerCase() === wanted) ?? table.matching[0]);
  }

  return (
    <div class="users rows">
      <div class="caption">
        <h2>Rows</h2>
        <span class="tally" role="status">
          {filter.trim() && `${number(matching.length)} of `}
          {number(titles.length)}
        </span>
      </div>
      <FilterBox
        label="Filter rows"
        value={filter}
        onChange={(typed) => {
          filtering.current = table.setFilter(typed);
        }}
        list={control}
        onEnter={() => filtering.current.then(showBest)}
      />
      <div class="pinned">
        <button
          type="button"
          class="row"
          aria-current={!byRow.value}
          onClick={() => {
            byRow.value = false;
            document.show();
          }}
        >
          <Icon name="file" />
          The whole table
        </button>
      </div>
      <VirtualList
        label="Rows"
        items={matching}
        row={(row: number) => ({
          current: byRow.value && row === current,
          content: <Name>{titles[row] ?? ""}</Name>,
        })}
        choose={show}
        control={control}
      />
      {matching.length === 0 && <p class="hint muted">No row matches.</p>}
    </div>
  );
}

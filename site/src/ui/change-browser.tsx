import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import { number } from "../base/wording.ts";
import type { Change } from "../platform/core/types.ts";
import { FilterBox } from "./filter-box.tsx";
import { Breakable } from "./marks.tsx";
import { absence, type Headings, SideBySide } from "./side-by-side.tsx";
import { ListControl, type ListRow, VirtualList } from "./virtual-list.tsx";

const KINDS: Record<Change["kind"], string> = {
  set: "Changed",
  add: "Added",
  remove: "Removed",
  move: "Moved",
  rename: "Renamed",
};

interface Props<Item> {
  changes: Item[];
  headings?(change: Item): Headings | undefined;
  /** Who made a change, or where it is, if that differs among them. */
  author?(change: Item): string;
  /** A short name for its file, if that differs among them. */
  where?(change: Item): string;
  /** Buttons for the selected change. */
  actions?(change: Item): ComponentChildren;
}

/** A list of changes with a filter, and beside it the selected one before and after. */
export function ChangeBrowser<Item extends Change>(props: Props<Item>): VNode {
  const { changes, author } = props;
  const control = useMemo(() => new ListControl(), []);
  const filter = useSignal("");
  const chosen = useSignal({ path: "", index: 0 });
  const wanted = filter.value.trim().toLowerCase();
  const all = useMemo(() => inGroups(changes), [changes]);
  const matches = useMemo(() => {
    const textOf = (one: Item): string =>
      [one.file, one.path, one.before, one.after, author?.(one)].join("\n");
    return wanted === "" ? all : all.filter((one) => textOf(one).toLowerCase().includes(wanted));
  }, [all, wanted]);
  // The selection stays on its path, or else where it was in the list.
  const { path, index } = chosen.value;
  const selected =
    [...matches.slice(index, index + 1), ...matches].find((one) => fullPath(one) === path) ??
    matches[Math.min(index, matches.length - 1)];

  function row(change: Item): ListRow {
    const values = brief(change);
    const who = (author ?? props.where)?.(change);
    const content = (
      <>
        <span class={`kind ${change.kind}`}>{KINDS[change.kind]}</span>
        <span class="label" title={fullPath(change)}>
          {change.path || change.file?.replace(/.*\/\/.*\/|.*\/\//, "")}
          {values && <span class="values muted">{values}</span>}
        </span>
        {who && (
          <span class="author label muted" title={who}>
            {who}
          </span>
        )}
      </>
    );
    return { current: change === selected, content };
  }

  return (
    <div class="change-browser">
      <div class="change-list">
        <div class="change-bar">
          <FilterBox
            label="Filter changes"
            placeholder="Filter by path or value"
            value={filter.value}
            onChange={(typed) => {
              filter.value = typed;
              chosen.value = { path: "", index: 0 };
            }}
            list={control}
          />
          <span class="muted" role="status">
            {wanted && `${number(matches.length)} of ${number(all.length)}`}
          </span>
        </div>
        <VirtualList
          label="Changes"
          items={matches}
          row={row}
          control={control}
          followsCursor
          choose={(change, index) => {
            chosen.value = { path: fullPath(change), index };
          }}
        />
        {matches.length === 0 && <p class="hint muted">No change matches.</p>}
      </div>
      {selected && (
        <div class="change-detail">
          <div class="change-bar">
            <code class="change-path">
              <Breakable path={fullPath(selected)} />
            </code>
            {props.actions?.(selected)}
          </div>
          <div class="sides">
            <SideBySide
              change={selected}
              headings={props.headings?.(selected) ?? ["Before", "After"]}
            />
          </div>
        </div>
      )}
    </div>
  );
}

function fullPath({ file, path }: Change): string {
  return [file, path].filter(Boolean).join(" › ");
}

function brief(change: Change): string {
  const { kind, before, after } = change;
  if (kind === "add" || kind === "remove" || !change.path || `${before}${after}`.includes("\n"))
    return "";
  return `${before || absence(change, "before")} → ${after || absence(change, "after")}`;
}

// The core lists users in the order of their hashes. Within a user its order is that of the text.
function inGroups<Item extends Change>(changes: Item[]): Item[] {
  return changes
    .map((change) => ({
      change,
      group: `${change.file ?? ""} ${change.path.split("/", 1)}`.toLowerCase(),
    }))
    .sort((a, b) => Number(a.group > b.group) - Number(a.group < b.group))
    .map(({ change }) => change);
}

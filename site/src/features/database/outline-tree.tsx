import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Revision } from "../../base/revision.ts";
import type { PageBuffer } from "../../model/page-buffer.ts";
import type { Session } from "../../model/session.ts";
import type { OutlineItem } from "../../platform/core/types.ts";
import { Icon } from "../../ui/icons.tsx";
import { KIND_ICONS } from "../../ui/labels.ts";
import { MenuButton, type MenuEntry } from "../../ui/menu.tsx";
import { ListControl, type ListRow, VirtualList } from "../../ui/virtual-list.tsx";
import { commandEntries } from "../../workbench/commands.ts";
import { goToItem, isTable, type OutlineFollower } from "./outline.ts";
import { tableMenu, toTable } from "./table-commands.ts";

const INDENT = 12;
const MOST_INDENTS = 8;

interface Node {
  item: OutlineItem;
  /** The titles that lead to it, which outlast edits. */
  path: string;
  /** Nothing if it holds no other. */
  open: boolean | undefined;
}

const choices = new WeakMap<PageBuffer, Map<string, boolean>>();
const isFolded = signal(false);

/** The structure of the page on show, in the sidebar. It opens down to the cursor by itself. */
export function OutlineTree({
  session,
  follower,
}: {
  session: Session;
  follower: OutlineFollower;
}): VNode | null {
  const shown = follower.shown.value;
  const { outline, trail } = shown;
  const current = trail.at(-1);
  const control = useMemo(() => new ListControl(), []);
  const toggles = useMemo(() => new Revision(), []);
  const revealed = useRef<unknown>(undefined);
  const opened = (outline && choices.get(outline.mark.buffer)) ?? new Map<string, boolean>();
  if (outline) choices.set(outline.mark.buffer, opened);
  const nodes = useMemo(() => {
    const reveal = revealed.current === shown ? [] : trail.slice(0, -1);
    revealed.current = shown;
    return visibleNodes(outline?.items ?? [], opened, reveal);
  }, [shown, toggles.read()]);
  useLayoutEffect(() => {
    if (!control.hasFocus) control.moveTo(nodes.findIndex(({ item }) => item === current));
  }, [shown]);
  if (!outline) return null;
  const { mark } = outline;

  function setOpen(node: Node, open: boolean): void {
    if (node.open !== undefined) opened.set(node.path, open);
    toggles.raise();
  }

  function onKey(key: string, node: Node, index: number): boolean {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return false;
    const parent = nodes.slice(0, index).findLastIndex(({ item }) => item.depth < node.item.depth);
    if (key === "ArrowRight" || node.open) setOpen(node, key === "ArrowRight");
    else if (parent >= 0) control.moveTo(parent);
    return true;
  }

  function entries(item: OutlineItem | undefined): MenuEntry[] {
    const own = item && isTable(item) ? tableMenu(session, mark, toTable(item)) : [];
    return [...own, ...commandEntries("table.new", "trigger.new", "table.deleteSeveral")];
  }

  function row(node: Node, index: number): ListRow {
    const { item, open } = node;
    const sign = KIND_ICONS[item.kind];
    function toggle(event: Event): void {
      if (open === undefined) return;
      event.stopPropagation();
      control.moveTo(index);
      setOpen(node, !open);
    }
    const content = (
      <>
        <span
          class="twisty"
          aria-hidden
          style={{ marginLeft: `${Math.min(item.depth, MOST_INDENTS) * INDENT}px` }}
          onClick={toggle}
        >
          {open !== undefined && <Icon name={open ? "down" : "right"} />}
        </span>
        {sign && <Icon name={sign} />}
        <span class="label" title={item.title}>
          {item.title || '""'}
        </span>
        {item.detail && (
          <span class="label detail muted" title={item.detail}>
            {item.detail}
          </span>
        )}
      </>
    );
    return { current: item === current, depth: item.depth, expanded: open, content };
  }

  return (
    <div class="outline">
      <div class="caption">
        <h2>
          <button
            type="button"
            class="panel-toggle"
            aria-expanded={!isFolded.value}
            onClick={() => {
              isFolded.value = !isFolded.value;
            }}
          >
            <Icon name="down" />
            Outline
          </button>
        </h2>
        <MenuButton label="Call table actions" entries={() => entries(current)} />
      </div>
      <div class="outline-body" hidden={isFolded.value}>
        <VirtualList
          label="Outline"
          isTree
          items={nodes}
          row={row}
          control={control}
          onKey={onKey}
          choose={({ item }) => goToItem(session, mark, item)}
          menu={{ label: "Call table actions", entries: ({ item }) => entries(item) }}
        />
      </div>
    </div>
  );
}

function visibleNodes(
  items: OutlineItem[],
  opened: Map<string, boolean>,
  reveal: OutlineItem[],
): Node[] {
  const nodes: Node[] = [];
  const paths: string[] = [];
  let closedAt = Number.POSITIVE_INFINITY;
  for (const [index, item] of items.entries()) {
    if (item.depth > closedAt) continue;
    const path = `${paths[item.depth - 1] ?? ""}\n${item.title}`;
    paths[item.depth] = path;
    if (reveal.includes(item)) opened.set(path, true);
    const holdsOthers = (items[index + 1]?.depth ?? 0) > item.depth;
    const open = holdsOthers ? (opened.get(path) ?? item.kind === "section") : undefined;
    closedAt = open === false ? item.depth : Number.POSITIVE_INFINITY;
    nodes.push({ item, path, open });
  }
  return nodes;
}

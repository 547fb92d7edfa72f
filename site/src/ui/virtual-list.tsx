import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type MenuEntry, showMenu } from "./menu.tsx";
import { classes } from "./rendering.ts";

/** In pixels; also in styles/sidebar.css. */
const ROW_HEIGHT = 28;
const SPARE_ROWS = 8;

/** The keyboard's cursor in a list, and its scrolling. */
export class ListControl {
  readonly cursor = signal(0);
  readonly top = signal(0);
  readonly ref: { current: HTMLDivElement | null } = { current: null };

  /** Puts the cursor on a row, and scrolls it into view. */
  moveTo(index: number): void {
    this.cursor.value = Math.max(0, index);
    const element = this.ref.current;
    if (!element) return;
    const top = Math.max(0, index) * ROW_HEIGHT;
    const lowest = top + ROW_HEIGHT - element.clientHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, lowest));
    this.top.value = element.scrollTop;
  }

  scrollToTop(index: number): void {
    this.ref.current?.scrollTo(0, index * ROW_HEIGHT);
  }

  focus(): void {
    this.ref.current?.focus();
  }

  get hasFocus(): boolean {
    return document.activeElement === this.ref.current;
  }
}

export interface ListRow {
  current: boolean;
  content: ComponentChildren;
  /** In a tree. */
  depth?: number;
  expanded?: boolean;
  /** Its place among its siblings, from 1, and their number. */
  place?: [number, number];
}

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** Asked only while the row is in view. */
  row(item: Item, index: number): ListRow;
  choose(item: Item, index: number): unknown;
  control?: ListControl;
  isTree?: boolean;
  look?: string;
  /** Chooses a row as soon as the keyboard reaches it. */
  followsCursor?: boolean;
  /** Says whether it took the key. */
  onKey?(key: string, item: Item, index: number): boolean;
  /** For a right click, Shift+F10 and the menu key. */
  menu?: { label: string; entries(item: Item): MenuEntry[] };
}

/** A list box or a tree that makes elements only for the rows in view. */
export function VirtualList<Item>(props: Props<Item>): VNode {
  const { items, isTree, choose, menu } = props;
  const control = useMemo(() => props.control ?? new ListControl(), [props.control]);
  const id = useMemo(() => `list-${++lists}`, []);
  const height = useSignal(innerHeight);
  useLayoutEffect(() => {
    const element = control.ref.current;
    const observer = new ResizeObserver(() => {
      const below = control.cursor.value * ROW_HEIGHT - control.top.value;
      const wasInView = below >= 0 && below < height.value;
      height.value = element?.clientHeight ?? 0;
      control.top.value = element?.scrollTop ?? 0;
      if (wasInView && height.value > 0) control.moveTo(control.cursor.value);
    });
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [control, height]);

  const clamp = (index: number): number => Math.max(0, Math.min(index, items.length - 1));
  const cursor = clamp(control.cursor.value);
  const top = Math.min(control.top.value, items.length * ROW_HEIGHT - height.value);
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const last = Math.ceil((Math.max(0, top) + height.value) / ROW_HEIGHT) + SPARE_ROWS;

  function showOwnMenu(index: number): void {
    const item = items[index];
    const entries = menu && item !== undefined ? menu.entries(item) : [];
    const row = document.getElementById(`${id}-${index}`) ?? control.ref.current;
    if (menu && row && entries.length > 0)
      showMenu(menu.label, row.getBoundingClientRect(), entries);
  }

  function onContextMenu(event: MouseEvent): void {
    if (!menu) return;
    event.preventDefault();
    const row = (event.target as Element).closest(".virtual-rows > .row");
    const index = row ? Number(row.id.slice(id.length + 1)) : cursor;
    control.moveTo(index);
    // Where this comes with the press, the release would dismiss the menu at once.
    if (event.buttons === 0) showOwnMenu(index);
    else addEventListener("pointerup", () => setTimeout(() => showOwnMenu(index)), { once: true });
  }

  function onKey(event: KeyboardEvent): void {
    const item = items[cursor];
    if (item === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    const screenful = Math.max(1, Math.floor(height.value / ROW_HEIGHT) - 1);
    const moves: Record<string, number> = {
      ArrowDown: cursor + 1,
      ArrowUp: cursor - 1,
      PageDown: cursor + screenful,
      PageUp: cursor - screenful,
      Home: 0,
      End: items.length - 1,
    };
    const move = moves[event.key];
    if (move !== undefined) {
      control.moveTo(clamp(move));
      if (props.followsCursor) choose(items[clamp(move)] ?? item, clamp(move));
    } else if (event.key === "Enter" || event.key === " ") choose(item, cursor);
    else if (event.key === "F10" && event.shiftKey) showOwnMenu(cursor);
    else if (!props.onKey?.(event.key, item, cursor)) return;
    event.preventDefault();
  }

  const rows = items.slice(first, last).map((item, at) => {
    const index = first + at;
    const { current, content, depth, expanded, place } = props.row(item, index);
    const attributes = {
      role: isTree ? "treeitem" : "option",
      "aria-selected": current,
      "aria-level": depth === undefined ? undefined : depth + 1,
      "aria-expanded": expanded,
      "aria-posinset": place?.[0] ?? index + 1,
      "aria-setsize": place?.[1] ?? items.length,
      onClick() {
        control.moveTo(index);
        choose(item, index);
      },
    } as object;
    return (
      <div
        key={index}
        id={`${id}-${index}`}
        class={classes("row", index === cursor && "cursor")}
        style={{ top: `${index * ROW_HEIGHT}px` }}
        {...attributes}
      >
        {content}
      </div>
    );
  });
  const attributes = {
    role: isTree ? "tree" : "listbox",
    tabIndex: 0,
    "aria-label": props.label,
    "aria-activedescendant":
      first <= cursor && cursor < first + rows.length ? `${id}-${cursor}` : undefined,
    onKeyDown: onKey,
    onContextMenu,
  } as object;
  return (
    <div
      ref={control.ref}
      class={classes("virtual-list", props.look)}
      hidden={items.length === 0}
      {...attributes}
      onScroll={(event) => {
        control.top.value = event.currentTarget.scrollTop;
      }}
    >
      <div class="virtual-rows" style={{ height: `${items.length * ROW_HEIGHT}px` }}>
        {rows}
      </div>
    </div>
  );
}

// Menus and dialogs are roots of their own, among which Preact's ids would repeat.
let lists = 0;

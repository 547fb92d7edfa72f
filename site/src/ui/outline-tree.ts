import "../styles/outline.css";
import { goToItem, isTable, type Outline, type OutlineFollower } from "../assist/outline.ts";
import { tableMenu, toTable } from "../assist/table-commands.ts";
import type { OutlineItem, OutlineKind } from "../core/services/assist.ts";
import type { PageBuffer } from "../model/page-buffer.ts";
import type { Session } from "../model/session.ts";
import { button, type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { KIND_ICONS } from "./outline-marks.ts";
import { commandEntries, type MenuEntry, menuButton, offerContextMenu } from "./popup-menu.ts";
import { VirtualList } from "./virtual-list.ts";

const INDENT = 12;
const MOST_INDENTS = 8;

interface Node {
  item: OutlineItem;
  /** The titles that lead to it, which outlast edits. */
  path: string;
  /** Nothing if it holds no other. */
  open: boolean | undefined;
}

interface Row {
  kind: OutlineKind;
  title: string;
  detail: string;
  depth: number;
  open: boolean | undefined;
  current: boolean;
}

/** The structure of the page on show, in the sidebar. It opens down to the cursor by itself. */
export function createOutlineTree(session: Session, follower: OutlineFollower): HTMLElement {
  const choices = new WeakMap<PageBuffer, Map<string, boolean>>();
  let shown: Outline | undefined;
  let nodes: Node[] = [];
  let current: OutlineItem | undefined;

  const list = new VirtualList<Row>({
    label: "Outline",
    row(index) {
      const node = nodes[index];
      if (!node) throw new Error(`the outline has no row ${index}`);
      const { kind, title, detail, depth } = node.item;
      return { kind, title, detail, depth, open: node.open, current: node.item === current };
    },
    build: buildRow,
    treeAttributes: ({ depth, open }) => ({ "aria-level": depth + 1, "aria-expanded": open }),
    choose(index) {
      const node = nodes[index];
      if (shown && node) void goToItem(session.navigation, shown.mark, node.item);
    },
  });
  const body = h("div", { class: "outline-body" }, list.element);
  const toggle = button(
    { class: "panel-toggle", "aria-expanded": true },
    fold,
    icon("down"),
    "Outline",
  );
  const actions = menuButton("Call table actions", () => entries(current));
  const heading = h("div", { class: "caption" }, h("h2", {}, toggle), actions);
  const element = h("div", { class: "outline", hidden: true }, heading, body);

  function fold(): void {
    body.hidden = !body.hidden;
    toggle.ariaExpanded = String(!body.hidden);
  }

  function entries(item: OutlineItem | undefined): MenuEntry[] {
    const own = shown && item && isTable(item) ? tableMenu(session, shown.mark, toTable(item)) : [];
    return [...own, ...commandEntries("table.new", "trigger.new", "table.deleteSeveral")];
  }

  function draw(reveal: OutlineItem[]): void {
    const opened = (shown && choices.get(shown.mark.buffer)) ?? new Map<string, boolean>();
    if (shown) choices.set(shown.mark.buffer, opened);
    nodes = visibleNodes(shown?.items ?? [], opened, reveal);
    list.render(nodes.length);
  }

  function setOpen(open: (node: Node) => boolean): void {
    const node = nodes[list.cursor];
    if (!shown || node?.open === undefined) return;
    choices.get(shown.mark.buffer)?.set(node.path, open(node));
    draw([]);
  }

  list.element.addEventListener(
    "click",
    (event) => {
      if (!(event.target instanceof Element && event.target.closest(".twisty:has(svg)"))) return;
      event.stopPropagation();
      list.moveToRowOf(event.target);
      setOpen((node) => !node.open);
    },
    { capture: true },
  );
  list.element.addEventListener("keydown", (event) => {
    if (event.altKey || (event.key !== "ArrowLeft" && event.key !== "ArrowRight")) return;
    event.preventDefault();
    const node = nodes[list.cursor];
    if (!node) return;
    if (event.key === "ArrowRight" || node.open) return setOpen(() => event.key === "ArrowRight");
    const above = nodes.slice(0, list.cursor);
    const parent = above.findLastIndex(({ item }) => item.depth < node.item.depth);
    if (parent >= 0) list.moveTo(parent);
  });
  offerContextMenu(list, "Call table actions", () => entries(nodes[list.cursor]?.item));

  follower.changed.listen(() => {
    shown = follower.outline;
    current = follower.trail.at(-1);
    element.hidden = !shown;
    draw(follower.trail.slice(0, -1));
    const index = nodes.findIndex(({ item }) => item === current);
    if (document.activeElement !== list.element) list.moveTo(index);
  });
  return element;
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

function buildRow({ kind, title, detail, depth, open }: Row): Child[] {
  const twisty = h(
    "span",
    { class: "twisty" },
    open !== undefined && icon(open ? "down" : "right"),
  );
  twisty.style.marginLeft = `${Math.min(depth, MOST_INDENTS) * INDENT}px`;
  const sign = KIND_ICONS[kind];
  return [
    twisty,
    sign && icon(sign),
    h("span", { class: "label", title }, title === "" ? '""' : title),
    detail !== "" && h("span", { class: "label detail muted", title: detail }, detail),
  ];
}

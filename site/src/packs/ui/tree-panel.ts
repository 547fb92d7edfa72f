import { h, type View } from "../../ui/dom.ts";
import { iconButton } from "../../ui/icons.ts";
import { attachMenu, menuItem } from "../../ui/menu.ts";
import { VirtualList } from "../../ui/virtual-list.ts";
import { number } from "../../ui/wording.ts";
import type { Desk } from "../desk.ts";
import { type Action, actionsFor } from "../flows/actions.ts";
import { addMembers } from "../flows/members.ts";
import { loadEntry } from "../flows/open-entry.ts";
import { Entry } from "../model/entry.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";
import { type TreeRow, TreeRows, wordsOf } from "../model/tree-rows.ts";
import { buildRow, lookOf, type RowLook } from "./tree-row.ts";

interface TreePanel extends View {
  focusFilter(): void;
  /** Puts the cursor on an entry of the active project. */
  locate(entry: Entry): void;
}

/** The members of a pack, or the files of a folder. */
export function createTreePanel(desk: Desk): TreePanel {
  const trees = new WeakMap<Project, TreeRows>();
  let shown: { project: Project; tree: TreeRows; rows: TreeRow[] } | undefined;

  const input = h("input", {
    type: "search",
    "aria-label": "Filter files",
    placeholder: "Filter files (Ctrl+P)",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  const heading = h("h2");
  const tally = h("span", { class: "tally", role: "status" });
  const nothing = h("p", { class: "hint muted" });
  const add = iconButton("plus", "Add files to the pack", addAtCursor);
  const opener = iconButton("more", "Actions for the selected row", () => {
    menu.element.style.top = "";
    menu.toggle();
  });
  const menu = attachMenu(opener, () => actionsAtCursor().map(toMenuItem));
  const list = new VirtualList<RowLook>({
    label: "Files",
    row: lookAt,
    build: buildRow,
    choose: (index) => void choose(shown?.rows[index]),
    treeAttributes: ({ depth, expanded, place }) => ({
      "aria-level": depth + 1,
      "aria-expanded": expanded,
      ...(place && { "aria-posinset": place[0], "aria-setsize": place[1] }),
    }),
    moved: renderTools,
  });
  const caption = h("div", { class: "caption" }, heading, tally, add, opener, menu.element);
  const element = h("div", { class: "users tree" }, caption, input, list.element, nothing);

  const atCursor = (): TreeRow | undefined => shown?.rows[list.cursor];

  function lookAt(index: number): RowLook {
    const row = shown?.rows[index];
    if (!shown || !row) throw new Error(`the tree has no row ${index}`);
    return lookOf(shown.project, row);
  }

  function actionsAtCursor(): Action[] {
    const row = atCursor();
    return row ? actionsFor(desk, row.item, row.pack) : [];
  }

  /** Where a file would be added: beside the cursor, or in the pack that it is on. */
  function destination(): [Pack, string] | undefined {
    const { item, pack } = atCursor() ?? { item: shown?.project.root, pack: undefined };
    if (!(item instanceof Entry))
      return pack && item && "path" in item ? [pack, item.path] : undefined;
    if (item.content instanceof Pack && !item.removed) return [item.content, ""];
    return pack && [pack, item.name.slice(0, item.name.length - item.fileName.length)];
  }

  async function addAtCursor(): Promise<void> {
    const place = destination();
    if (place) await addMembers(desk, ...place);
  }

  async function choose(row: TreeRow | undefined): Promise<void> {
    if (!shown || !row) return;
    const { tree } = shown;
    if (!(row.item instanceof Entry)) return tree.setExpanded(row, !row.expanded);
    const opened = await desk.open(row.item);
    if (opened?.kind !== "pack") return;
    if (!row.place) setFilter("");
    await tree.setExpanded(row, !row.expanded);
    locate(row.item);
    if (!row.place) list.scrollToTop(list.cursor);
    list.element.focus();
  }

  async function stepAside(direction: "in" | "out"): Promise<void> {
    const row = atCursor();
    if (!shown || !row) return;
    const { tree, rows } = shown;
    const { expanded } = lookAt(list.cursor);
    if (direction === "out" && !expanded) {
      const parent = rows.findLastIndex(({ depth }, at) => at < list.cursor && depth < row.depth);
      if (parent >= 0) list.moveTo(parent);
    } else if (direction === "in" && expanded) {
      list.moveTo(list.cursor + 1);
    } else if (expanded !== undefined) {
      if (row.item instanceof Entry) await loadEntry(desk, row.item);
      await tree.setExpanded(row, !expanded);
    }
  }

  function setFilter(filter: string): void {
    input.value = filter;
    shown?.tree.setFilter(filter);
    render();
    list.moveTo(0);
    const inView = shown?.project.inView;
    if (filter === "" && inView) locate(inView);
  }

  function locate(entry: Entry): void {
    render();
    if (shown?.project !== entry.project) return;
    const index = shown.tree.reveal(entry);
    render();
    if (index >= 0) list.moveTo(index);
  }

  function renderTools(): void {
    add.disabled = !destination();
    opener.disabled = actionsAtCursor().length === 0;
  }

  function render(): void {
    const project = desk.active;
    element.hidden = !project?.tree;
    if (!project?.tree) {
      shown = undefined;
      list.render(0);
      return;
    }
    const tree = trees.get(project) ?? new TreeRows(project, () => desk.session.changed.emit());
    trees.set(project, tree);
    const switched = project !== shown?.project;
    const { rows, filter, searching } = tree;
    shown = { project, tree, rows };
    const filtered = filter.trim() !== "";
    setText(heading, project.kind === "pack" ? "Members" : "In the folder");
    setText(tally, searching ? "Searching…" : filtered ? `${number(rows.length)} found` : "");
    nothing.hidden = rows.length > 0 || searching;
    setText(nothing, filtered ? "No file matches." : "There is nothing in it.");
    list.render(rows.length);
    if (switched) {
      input.value = filter;
      list.moveTo(rows.findIndex(({ item }) => item === project.inView));
    }
    renderTools();
  }

  input.addEventListener("input", () => setFilter(input.value));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") list.element.focus();
    else if (event.key === "Enter") void choose(bestMatch(shown?.rows ?? [], input.value));
    else return;
    event.preventDefault();
  });
  list.element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const action = actionsAtCursor().find(({ key }) => key === event.key);
    if (action) action.run();
    else if (event.key === "ArrowRight") void stepAside("in");
    else if (event.key === "ArrowLeft") void stepAside("out");
    else return;
    event.preventDefault();
  });
  list.element.addEventListener("contextmenu", (event) => {
    list.moveToRowOf(event.target);
    const row = list.element.querySelector(".cursor");
    if (!row || opener.disabled) return;
    event.preventDefault();
    if (menu.element.hidden) menu.toggle();
    const lowest = innerHeight - menu.element.offsetHeight - 8;
    const top = Math.min(row.getBoundingClientRect().bottom, lowest);
    menu.element.style.top = `${top - caption.getBoundingClientRect().top}px`;
  });

  return {
    element,
    render,
    locate,
    focusFilter() {
      input.focus();
      input.select();
    },
  };
}

/** The first whose own name matches, rather than a folder or a pack around it. */
function bestMatch(rows: TreeRow[], filter: string): TreeRow | undefined {
  const words = wordsOf(filter);
  const named = ({ label }: TreeRow): boolean =>
    words.every((word) => label.toLowerCase().includes(word));
  return rows.find(named) ?? rows[0];
}

export function toMenuItem({ label, key, detail, run }: Action): HTMLElement {
  const item = menuItem(label, key ?? detail ?? "", run);
  item.classList.toggle("keyed", key !== undefined);
  return item;
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

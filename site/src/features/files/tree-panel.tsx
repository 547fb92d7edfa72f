import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { folderOf } from "../../base/paths.ts";
import { number } from "../../base/wording.ts";
import { Entry } from "../../model/entry.ts";
import type { Pack } from "../../model/pack.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { IconButton } from "../../ui/buttons.tsx";
import { FilterBox } from "../../ui/filter-box.tsx";
import { MenuButton, type MenuEntry } from "../../ui/menu.tsx";
import { flush } from "../../ui/rendering.ts";
import { VirtualList } from "../../ui/virtual-list.tsx";
import { loadEntry, showEntry } from "../../workbench/opening/load-entry.ts";
import { offerPatches } from "../../workbench/opening/open-files.ts";
import { actionsOf } from "../../workbench/registry.ts";
import { addFiles, directoryActions } from "./members.ts";
import { expansionOf, lookOf } from "./tree-row.tsx";
import { type TreeRow, TreeRows, wordsOf } from "./tree-rows.ts";

import "./tree.css";

const trees = new WeakMap<Project, TreeRows>();

/** The members of a pack, or the files of a game and its mod. A database shows its users instead. */
export function TreeSection({ session }: { session: Session }): VNode | null {
  const { project } = session;
  return project?.tree && !session.database ? (
    <TreePanel key={project.key} project={project} />
  ) : null;
}

function TreePanel({ project }: { project: Project }): VNode {
  const tree = trees.get(project) ?? new TreeRows(project);
  trees.set(project, tree);
  const { rows, control } = tree;
  const { inView, tree: top } = project;
  const filter = tree.filter.value;
  const isFiltered = filter.trim() !== "";
  const searching = tree.searching.value;
  const atCursor = rows[Math.min(control.cursor.value, rows.length - 1)];
  const destination = destinationOf(project, atCursor);

  useLayoutEffect(() => {
    if (inView && !isFiltered) tree.locate(inView);
  }, [inView, inView?.name, isFiltered]);
  useLayoutEffect(() => void tree.search(), [top, isFiltered]);

  async function choose(row: TreeRow | undefined): Promise<void> {
    if (!row) return;
    if (!(row.item instanceof Entry)) return tree.setExpanded(row, !row.expanded);
    const typed = tree.filter.value;
    const content = await showEntry(row.item);
    if (content?.kind === "database") await offerPatches(project.session);
    // What has been typed while it opened stays.
    if (content?.kind !== "pack" || tree.filter.value !== typed) return;
    if (!row.place) tree.filter.value = "";
    await tree.setExpanded(row, !row.expanded);
    tree.locate(row.item);
    flush();
    if (!row.place) control.scrollToTop(control.cursor.value);
    control.focus();
  }

  async function stepAside(row: TreeRow, index: number, inwards: boolean): Promise<void> {
    const expanded = expansionOf(row);
    if (!inwards && !expanded) {
      const parent = rows.findLastIndex(({ depth }, at) => at < index && depth < row.depth);
      if (parent >= 0) control.moveTo(parent);
    } else if (inwards && expanded) {
      control.moveTo(index + 1);
    } else if (expanded !== undefined) {
      if (row.item instanceof Entry) await loadEntry(row.item);
      await tree.setExpanded(row, !expanded);
    }
  }

  const actionsFor = ({ item, pack }: TreeRow): MenuEntry[] =>
    item instanceof Entry ? actionsOf(item) : directoryActions(project, pack, item.path);

  function onRowKey(key: string, row: TreeRow, index: number): boolean {
    const action = actionsFor(row).find(({ shortcut }) => shortcut === key);
    if (action) action.run();
    else if (key === "ArrowRight" || key === "ArrowLeft")
      void stepAside(row, index, key === "ArrowRight");
    else return false;
    return true;
  }

  return (
    <div class="users tree">
      <div class="caption">
        <h2>{project.file ? "Members" : "In the folder"}</h2>
        <span class="tally" role="status">
          {searching ? "Searching…" : isFiltered && `${number(rows.length)} found`}
        </span>
        <IconButton
          icon="plus"
          label={destination.pack ? "Add files to the pack" : "Add files to the mod"}
          onClick={() => addFiles(project, destination.pack, destination.folder)}
        />
        <MenuButton
          label="Actions for the selected row"
          disabled={!atCursor}
          entries={() => (atCursor ? actionsFor(atCursor) : [])}
        />
      </div>
      <FilterBox
        label="Filter files"
        value={filter}
        onChange={(typed) => {
          tree.filter.value = typed;
        }}
        list={control}
        onEnter={() => choose(bestMatch(tree.rows, tree.filter.value))}
      />
      <VirtualList
        label="Files"
        isTree
        items={rows}
        control={control}
        row={(row: TreeRow) => lookOf(project, row)}
        choose={choose}
        onKey={onRowKey}
        menu={{ label: "File actions", entries: actionsFor }}
      />
      {rows.length === 0 && !searching && top?.listing && (
        <p class="hint muted">{isFiltered ? "No file matches." : "There is nothing in it."}</p>
      )}
    </div>
  );
}

/** Where a file would be added: beside the cursor, or in the pack that it is on. */
function destinationOf(
  project: Project,
  row: TreeRow | undefined,
): { pack: Pack | undefined; folder: string } {
  const item = row?.item ?? project.file;
  if (!(item instanceof Entry)) return { pack: row?.pack, folder: item?.path ?? "" };
  if (item.content?.kind === "pack" && !item.removed) return { pack: item.content, folder: "" };
  return { pack: item.pack, folder: folderOf(item.name) };
}

/** The first whose own name matches, rather than a folder or a pack around it. */
function bestMatch(rows: TreeRow[], filter: string): TreeRow | undefined {
  const words = wordsOf(filter);
  return (
    rows.find(({ label }) => words.every((word) => label.toLowerCase().includes(word))) ?? rows[0]
  );
}

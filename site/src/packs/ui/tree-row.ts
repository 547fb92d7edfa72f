import { type Child, h } from "../../ui/dom.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { dot, errorBadge } from "../../ui/marks.ts";
import { Entry } from "../model/entry.ts";
import { Folder } from "../model/folder.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";
import type { TreeRow } from "../model/tree-rows.ts";
import { iconOf, shortName } from "./labels.ts";

/** A row of the tree, as plain data. */
export interface RowLook extends Omit<TreeRow, "item" | "pack"> {
  current: boolean;
  title: string;
  icon?: IconName;
  /** For a match, where it is. */
  folder?: string;
  status?: "removed" | "new" | "renamed" | "mod";
  edited: boolean;
  errors: number;
}

export function lookOf(project: Project, { item, pack, ...row }: TreeRow): RowLook {
  if (!(item instanceof Entry)) {
    const inside = (pack ?? project).touched.filter(({ name }) => name.startsWith(item.path));
    const hidden = row.expanded ? [] : inside;
    return {
      ...row,
      current: false,
      title: item.path,
      edited: hidden.some(({ edited }) => edited),
      errors: hidden.reduce((sum, { errors }) => sum + errors, 0),
    };
  }
  const status = statusOf(project, item);
  const title = item.steps.slice(project.kind === "folder" ? 0 : 1).join(" › ");
  const folder = title.slice(0, -item.fileName.length).replace(/(\/| › )$/, "");
  const unread = iconOf(item) === "pack" && !(item.content instanceof Pack) && !item.removed;
  return {
    ...row,
    ...(row.place ? {} : { label: shortName(item), folder }),
    expanded: row.place && unread ? false : row.expanded,
    current: project.inView === item,
    title,
    icon: iconOf(item),
    status,
    edited: !item.removed && (!!item.replacement || !!item.content?.edited),
    errors: item.errors,
  };
}

function statusOf({ root }: Project, entry: Entry): RowLook["status"] {
  if (entry.removed) return "removed";
  if (entry.added) return "new";
  if (entry.name !== entry.originalName) return "renamed";
  return root instanceof Folder && root.modOf(entry) ? "mod" : undefined;
}

export function buildRow(row: RowLook): Child[] {
  const { label, title, status, expanded } = row;
  const indent = h(
    "span",
    { class: "indent" },
    expanded !== undefined && icon(expanded ? "down" : "right"),
  );
  indent.style.setProperty("--depth", String(row.depth));
  return [
    row.place && indent,
    row.icon && icon(row.icon),
    h("span", { class: status === "removed" ? "label removed" : "label", title }, label),
    !!row.folder && h("span", { class: "label where muted", title }, row.folder),
    row.edited && dot("edited"),
    row.errors > 0 && errorBadge(row.errors),
    status && h("span", { class: `aside status ${status}` }, status),
  ];
}

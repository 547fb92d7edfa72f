import type { VNode } from "preact";
import { shortName } from "../../base/names.ts";
import { Entry } from "../../model/entry.ts";
import { modChangesOf, placeOf } from "../../model/mod-changes.ts";
import type { Project } from "../../model/project.ts";
import { Icon } from "../../ui/icons.tsx";
import { iconOf } from "../../ui/labels.ts";
import { ChangeMark, Dot, ErrorBadge, Name } from "../../ui/marks.tsx";
import type { ListRow } from "../../ui/virtual-list.tsx";
import type { TreeRow } from "./tree-rows.ts";

/** A pack that has not been read yet can be unfolded too. */
export function expansionOf({ item, place, expanded }: TreeRow): boolean | undefined {
  const isUnread =
    item instanceof Entry && iconOf(item) === "pack" && !item.content && !item.removed;
  return place && isUnread ? false : expanded;
}

export function lookOf(project: Project, row: TreeRow): ListRow {
  const { item, depth, place } = row;
  const expanded = expansionOf(row);
  const content = (
    <>
      {place && (
        <span class="indent" style={{ "--depth": String(depth) }}>
          {expanded !== undefined && <Icon name={expanded ? "down" : "right"} />}
        </span>
      )}
      {item instanceof Entry ? (
        <EntryLabel entry={item} row={row} />
      ) : (
        <DirectoryLabel project={project} path={item.path} row={row} />
      )}
    </>
  );
  return { current: project.inView === item, content, depth, expanded, place };
}

/** From the top of what the tree shows. */
export function trailOf({ steps, project }: Entry): string {
  return steps.slice(project.file ? 1 : 0).join(" › ");
}

function DirectoryLabel({
  project,
  path,
  row,
}: {
  project: Project;
  path: string;
  row: TreeRow;
}): VNode {
  const hidden = row.expanded
    ? []
    : (row.pack ?? project).touched.filter(({ name }) => name.startsWith(path));
  return (
    <>
      <span class="label" title={path}>
        {row.label}
      </span>
      {!row.expanded && (
        <Changed
          project={project}
          place={(row.pack ? `${placeOf(row.pack.entry)}//` : "") + path.slice(0, -1)}
        />
      )}
      {hidden.some(({ edited }) => edited) && <Dot meaning="edited" />}
      <ErrorBadge errors={hidden.reduce((sum, { errors }) => sum + errors, 0)} />
    </>
  );
}

function EntryLabel({ entry, row }: { entry: Entry; row: TreeRow }): VNode {
  const title = trailOf(entry);
  const status = statusOf(entry);
  const folder = row.place ? "" : title.slice(0, -entry.fileName.length).replace(/(\/| › )$/, "");
  return (
    <>
      <Icon name={iconOf(entry)} />
      <Name look={entry.removed && "removed"} title={title}>
        {row.place ? row.label : shortName(entry.fileName)}
      </Name>
      {folder && (
        <span class="label where muted" title={title}>
          {folder}
        </span>
      )}
      <Changed project={entry.project} place={placeOf(entry)} />
      {!entry.removed && entry.rewritten && <Dot meaning="edited" />}
      <ErrorBadge errors={entry.errors} />
      {status && <span class={`aside status ${status}`}>{status}</span>}
    </>
  );
}

function Changed({ project, place }: { project: Project; place: string }): VNode {
  return (
    <ChangeMark changes={project.folder?.game.length ? modChangesOf(project).countIn(place) : 0} />
  );
}

function statusOf(entry: Entry): string | undefined {
  const { folder } = entry.project;
  if (entry.removed) return "removed";
  if (entry.added) return "new";
  if (entry.renamed) return "renamed";
  return folder?.game.length && folder.layerOf(entry)?.role === "mod" ? "mod" : undefined;
}

import type { VNode } from "preact";
import type { Database } from "../../model/database.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { IconButton } from "../../ui/buttons.tsx";
import { Icon, type IconName } from "../../ui/icons.tsx";
import { iconOf } from "../../ui/labels.ts";
import { DraftList } from "../../ui/left-drafts.tsx";
import { Dot, ErrorBadge } from "../../ui/marks.tsx";
import { toast } from "../../ui/notices.tsx";
import { classes, flush } from "../../ui/rendering.ts";
import { closeProject } from "../opening/projects.ts";
import { focusIn } from "../panes.ts";

/** Each project, and under it the databases that have been opened from it. */
export function FileList({ session }: { session: Session }): VNode {
  return (
    <div class="files">
      <h2 class="caption">Files</h2>
      <ul class="file-list" aria-label="Open files">
        {session.projects.map((project) => (
          <ProjectRows key={project.key} project={project} />
        ))}
      </ul>
      <DraftList />
    </div>
  );
}

function ProjectRows({ project }: { project: Project }): VNode {
  const { session, file } = project;
  const inside = project.listedDatabases.filter(({ entry }) => entry !== file);
  function show(view: () => void): void {
    view();
    session.activate(project);
  }
  function putAway(database: Database): void {
    if (database.edited) toast(`The edits to ${database.name} stay in ${project.name}.`);
    project.putAway(database);
  }
  return (
    <>
      <Row
        of={project}
        icon={file ? iconOf(file) : "folder"}
        current={project === session.project && !inside.some((one) => one === session.database)}
        show={() => show(() => project.browse())}
        close={() => closeProject(project)}
      />
      {inside.map((database) => (
        <Row
          key={database.key}
          of={database}
          icon={database.info.module}
          nested
          current={database === session.database}
          show={() => show(() => project.view(database.entry))}
          close={() => putAway(database)}
        />
      ))}
    </>
  );
}

interface RowProps {
  of: Project | Database;
  icon: IconName;
  current: boolean;
  nested?: boolean;
  show(): void;
  close(): unknown;
}

function Row({
  of: { name, unsaved, errors },
  icon,
  current,
  nested,
  show,
  close,
}: RowProps): VNode {
  async function closeAndRefocus(): Promise<void> {
    await close();
    flush();
    if (document.activeElement === document.body) focusIn(".file-list button");
  }
  return (
    <li class={classes(current && "current", nested && "nested")}>
      <button type="button" class="row" aria-current={current} onClick={show}>
        <Icon name={icon} />
        <span class="label" title={name}>
          {name}
        </span>
        {unsaved && <Dot meaning="not downloaded yet" />}
        <ErrorBadge errors={errors} />
      </button>
      <IconButton icon="close" label={`Close ${name}`} onClick={closeAndRefocus} />
    </li>
  );
}

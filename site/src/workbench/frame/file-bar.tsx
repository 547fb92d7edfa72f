import type { VNode } from "preact";
import { count } from "../../base/wording.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { Button, IconButton } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { describeDatabase, describeFormat } from "../../ui/labels.ts";
import { Dot } from "../../ui/marks.tsx";
import { MenuButton, type MenuEntry } from "../../ui/menu.tsx";
import { commands } from "../commands.ts";
import { panes } from "../panes.ts";
import { registry } from "../registry.ts";
import { downloadEntries, saveOrDownload } from "../saving/menu.ts";
import { savesInPlace } from "../saving/save.ts";

/** The part of the top bar that is about the project in view. */
export function FileBar({ session }: { session: Session }): VNode | null {
  const { project } = session;
  if (!project) return null;
  const verb = savesInPlace(project) ? "Save" : "Download";
  const { drawerOpen, sideOpen } = panes;
  function toggleDrawer(): void {
    if (drawerOpen.value) panes.closeOverlays();
    else panes.focusSidebar("button");
  }
  return (
    <>
      <IconButton
        icon="menu"
        label="Files and users"
        look="drawer-button"
        expanded={drawerOpen.value}
        onClick={toggleDrawer}
      />
      <div class="file-title">
        <strong class="label" title={project.name}>
          {project.name}
        </strong>
        {project.unsaved && <Dot meaning="not downloaded yet" />}
        <span class="facts label muted">{factsOf(project)}</span>
      </div>
      {registry.topBar.map((Item) => (
        <Item session={session} />
      ))}
      <div class="more-menu">
        <MenuButton label="More" look="button quiet" entries={() => moreEntries(project)}>
          <span class="wording">
            More
            <Icon name="down" />
          </span>
          <Icon name="more" />
        </MenuButton>
      </div>
      <div class="split-button">
        <Button
          look="primary"
          title={`${verb} ${project.file?.builtName ?? "the whole mod"} (Ctrl+S)`}
          onClick={() => saveOrDownload(project)}
        >
          {verb}
        </Button>
        <MenuButton
          label="Download as"
          look="button primary"
          entries={() => downloadEntries(project)}
        >
          <Icon name="down" />
        </MenuButton>
      </div>
      <IconButton
        icon="panel"
        label="Side panel"
        look="side-button"
        expanded={sideOpen.value}
        onClick={() => panes.set(false, !sideOpen.value)}
      />
    </>
  );
}

function moreEntries({ packInView, document }: Project): MenuEntry[] {
  const listed = commands.available.flatMap(({ title, inMore, run }) =>
    inMore ? [{ label: title, detail: inMore, run }] : [],
  );
  const pack = document?.kind === "database" ? undefined : packInView;
  return [...listed, ...(pack ? registry.packActions.flatMap((actions) => actions(pack)) : [])];
}

function factsOf({ document, file, folder, touched }: Project): string {
  if (document?.kind === "database") return describeDatabase(document.info);
  if (file?.content?.kind === "pack") return `Pack · ${count(file.content.size, "member")}`;
  if (file?.content?.kind === "text") return describeFormat(file.content.target);
  const changed = touched.filter(({ edited }) => edited).length;
  const what = folder?.mod ? "Mod" : "Game";
  return changed > 0 ? `${what} · ${count(changed, "file")} changed` : what;
}

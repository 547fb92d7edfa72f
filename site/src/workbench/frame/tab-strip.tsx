import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Tab } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { IconButton } from "../../ui/buttons.tsx";
import { PageLabel } from "../../ui/marks.tsx";
import { classes } from "../../ui/rendering.ts";
import { closeProject } from "../opening/projects.ts";

const MIDDLE_BUTTON = 1;

/** Of tabs with the same title: the first step of its path that the others do not all have. */
function whatSetsApart(tab: Tab, all: Tab[]): string | undefined {
  const titleOf = ({ document, buffer }: Tab): string => document.titleOf(buffer.page);
  const stepsOf = ({ document }: Tab): string[] => document.entry?.steps.join("/").split("/") ?? [];
  const twins = all.filter((one) => titleOf(one) === titleOf(tab)).map(stepsOf);
  return stepsOf(tab).find((step, at) => twins.some((steps) => steps[at] !== step));
}

/** A tab for each page of the project that has been opened, then a few buttons. */
export function TabStrip({ session }: { session: Session }): VNode {
  const { project, navigation, buffer: shown } = session;
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    if (shown)
      list.current
        ?.querySelector(".current")
        ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [shown]);

  const show = ({ document, buffer }: Tab): void =>
    session.reveal({ entry: document.entry, buffer });
  function close(tab: Tab): void {
    if (project?.file?.content?.kind === "text") return void closeProject(project);
    const next = project?.closeTab(tab) ?? project?.tabs.find(({ buffer }) => buffer === shown);
    if (next) show(next);
  }

  return (
    <div class="tab-strip">
      <ul ref={list} class="tabs" aria-label="Open pages">
        {project?.tabs.map((tab) => {
          const { document, buffer } = tab;
          const where = whatSetsApart(tab, project.tabs);
          return (
            <li
              key={buffer}
              class={classes(buffer === shown && "current")}
              onAuxClick={({ button }) => button === MIDDLE_BUTTON && close(tab)}
            >
              <button
                type="button"
                class="row"
                aria-current={buffer === shown}
                onClick={() => show(tab)}
              >
                <PageLabel document={document} page={buffer.page} />
                {where && <span class="label where muted">{where}</span>}
              </button>
              <IconButton
                icon="close"
                label={`Close the tab of ${document.titleOf(buffer.page)}`}
                onClick={() => close(tab)}
              />
            </li>
          );
        })}
      </ul>
      <IconButton
        icon="back"
        label="Go back"
        disabled={!navigation.canTravel("back")}
        onClick={() => navigation.travel("back")}
      />
      <IconButton
        icon="forward"
        label="Go forward"
        disabled={!navigation.canTravel("forward")}
        onClick={() => navigation.travel("forward")}
      />
      <IconButton
        icon="undo"
        label="Undo"
        disabled={!project?.history.can("undo")}
        onClick={() => session.travel("undo")}
      />
      <IconButton
        icon="redo"
        label="Redo"
        disabled={!project?.history.can("redo")}
        onClick={() => session.travel("redo")}
      />
    </div>
  );
}

import { computed, effect } from "@preact/signals";
import { render, type VNode } from "preact";
import type { Session } from "../../model/session.ts";
import { byId, classes } from "../../ui/rendering.ts";
import { focusIn, panes } from "../panes.ts";
import { registry } from "../registry.ts";
import { connectEditor, EditorPane } from "./editor-pane.tsx";
import { FileBar } from "./file-bar.tsx";
import { FileList } from "./file-list.tsx";
import { addFrameCommands } from "./frame-commands.ts";
import { BottomPanels, SidePanels } from "./panels.tsx";
import { TabStrip } from "./tab-strip.tsx";

/** The frame, which takes the place of the first page while anything is open. */
export function mountWorkbench(session: Session): void {
  connectEditor(session);
  addFrameCommands(session);
  render(<Workbench session={session} />, byId("workbench"));
  render(<FileBar session={session} />, byId("file-bar"));

  const isOpen = computed(() => !!session.project);
  effect(() => {
    const wasOpen = byId("welcome").hidden;
    byId("welcome").hidden = isOpen.value;
    byId("workbench").hidden = byId("file-bar").hidden = !isOpen.value;
    if (wasOpen && !isOpen.value) byId("choose").focus();
  });
  effect(() => {
    const { project } = session;
    document.title = project
      ? `${project.unsaved ? "● " : ""}${project.name} – Linkwright`
      : "Linkwright";
  });
  session.opened.listen(() => {
    if (session.database || session.project?.tree) panes.focusSidebar("input");
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.defaultPrevented || !panes.hasOverlay) return;
    if (document.querySelector("dialog[open]")) return;
    focusIn(panes.drawerOpen.value ? ".drawer-button" : ".side-button");
    panes.closeOverlays();
  });
}

function Workbench({ session }: { session: Session }): VNode {
  return (
    <>
      <nav
        class={classes("sidebar", panes.drawerOpen.value && "open")}
        aria-label="Files and users"
      >
        <FileList session={session} />
        {registry.sidebar.map((Section) => (
          <Section session={session} />
        ))}
      </nav>
      <div
        class="scrim"
        hidden={!panes.hasOverlay}
        aria-hidden
        onClick={() => panes.closeOverlays()}
      />
      <div class="centre">
        <TabStrip session={session} />
        <EditorPane session={session} />
      </div>
      <SidePanels session={session} />
      <BottomPanels session={session} />
    </>
  );
}

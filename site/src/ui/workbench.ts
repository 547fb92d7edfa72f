import { OutlineFollower } from "../assist/outline.ts";
import { addEditorCommands } from "../commands/editor-commands.ts";
import { addFileCommands } from "../commands/file-commands.ts";
import { addPalette } from "../commands/palette.ts";
import { commands } from "../commands/registry.ts";
import type { Session } from "../model/session.ts";
import { batched } from "../model/signal.ts";
import { SearchPanel } from "../search/search-panel.ts";
import { BottomPanels } from "./bottom-panels.ts";
import { createBreadcrumbs } from "./breadcrumbs.ts";
import { createChangesPanel } from "./changes-panel.ts";
import { byId, h, type View } from "./dom.ts";
import { createEditorPane } from "./editor-pane.ts";
import { createFileBar } from "./file-bar.ts";
import { createFileList } from "./file-list.ts";
import { createOutlineTree } from "./outline-tree.ts";
import { createProblemsPanel } from "./problems-panel.ts";
import { SidePanels } from "./side-panels.ts";
import { addSideTabs } from "./side-tab-list.ts";
import { SideTabs } from "./side-tabs.ts";
import { createTabs } from "./tabs.ts";
import { toast } from "./toasts.ts";
import { createUserList } from "./user-list.ts";
import { sentence } from "./wording.ts";

/** Builds the frame, which takes the place of the welcome page while any file is open. */
export function mountWorkbench(session: Session): void {
  const root = byId("workbench");
  const files = createFileList(session);
  const users = createUserList(session);
  const tabs = createTabs(session);
  const outline = new OutlineFollower(session.navigation);
  const editor = createEditorPane(session, createBreadcrumbs(session, outline));
  const problems = createProblemsPanel(session);
  const changes = createChangesPanel(session, () => bottom.show(problems));
  const search: SearchPanel = new SearchPanel(session, () => {
    panels.closeOverlays();
    bottom.show(search);
  });
  const bottom = new BottomPanels([problems, changes, search]);
  const side = new SideTabs(() => panels.openDetails());
  const sidebar = h("nav", { class: "sidebar", "aria-label": "Files and users" });
  sidebar.append(files.element, users.element, createOutlineTree(session, outline));
  const panels = new SidePanels(sidebar, side.element);
  const fileBar = createFileBar(session, panels, () => bottom.show(changes));
  const views: View[] = [fileBar, files, users, tabs, editor, problems, changes, search, side];

  const centre = h("div", { class: "centre" }, tabs.element, editor.element);
  root.append(sidebar, panels.scrim, centre, side.element, bottom.element);

  function render(): void {
    const file = session.active;
    const shown = file ?? session.activeOther;
    const lastClosed = !shown && !root.hidden;
    root.hidden = !file;
    byId("welcome").hidden = !!shown;
    document.title = shown
      ? `${shown.unsaved ? "● " : ""}${shown.name} – Linkwright`
      : "Linkwright";
    for (const view of views) view.render();
    if (lastClosed) byId("choose").focus();
  }

  session.changed.listen(batched(render));

  function focusFilter(): void {
    panels.openDrawer();
    users.focusFilter();
  }

  session.opened.listen(({ name, info }) => {
    render();
    focusFilter();
    const [notice] = info.notices;
    if (!notice) return;
    side.select("file");
    if (!panels.detailsOpen) {
      toast(`${name}: ${sentence(notice.message)} See the side panel.`, { tone: "warning" });
    }
  });
  session.revealed.listen((selection) => {
    const from = session.navigation.here;
    render();
    panels.closeOverlays();
    editor.reveal(selection);
    session.navigation.noteJump(from);
    tabs.render();
  });

  addSideTabs(session, side, (text, field) => search.begin(text, field));
  addPalette();
  addEditorCommands(session, editor.view, search);
  addFileCommands(session);
  commands.add({
    id: "go.filter",
    title: "Filter the users",
    shortcut: "Mod+Shift+E",
    enabled: () => !!session.active,
    run: focusFilter,
  });
  for (const panel of [problems, changes]) {
    commands.add({
      id: `show.${panel.title.toLowerCase()}`,
      title: `Show panel: ${panel.title}`,
      enabled: () => !!session.active,
      run: () => bottom.show(panel),
    });
  }
}

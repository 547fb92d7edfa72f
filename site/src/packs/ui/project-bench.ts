import { batched } from "../../model/signal.ts";
import "../../styles/packs.css";
import { EditorSelection } from "@codemirror/state";
import { commands } from "../../commands/registry.ts";
import { BottomPanels, type Panel } from "../../ui/bottom-panels.ts";
import { byId, h, type View } from "../../ui/dom.ts";
import { createFileList } from "../../ui/file-list.ts";
import { createProblemListPanel } from "../../ui/problems-panel.ts";
import { SidePanels } from "../../ui/side-panels.ts";
import { SideTabs } from "../../ui/side-tabs.ts";
import { createTabStrip } from "../../ui/tabs.ts";
import type { Desk } from "../desk.ts";
import type { Entry } from "../model/entry.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import type { FeaturePanel, Focus } from "../seam.ts";
import { shortName } from "./labels.ts";
import { createProjectBar } from "./project-bar.ts";
import { addProjectCommands } from "./project-commands.ts";
import { createProjectDetails } from "./project-details.ts";
import { createTreePanel } from "./tree-panel.ts";
import { createYamlPane, travel } from "./yaml-pane.ts";

export interface ProjectBench {
  /** A project has just been opened. */
  welcome(): void;
  reveal(entry: Entry, selection: EditorSelection | undefined): void;
  locate(entry: Entry): void;
  addPanel(panel: FeaturePanel): void;
  showPanel(panel: FeaturePanel): void;
}

/** The frame for a BYML file, a pack or a folder. It takes turns with the one for a database. */
export function mountProjectBench(desk: Desk): ProjectBench {
  const { session } = desk;
  const files = createFileList(session);
  const tree = createTreePanel(desk);
  const tabs = createDocumentTabs(desk);
  const editor = createYamlPane(desk);
  const problems = createDocumentProblems(desk);
  const bottom = new BottomPanels([problems]);
  const side = new SideTabs(() => panels.openDetails());
  const sidebar = h(
    "nav",
    { class: "sidebar", "aria-label": "Files" },
    files.element,
    tree.element,
  );
  const panels = new SidePanels(sidebar, side.element);
  const views: View[] = [files, tree, tabs, editor, problems, side];
  const bar = createProjectBar(desk, panels);
  const centre = h("div", { class: "centre" }, tabs.element, editor.element);
  const root = h("div", { class: "workbench", hidden: true }, sidebar, panels.scrim, centre);
  root.append(side.element, bottom.element);
  byId("workbench").after(root);
  panels.drawerButton.ariaLabel = "Files";
  panels.drawerButton.title = "Files";

  /** With whether each applied when last asked. */
  const featurePanels = new Map<FeaturePanel, boolean>();
  const focus = (): Focus => ({
    document: desk.active?.activeDocument,
    pack: desk.active?.packInView,
  });

  /** Selects the first panel that applies, if it has only just come to. */
  function offerPanels(): void {
    const [first, applied] = [...featurePanels].find(([panel]) => panel.appliesTo(focus())) ?? [];
    for (const panel of featurePanels.keys()) {
      const applies = panel.appliesTo(focus());
      featurePanels.set(panel, applies);
      side.setHidden(panel.title, !applies);
    }
    if (first && !applied) side.select(first.title);
  }

  function render(): void {
    const lastClosed = !desk.active && !session.active && !root.hidden;
    // The editor must be put away while it still has a scroll position.
    if (!desk.active) editor.render();
    root.hidden = !desk.active;
    if (desk.active) offerPanels();
    bar.render();
    for (const view of views) view.render();
    if (lastClosed) byId("choose").focus();
  }

  session.changed.listen(batched(render));

  function focusFilter(): void {
    panels.openDrawer();
    tree.focusFilter();
  }

  side.add({ id: "file", title: "File", load: () => createProjectDetails(desk) });
  addProjectCommands(desk, focusFilter);

  return {
    welcome() {
      render();
      if (desk.active?.tree) focusFilter();
    },
    reveal(entry, selection) {
      render();
      tree.locate(entry);
      if (!(entry.content instanceof YamlDocument) || entry.gone) return;
      panels.closeOverlays();
      editor.reveal(selection);
    },
    locate: tree.locate,
    addPanel(panel) {
      const { title, element } = panel;
      const view = { element, render: () => panel.appliesTo(focus()) && panel.render(focus()) };
      side.add({ id: title, title, load: () => view });
      featurePanels.set(panel, false);
      const enabled = (): boolean => !!desk.active && panel.appliesTo(focus());
      const run = (): void => side.show(title);
      commands.add({ id: `project.show.${title}`, title: `Show panel: ${title}`, enabled, run });
    },
    showPanel: (panel) => side.show(panel.title),
  };
}

function createDocumentTabs(desk: Desk): View {
  return createTabStrip({
    tabs() {
      const project = desk.active;
      const documents = project?.tabs.buffers.flatMap(({ page }) => project.document(page) ?? []);
      return (documents ?? []).map((document) => ({
        id: document.buffer.page,
        title: shortName(document.entry),
        named: true,
        edited: document.edited,
        errors: document.errors,
        current: document === project?.activeDocument,
      }));
    },
    show: (page) => desk.active?.document(page)?.show(),
    close(page) {
      const project = desk.active;
      if (!project?.tree) return project?.close();
      project.closeTab(page);
      return project.activeDocument?.show();
    },
    tools: (["undo", "redo"] as const).map((direction) => ({
      icon: direction,
      label: direction === "undo" ? "Undo" : "Redo",
      enabled: () =>
        !!desk.active?.activeDocument?.history[direction === "undo" ? "canUndo" : "canRedo"],
      run: () => travel(desk, direction),
    })),
  });
}

function createDocumentProblems(desk: Desk): Panel {
  return createProblemListPanel({
    problems: () => desk.active?.problems,
    title(page) {
      const document = desk.active?.document(page);
      return document ? shortName(document.entry) : "";
    },
    async fix({ page }, fix) {
      const document = desk.active?.document(page);
      await document?.applyFix(fix);
      document?.show();
    },
    go({ page, from, to }) {
      const document = desk.active?.document(page);
      if (document) desk.active?.show(document, EditorSelection.single(from, to));
    },
  });
}

import { commands } from "../../commands/registry.ts";
import { button, byId, h, renderer, type View } from "../../ui/dom.ts";
import { icon } from "../../ui/icons.ts";
import { dot } from "../../ui/marks.ts";
import { attachMenu, menuItem } from "../../ui/menu.ts";
import type { SidePanels } from "../../ui/side-panels.ts";
import type { Desk } from "../desk.ts";
import { type Action, packActions } from "../flows/actions.ts";
import { builtName, downloadAsMod, downloadEntry, downloadYaml } from "../flows/download-entry.ts";
import { revertEntry } from "../flows/members.ts";
import { saveOrDownload, saverOf } from "../flows/save-entry.ts";
import { Entry } from "../model/entry.ts";
import type { Project } from "../model/project.ts";
import { summaryOf } from "./labels.ts";
import { toMenuItem } from "./tree-panel.ts";

interface Title {
  name: string;
  unsaved: boolean;
  facts: string;
}

/** The part of the top bar that is about the active BYML file, pack or folder. */
export function createProjectBar(desk: Desk, panels: SidePanels): View {
  const title = h("div", { class: "file-title" });
  const main = button(
    { class: "button primary" },
    () => desk.active && saveOrDownload(desk, desk.active),
    "Download",
  );
  const arrow = button(
    { class: "button primary", "aria-label": "Download as", title: "Download as…" },
    () => downloads.toggle(),
    icon("down"),
  );
  const downloads = attachMenu(arrow, () => (desk.active ? downloadItems(desk, desk.active) : []));
  const opener = button(
    { class: "button quiet", "aria-label": "More" },
    () => more.toggle(),
    h("span", { class: "wording" }, "More", icon("down")),
    icon("more"),
  );
  const more = attachMenu(opener, () =>
    desk.active ? projectActions(desk, desk.active).map(toMenuItem) : [],
  );
  const element = h(
    "div",
    { class: "file-bar", hidden: true },
    panels.drawerButton,
    title,
    h("div", { class: "more-menu" }, opener, more.element),
    h("div", { class: "split-button" }, main, arrow, downloads.element),
    panels.detailsButton,
  );
  byId("file-bar").after(element);

  const renderTitle = renderer<Title | undefined>(title, (shown) =>
    shown
      ? [
          h("strong", { class: "label", title: shown.name }, shown.name),
          shown.unsaved && dot("not downloaded yet"),
          h("span", { class: "facts label muted" }, shown.facts),
        ]
      : [],
  );

  return {
    element,
    render() {
      const project = desk.active;
      element.hidden = !project;
      renderTitle(
        project && { name: project.name, unsaved: project.unsaved, facts: summaryOf(project) },
      );
      const root = project?.root;
      const what = root instanceof Entry ? builtName(root) : "the changed files as a mod";
      const verb = project && saverOf(desk, project)?.established ? "Save" : "Download";
      if (main.textContent !== verb) main.textContent = verb;
      main.title = `${verb} ${what} (Ctrl+S)`;
    },
  };
}

function downloadItems(desk: Desk, project: Project): HTMLElement[] {
  const file = project.root instanceof Entry ? project.root : project.inView?.outermost;
  const document = project.activeDocument;
  const saver = saverOf(desk, project);
  const layers = file?.content?.layers ?? [];
  return [
    file && menuItem("Packed like the original", builtName(file), () => downloadEntry(desk, file)),
    file &&
      layers.length > 0 &&
      menuItem("Uncompressed binary", `Without ${layers.join(" and ")}`, () =>
        downloadEntry(desk, file, { bare: true }),
      ),
    document && menuItem("YAML", document.entry.fileName, () => downloadYaml(document)),
    menuItem("Mod (.zip)…", "Every changed file, with the size table updated", () =>
      downloadAsMod(desk, project),
    ),
    saver && menuItem("Save over the opened file", project.name, () => saver.save()),
  ].filter((item) => !!item);
}

/** What can be done to the project as a whole, and to the pack in view. */
export function projectActions(desk: Desk, project: Project): Action[] {
  const { root, packInView } = project;
  const revert = root instanceof Entry && root.edited;
  const share = {
    label: "Share…",
    detail: "A link, or an embed for a wiki",
    run: () => commands.run("file.share"),
  };
  return [
    ...(project.activeDocument ? [share] : []),
    ...(packInView ? packActions(desk, packInView) : []),
    ...(revert ? [{ label: "Revert all changes", run: () => revertEntry(desk, root) }] : []),
    {
      label: desk.files.hasFolder ? "Open another folder…" : "Open a folder…",
      detail: desk.files.hasFolder
        ? "A mod over the game, or the game under a mod"
        : "The game’s romfs, or a mod",
      run: () => desk.files.chooseFolder(),
    },
  ];
}

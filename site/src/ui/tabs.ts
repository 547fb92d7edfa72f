import type { Session } from "../model/session.ts";
import { button, h, renderer, type View } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { type PageLabel, pageLabel, pageLabelParts } from "./marks.ts";

const MIDDLE_BUTTON = 1;

/** The strip above the editor: a tab for each page that has been opened, then undo and redo. */
export function createTabs(session: Session): View {
  const list = h("ul", { class: "tabs", "aria-label": "Open pages" });
  const undo = iconButton("undo", "Undo", () => session.travel("undo"));
  const redo = iconButton("redo", "Redo", () => session.travel("redo"));
  const renderTabs = renderer<PageLabel[]>(list, (pages) => pages.map(buildTab));

  function show(page: number): void {
    if (session.active) void session.show(session.active, page);
  }

  function close(page: number): void {
    const file = session.active;
    if (!file) return;
    session.closeTab(file, page);
    if (file.tabs.active) show(file.tabs.active.page);
  }

  function buildTab(page: PageLabel): HTMLElement {
    const closer = iconButton("close", `Close the tab of ${page.title}`, () => close(page.id));
    closer.dataset.key = `close-${page.id}`;
    const tab = h(
      "li",
      { class: page.current ? "current" : undefined },
      button(
        { class: "row", "aria-current": page.current, "data-key": `tab-${page.id}` },
        () => show(page.id),
        ...pageLabelParts(page),
      ),
      closer,
    );
    tab.addEventListener("auxclick", (event) => {
      if (event.button === MIDDLE_BUTTON) close(page.id);
    });
    return tab;
  }

  return {
    element: h("div", { class: "tab-strip" }, list, undo, redo),
    render() {
      const file = session.active;
      undo.disabled = !file?.history.canUndo;
      redo.disabled = !file?.history.canRedo;
      if (renderTabs(file?.tabs.buffers.map(({ page }) => pageLabel(file, page)) ?? [])) {
        list.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    },
  };
}

import type { Session } from "../model/session.ts";
import { button, h, renderer, type View } from "./dom.ts";
import { type IconName, iconButton } from "./icons.ts";
import { type PageLabel, pageLabel, pageLabelParts } from "./marks.ts";

const MIDDLE_BUTTON = 1;

export interface TabSource {
  tabs(): PageLabel[];
  show(id: number): unknown;
  close(id: number): unknown;
  /** The buttons at the strip's end. */
  tools: { icon: IconName; label: string; enabled(): boolean; run(): unknown }[];
}

/** The strip above an editor: a tab for each page that has been opened, then a few buttons. */
export function createTabStrip(source: TabSource): View {
  const { show, close } = source;
  const list = h("ul", { class: "tabs", "aria-label": "Open pages" });
  const tools = source.tools.map(({ icon, label, enabled, run }) => ({
    element: iconButton(icon, label, run),
    enabled,
  }));
  const renderTabs = renderer<PageLabel[]>(list, (pages) => pages.map(buildTab));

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
    element: h("div", { class: "tab-strip" }, list, ...tools.map(({ element }) => element)),
    render() {
      for (const { element, enabled } of tools) element.disabled = !enabled();
      if (renderTabs(source.tabs())) {
        list.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
      }
    },
  };
}

export function createTabs(session: Session): View {
  const { navigation } = session;
  return createTabStrip({
    tabs() {
      const file = session.active;
      return file?.tabs.buffers.map(({ page }) => pageLabel(file, page)) ?? [];
    },
    show: (page) => session.active && session.show(session.active, page),
    close(page) {
      const file = session.active;
      if (!file) return;
      session.closeTab(file, page);
      if (file.tabs.active) void session.show(file, file.tabs.active.page);
    },
    tools: [
      ...(["back", "forward"] as const).map((direction) => ({
        icon: direction,
        label: `Go ${direction}`,
        enabled: () => navigation.canTravel(direction),
        run: () => navigation.travel(direction),
      })),
      {
        icon: "undo",
        label: "Undo",
        enabled: () => session.active?.history.canUndo === true,
        run: () => session.travel("undo"),
      },
      {
        icon: "redo",
        label: "Redo",
        enabled: () => session.active?.history.canRedo === true,
        run: () => session.travel("redo"),
      },
    ],
  });
}

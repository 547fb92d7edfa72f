import type { Session } from "../model/session.ts";
import { byId, h, renderer, type View } from "./dom.ts";
import { createDownloadButton } from "./download-button.ts";
import { dot } from "./marks.ts";
import type { SidePanels } from "./side-panels.ts";
import { summary } from "./wording.ts";

/** The part of the top bar that is about the active file. */
export function createFileBar(session: Session, panels: SidePanels): View {
  const element = byId("file-bar");
  const title = h("div", { class: "file-title" });
  const download = createDownloadButton(session);
  element.append(panels.drawerButton, title, download.element, panels.detailsButton);

  const renderTitle = renderer<{ name: string; unsaved: boolean; facts: string }>(
    title,
    ({ name, unsaved, facts }) => [
      h("strong", { class: "label", title: name }, name),
      unsaved && dot("not downloaded yet"),
      h("span", { class: "facts label muted" }, facts),
    ],
  );

  return {
    element,
    render() {
      const file = session.active;
      element.hidden = !file;
      if (file) renderTitle({ name: file.name, unsaved: file.unsaved, facts: summary(file.info) });
      download.render();
    },
  };
}

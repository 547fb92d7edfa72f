import type { Session } from "../model/session.ts";
import { button, byId, h, renderer, type View } from "./dom.ts";
import { createDownloadButton } from "./download-button.ts";
import { dot } from "./marks.ts";
import { createMoreMenu } from "./more-menu.ts";
import type { SidePanels } from "./side-panels.ts";
import { number, summary } from "./wording.ts";

/** The part of the top bar that is about the active file. */
export function createFileBar(session: Session, panels: SidePanels, showChanges: () => void): View {
  const element = byId("file-bar");
  const title = h("div", { class: "file-title" });
  const download = createDownloadButton(session);
  const changes = button({ class: "button quiet changes-button" }, showChanges);
  const more = createMoreMenu(session, showChanges);
  element.append(panels.drawerButton, title, changes, more, download.element, panels.detailsButton);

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
      const result = file && session.changesOf(file)?.result;
      const label = result?.ok ? `Changes (${number(result.value.length)})` : "Changes";
      if (changes.textContent !== label) changes.textContent = label;
      download.render();
    },
  };
}

import type { SaveChoice, SaveKind } from "../core/types.ts";
import { download } from "../flows/download.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { button, h, type View } from "./dom.ts";
import { icon } from "./icons.ts";
import { attachMenu } from "./menu.ts";

const KINDS: Record<SaveKind, string> = {
  original: "Packed like the original",
  bare: "Uncompressed binary",
  yaz0: "Yaz0-compressed binary",
  zstd: "Zstandard-compressed binary",
  text: "Text",
};

export function createDownloadButton(session: Session): View {
  const main = button(
    { class: "button primary" },
    () => session.active && download(session, session.active),
    "Download",
  );
  const more = button(
    { class: "button primary", "aria-label": "Download as", title: "Download as…" },
    () => menu.toggle(),
    icon("down"),
  );
  const menu = attachMenu(more, () => {
    const file = session.active;
    return file?.saveChoices.map((choice) => item(file, choice)) ?? [];
  });

  function item(file: OpenFile, choice: SaveChoice): HTMLElement {
    return button(
      {},
      () => download(session, file, choice),
      h("strong", {}, KINDS[choice.kind]),
      h("span", { class: "muted" }, choice.name),
    );
  }

  return {
    element: h("div", { class: "split-button" }, main, more, menu.element),
    render() {
      main.title = `Download ${session.active?.saveChoices[0]?.name ?? ""} (Ctrl+S)`;
    },
  };
}

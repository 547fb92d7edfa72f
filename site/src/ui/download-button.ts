import type { SaveKind } from "../core/types.ts";
import { download } from "../flows/download.ts";
import { downloadPatch } from "../flows/download-patch.ts";
import { canSave, saveDatabase, saveOrDownload, savesInPlace } from "../keeping/save-database.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { button, h, type View } from "./dom.ts";
import { icon } from "./icons.ts";
import { attachMenu, menuItem } from "./menu.ts";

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
    () => session.active && saveOrDownload(session, session.active),
    "Download",
  );
  const more = button(
    { class: "button primary", "aria-label": "Download as", title: "Download as…" },
    () => menu.toggle(),
    icon("down"),
  );
  const menu = attachMenu(more, () => (session.active ? items(session.active) : []));

  function items(file: OpenFile): HTMLElement[] {
    return [
      ...file.saveChoices.map((choice) =>
        menuItem(KINDS[choice.kind], choice.name, () => download(session, file, choice)),
      ),
      menuItem("Patch", "Only your changes, to share or combine", () =>
        downloadPatch(session, file),
      ),
      menuItem("Mod (.zip)…", "In its folder, with the size table updated", async () => {
        await (await import("../flows/download-mod.ts")).downloadMod(session, file);
      }),
      ...(canSave(file)
        ? [menuItem("Save over the opened file", file.name, () => saveDatabase(session, file))]
        : []),
    ];
  }

  return {
    element: h("div", { class: "split-button" }, main, more, menu.element),
    render() {
      const file = session.active;
      const saves = !!file && savesInPlace(file);
      const verb = saves ? "Save" : "Download";
      if (main.textContent !== verb) main.textContent = verb;
      main.title = `${verb} ${(saves ? file : file?.saveChoices[0])?.name ?? ""} (Ctrl+S)`;
    },
  };
}

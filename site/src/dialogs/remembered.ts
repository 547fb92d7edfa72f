import type { Library } from "../model/library.ts";
import type { LibraryRecord } from "../model/library-store.ts";
import { button, h } from "../ui/dom.ts";
import { fileSize } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

const KINDS = {
  dictionary: "Compression dictionary",
  names: "Names list",
  schema: "Parameter schema",
};

export async function showRemembered(library: Library): Promise<void> {
  const contents = h("div", { tabindex: -1 });
  const status = h("p", { class: "muted", role: "status" });

  async function refresh(): Promise<void> {
    const records = await library.remembered().catch(() => undefined);
    if (!records) {
      contents.replaceChildren(
        h("p", { class: "complaint" }, "This browser’s storage is blocked."),
      );
    } else if (records.length === 0) {
      contents.replaceChildren(h("p", { class: "muted" }, "Nothing is remembered."));
    } else {
      contents.replaceChildren(h("ul", { class: "remembered" }, ...records.map(row)));
    }
  }

  function row(record: LibraryRecord): HTMLElement {
    const forget = async (): Promise<void> => {
      await library.forget(record);
      status.textContent = `${record.name} is forgotten. It may stay in use until you reload.`;
      await refresh();
      contents.focus();
    };
    const detail = `${KINDS[record.kind]} · ${fileSize(record.bytes.length)}`;
    return h(
      "li",
      {},
      h("div", {}, h("strong", {}, record.name), h("div", { class: "muted" }, detail)),
      button({ class: "button", "aria-label": `Forget ${record.name}` }, forget, "Forget"),
    );
  }

  await refresh();
  await ask("Remembered in this browser", () => ({
    body: [
      h(
        "p",
        {},
        "Dictionaries unpack .zs files. Names lists, with one name to a line, give names to users " +
          "that a file knows only by hash. A schema gives the types and defaults of .bgyml files. " +
          "Open or drop any of these to add it.",
      ),
      contents,
      status,
    ],
    dismiss: "Close",
    focusDismiss: true,
  }));
}

import type { BymlFormat } from "../../core/services/packs.ts";
import type { NamedBytes } from "../../core/types.ts";
import { ask, choice } from "../../dialogs/dialog.ts";
import { dropZone } from "../../dialogs/drop-zone.ts";
import { h } from "../../ui/dom.ts";
import { describeFormat } from "../ui/labels.ts";

export interface OfferedBase extends NamedBytes {
  format: BymlFormat;
}

/** An open binary, an original that is yet to be read, or no original. */
type Target = NamedBytes | File | BymlFormat;

const VERSIONS = {
  1: "1 (Splatoon)",
  2: "2 (Breath of the Wild)",
  3: "3 (Super Mario Odyssey)",
  4: "4",
  5: "5",
  6: "6",
  7: "7 (Tears of the Kingdom)",
};
const BYTE_ORDERS = { little: "Little (Switch)", big: "Big (Wii U)" };

export function askForBymlTarget(name: string, bases: OfferedBase[]): Promise<Target | undefined> {
  return ask<Target>(`Which file was ${name} made from?`, (answer) => ({
    body: [
      h(
        "p",
        {},
        "YAML does not say which version and byte order the game wants. The best answer is the " +
          "game’s own file: then only what you changed will differ from it.",
      ),
      ...bases.map(({ format, ...base }) =>
        choice(`Use ${base.name}`, describeFormat(format), () => answer(base)),
      ),
      dropZone(bases.length > 0 ? "Choose another original…" : "Choose the original file…", answer),
      h("h3", {}, "Or build it without the original"),
      formatForm(answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

function formatForm(answer: (format: BymlFormat) => void): HTMLElement {
  const version = select(VERSIONS);
  const order = select(BYTE_ORDERS);
  const form = h(
    "form",
    { class: "game-form" },
    h("label", {}, "Version", version),
    h("label", {}, "Byte order", order),
    h("button", { class: "button" }, "Open"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer({ version: Number(version.value), byteOrder: order.value === "big" ? "big" : "little" });
  });
  return form;
}

function select(titles: Record<string, string>): HTMLSelectElement {
  const options = Object.entries(titles).map(([value, title]) => h("option", { value }, title));
  return h("select", { required: true }, h("option", { value: "" }, "Choose…"), ...options);
}

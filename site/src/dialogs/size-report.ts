import type { SizeTableUpdate } from "../core/types.ts";
import { type Child, h } from "../ui/dom.ts";
import { caution } from "../ui/marks.ts";
import { number, sentence } from "../ui/wording.ts";

type Entry = SizeTableUpdate["entries"][number];

/** Where the tables that we can raise are in a dump. */
export function whereTablesAre(): Child[] {
  const place = (game: string, file: string): Child[] => [
    h("dt", {}, game),
    h("dd", {}, h("code", {}, `System/Resource/${file}`)),
  ];
  return [
    h("p", {}, "Give the game’s table, from your dump or from a mod that has already changed it."),
    h(
      "dl",
      { class: "table-places" },
      ...place("Breath of the Wild", "ResourceSizeTable.product.srsizetable"),
      ...place("Tears of the Kingdom", "ResourceSizeTable.Product.NNN.rsizetable.zs"),
    ),
    h("p", { class: "muted" }, "The tables of other games are not known to Linkwright."),
  ];
}

/** What was done to a table. A pack has many entries that suffice, which are only counted. */
export function sizeReport({ game, entries, removed, skipped }: SizeTableUpdate): Child[] {
  const raised = entries.filter((entry) => entry.raised);
  const enough = entries.length - raised.length;
  const lines = [
    ...raised.map((entry) => line(entry.name, describe(entry))),
    ...removed.map(({ name }) => line(name, "Removed, so that the game sizes the file itself.")),
    ...skipped.map(({ path, reason }) => line(path, `Skipped. ${sentence(reason)}`)),
  ];
  const unknown = raised.some(({ name, before }) => before === null && /\.b[es]lnk$/.test(name));
  const verdict = enough === 1 ? "1 entry is" : `${number(enough)} entries are`;
  return [
    h(
      "p",
      { class: "muted" },
      `A table of ${game}.`,
      enough > 0 && ` ${verdict} large enough already.`,
    ),
    lines.length > 0 &&
      h(
        "div",
        { class: "scroll-box", role: "group", "aria-label": "Size table entries", tabindex: 0 },
        h("ul", { class: "size-entries" }, ...lines),
      ),
    unknown &&
      caution(
        "The table had no entry for this database. Check its path, and that the table is of the same game and version.",
      ),
  ];
}

function describe({ before, needed }: Entry): string {
  return before === null
    ? `Added, as ${number(needed)}.`
    : `Raised from ${number(before)} to ${number(needed)}.`;
}

function line(name: string, outcome: string): HTMLElement {
  return h("li", {}, h("code", {}, name), h("span", { class: "muted" }, outcome));
}

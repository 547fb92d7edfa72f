import "../styles/search.css";
import type { Hit } from "../core/services/assist.ts";
import type { OpenFile } from "../model/open-file.ts";
import { type Child, h } from "../ui/dom.ts";
import { VirtualList } from "../ui/virtual-list.ts";

const BY_NAME = new Intl.Collator("en");

interface Row {
  place: string;
  parts: [before: string, found: string, after: string];
  current: boolean;
}

/** Lines that were found. With a `replacement`, each is shown as it would become. */
export class HitList {
  readonly #list: VirtualList<Row>;
  #file: OpenFile | undefined;
  #hits: Hit[] = [];
  #chosen: number | undefined;

  constructor(label: string, options: { choose?(hit: Hit): void; replacement?: string }) {
    this.#list = new VirtualList<Row>({
      label,
      row: (index) => this.#row(index),
      build: (row) => buildRow(row, options.replacement),
      choose: (index) => {
        const hit = this.#hits[index];
        this.#chosen = index;
        this.#list.render(this.#hits.length);
        if (hit) options.choose?.(hit);
      },
    });
    this.element.classList.add("hit-list");
    this.#list.render(0);
  }

  get element(): HTMLElement {
    return this.#list.element;
  }

  /** `again` keeps the place in the list, for the same search after an edit. */
  show(file: OpenFile | undefined, hits: Hit[], again = false): void {
    this.#file = file;
    const title = ({ page }: Hit): string => file?.pages.get(page).title ?? "";
    this.#hits = hits.toSorted((a, b) => BY_NAME.compare(title(a), title(b)));
    if (!again) this.#chosen = undefined;
    this.#list.render(hits.length);
    if (!again) this.#list.moveTo(0);
  }

  #row(index: number): Row {
    const hit = this.#hits[index];
    if (!hit || !this.#file) throw new Error(`there is no hit ${index}`);
    const { preview, previewFrom: start } = hit;
    const end = start + hit.to - hit.from;
    return {
      place: `${this.#file.pages.get(hit.page).title}, line ${hit.line}`,
      parts: [preview.slice(0, start), preview.slice(start, end), preview.slice(end)],
      current: index === this.#chosen,
    };
  }
}

function buildRow({ place, parts: [before, found, after] }: Row, replacement?: string): Child[] {
  const middle =
    replacement === undefined
      ? [h("mark", {}, found)]
      : [h("del", {}, found), replacement !== "" && h("ins", {}, replacement)];
  return [
    h("span", { class: "label place muted", title: place }, place),
    h("code", { class: "label" }, before, ...middle, after),
  ];
}

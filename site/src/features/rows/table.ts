import { computed, signal } from "@preact/signals";
import type { TextDocument } from "../../model/text-document.ts";
import type { Range, TableRows } from "../../platform/core/types.ts";

/** A table with more lines than this starts with one row in view. */
const FEW_LINES = 2000;
const PAUSE_MS = 1000;

const tables = new WeakMap<TextDocument, Table>();

/** The rows of a text. The text stays whole, so undo, problems and downloads need know nothing. */
export class Table {
  readonly document: TextDocument;
  /** Whether the editor shows only the row that the cursor is in. */
  readonly byRow = signal(false);
  readonly filter = signal("");
  /** GameDataList has only the hashes of its flags' names. This is that of the filter. */
  readonly #hash = signal("");
  readonly #listed = signal<(TableRows & { version: number }) | undefined>(undefined);
  readonly #matching = computed(() => {
    const [wanted, hash] = [this.filter.value.trim().toLowerCase(), this.#hash.value];
    const rows: number[] = [];
    this.titles.forEach((title, row) => {
      if (title.toLowerCase().includes(wanted) || (hash && title.endsWith(hash))) rows.push(row);
    });
    return rows;
  });

  static of(document: TextDocument): Table {
    const table = tables.get(document) ?? new Table(document);
    tables.set(document, table);
    return table;
  }

  private constructor(document: TextDocument) {
    this.document = document;
    // Showing a huge text is enough for one turn.
    if (document.isYaml) setTimeout(() => void this.#start());
  }

  /** None if the text is no table. */
  get titles(): string[] {
    return this.#listed.value?.titles ?? [];
  }

  get matching(): number[] {
    return this.#matching.value;
  }

  async setFilter(typed: string): Promise<void> {
    this.filter.value = typed;
    this.#hash.value = "";
    if (!/0x[\da-f]{8}$/.test(this.titles[0] ?? "")) return;
    const hash = await this.#call("finding.flagHash", typed.trim());
    if (typed === this.filter.value) this.#hash.value = hash;
  }

  /** Its lines in the present text. */
  rangeOf(row: number): Range {
    const { starts = [], ends = [], version = 0 } = this.#listed.value ?? {};
    const { buffer } = this.document;
    return {
      from: buffer.follow(starts[row] ?? 0, version, -1),
      to: buffer.follow(ends[row] ?? 0, version),
    };
  }

  rowAt(offset: number): number | undefined {
    let [low, high] = [0, this.titles.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const { from, to } = this.rangeOf(middle);
      if (offset < from) high = middle;
      else if (offset > to) low = middle + 1;
      else return middle;
    }
    return undefined;
  }

  get #call() {
    return this.document.entry.project.session.core.call;
  }

  async #start(): Promise<void> {
    const { buffer } = this.document;
    await this.#list();
    if (this.titles.length === 0) return;
    this.byRow.value = buffer.text.lines > FEW_LINES;
    let timer: ReturnType<typeof setTimeout> | undefined;
    buffer.changed.listen(() => {
      clearTimeout(timer);
      timer = setTimeout(() => void this.#list(), PAUSE_MS);
    });
  }

  async #list(): Promise<void> {
    const { document } = this;
    const { version } = document.buffer;
    const rows = await this.#call("finding.rows", document.path, document.text());
    // A slip in typing must not take the list away.
    if (rows.titles.length > 0) this.#listed.value = { ...rows, version };
  }
}

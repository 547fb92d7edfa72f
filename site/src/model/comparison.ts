import { computed, signal } from "@preact/signals";
import { sameBytes } from "../base/bytes.ts";
import { SerialQueue } from "../base/serial-queue.ts";
import type { Change, Proposal, Result } from "../platform/core/types.ts";
import { baselineOf } from "./baseline.ts";
import type { Answer, Database } from "./database.ts";

/** How a database differs from another, or without one from its `baselineOf`. */
export class Comparison {
  readonly file: Database;
  readonly other: Database | undefined;
  /** The latest answer, which lags a moment behind typing. */
  readonly result = signal<Result<Change[]> | undefined>(undefined);
  readonly #byPage = computed(() => Map.groupBy(this.changes ?? [], ({ page }) => page));
  readonly #others: Database[];
  readonly #refreshes = new SerialQueue();
  readonly #stops: (() => void)[];
  #resultRevision: number | undefined;
  #resultReference: Database | undefined;
  #baseline: { bytes?: Uint8Array; opened: Promise<Database | undefined> } | undefined;

  constructor(file: Database, other?: Database) {
    this.file = file;
    this.other = other;
    this.#others = other ? [other] : [];
    this.#stops = [file, ...this.#others].map(({ checked }) =>
      checked.listen(() => void this.refresh()),
    );
    void this.refresh();
  }

  /** Nothing until they are known. */
  get changes(): Change[] | undefined {
    const result = this.result.value;
    return result?.ok ? result.value : undefined;
  }

  countOn(page: number): number {
    return this.#byPage.value.get(page)?.length ?? 0;
  }

  refresh(): Promise<void> {
    return this.#refreshes.run(async () => {
      const revision = this.#revision;
      const reference = await this.reference();
      if (revision === this.#resultRevision && reference === this.#resultReference) return;
      this.result.value = await this.#findChanges(reference);
      this.#resultReference = reference;
      this.#resultRevision = revision;
    });
  }

  /** What it is compared with, unless that is the file as it was opened. */
  async reference(): Promise<Database | undefined> {
    const { entry, source, info } = this.file;
    if (this.other || !entry || info.source === "text") return this.other;
    const bytes = await baselineOf(entry);
    if (!this.#baseline || this.#baseline.bytes !== bytes) {
      void this.#baseline?.opened.then((old) => old?.close());
      const open = async (): Promise<Database | undefined> => {
        if (!bytes || sameBytes(bytes, source.bytes) || this.file.closed) return undefined;
        const opened = await entry.project.session.openDatabase({ ...source, bytes });
        if (!opened.ok) return undefined;
        this.file.closing.listen(() => opened.value.closed || void opened.value.close());
        return opened.value;
      };
      this.#baseline = { bytes, opened: open() };
    }
    return this.#baseline.opened;
  }

  end(): void {
    for (const stop of this.#stops) stop();
  }

  /** Gives nothing if an edit has done away with that change meanwhile. */
  async proposeRevert(change: Change): Promise<Answer<Proposal> | undefined> {
    await this.refresh();
    const revision = this.#resultRevision;
    const changes = this.changes ?? [];
    const index = changes.includes(change)
      ? changes.indexOf(change)
      : changes.findIndex((candidate) => sameChange(candidate, change));
    if (index < 0) return undefined;
    const answer = await this.file.ask(
      (call, key) => call("revert", key, index, this.#resultReference?.key),
      this.#others,
    );
    return revision === this.#revision ? answer : undefined;
  }

  get #revision(): number {
    return this.file.revision + (this.other?.revision ?? 0);
  }

  async #findChanges(other: Database | undefined): Promise<Result<Change[]>> {
    const { file } = this;
    if (!other && file.revision === 0 && !file.source.base) return { ok: true, value: [] };
    return (await file.ask((call, key) => call("changes", key, other?.key), this.#others)).result;
  }
}

const own = new WeakMap<Database, Comparison>();

/** How a database differs from the game's, or without a game from what was opened. */
export function changesOf(file: Database): Comparison {
  const comparison = own.get(file) ?? new Comparison(file);
  own.set(file, comparison);
  return comparison;
}

export function sameChange(a: Change, b: Change): boolean {
  return a.kind === b.kind && a.path === b.path && a.before === b.before && a.after === b.after;
}

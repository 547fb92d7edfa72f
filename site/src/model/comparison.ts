import type { Change, Proposal, Result } from "../core/types.ts";
import type { Answer, OpenFile } from "./open-file.ts";
import { SerialQueue } from "./serial-queue.ts";
import { Signal } from "./signal.ts";

/** How a file differs from another, or without one from what was opened. */
export class Comparison {
  readonly file: OpenFile;
  readonly other: OpenFile | undefined;
  readonly changed = new Signal();
  readonly #others: OpenFile[];
  readonly #refreshes = new SerialQueue();
  #result: Result<Change[]> | undefined;
  #resultRevision: number | undefined;

  constructor(file: OpenFile, other: OpenFile | undefined) {
    this.file = file;
    this.other = other;
    this.#others = other ? [other] : [];
  }

  /** The latest answer, which lags a moment behind typing. */
  get result(): Result<Change[]> | undefined {
    return this.#result;
  }

  refresh(): Promise<void> {
    return this.#refreshes.run(async () => {
      const revision = this.#revision;
      if (revision === this.#resultRevision) return;
      this.#result = await this.#findChanges();
      this.#resultRevision = revision;
      this.changed.emit();
    });
  }

  /** Gives nothing if an edit has done away with that change meanwhile. */
  async proposeRevert(change: Change): Promise<Answer<Proposal> | undefined> {
    await this.refresh();
    const revision = this.#resultRevision;
    const changes = this.#result?.ok ? this.#result.value : [];
    const index = changes.includes(change)
      ? changes.indexOf(change)
      : changes.findIndex((candidate) => sameChange(candidate, change));
    if (index < 0) return undefined;
    const answer = await this.file.ask(
      (call, key) => call("revert", key, index, this.other?.key),
      this.#others,
    );
    return revision === this.#revision ? answer : undefined;
  }

  get #revision(): number {
    return this.file.revision + (this.other?.revision ?? 0);
  }

  async #findChanges(): Promise<Result<Change[]>> {
    const { file, other } = this;
    if (!other && file.revision === 0 && !file.source.base) return { ok: true, value: [] };
    return (await file.ask((call, key) => call("changes", key, other?.key), this.#others)).result;
  }
}

function sameChange(a: Change, b: Change): boolean {
  return a.kind === b.kind && a.path === b.path && a.before === b.before && a.after === b.after;
}

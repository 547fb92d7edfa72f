import { Text } from "@codemirror/state";
import { Emitter } from "../../base/emitter.ts";
import { openDatabase } from "../../platform/storage/database.ts";
import { holdDraft } from "../../platform/storage/draft-locks.ts";
import {
  DRAFT_VERSION,
  deleteDraft,
  writeDraft,
  writePieces,
} from "../../platform/storage/draft-store.ts";

const PAUSE_MS = 400;

/** More text than this is written in several turns, unless the page is closing. */
const CHARACTERS_AT_ONCE = 1_000_000;

/** Something open whose edits should outlive the page. */
export interface Keepable {
  name: string;
  /**
   * All that it takes to bring the edits back, or nothing while there are none to lose. A piece is
   * written again only when it is another object. A CodeMirror `Text` comes back as a string.
   */
  snapshot(): { summary: string; pieces: Map<string, unknown> } | undefined;
}

export interface Kept {
  changed(): void;
  /** It was closed on purpose, so its edits go too. */
  discard(): void;
}

interface Slot {
  id: string;
  source: Keepable | undefined;
  /** What the store holds once the writes under way are done. */
  written: Map<string, unknown> | undefined;
  summary?: string;
  writing: Promise<boolean>;
  release(): void;
}

/** Writes edits to the browser's storage as they are made. */
class Keeper {
  /** Carries what to tell the user, once for each spell of failures. */
  readonly failed = new Emitter<string>();
  readonly #entries = new Set<Slot>();
  #database: IDBDatabase | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failing = false;
  #mayLeave = false;
  #askedToPersist = false;

  constructor() {
    addEventListener("beforeunload", () => void this.flush());
    document.addEventListener("visibilitychange", () => void this.flush());
  }

  keep(source: Keepable): Kept {
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const entry: Slot = {
      id,
      source,
      written: undefined,
      writing: Promise.resolve(true),
      release: holdDraft(id),
    };
    this.#entries.add(entry);
    // A closing page cannot wait for a connection.
    this.#connect().catch(() => {});
    return {
      changed: () => {
        this.#mayLeave = false;
        this.#timer ??= setTimeout(() => void this.#flushGently(), PAUSE_MS);
      },
      discard: () => {
        entry.source = undefined;
        void this.flush();
      },
    };
  }

  /** Says whether every edit so far is now in the store. */
  async flush(): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const written = await Promise.all([...this.#entries].map((entry) => this.#flush(entry)));
    const whole = written.every(Boolean);
    if (whole) this.#failing = false;
    return whole;
  }

  /** For a reload that the user has agreed to: it need not ask again, if this says yes. */
  async prepareToLeave(): Promise<boolean> {
    this.#mayLeave = true;
    const kept = await this.flush();
    this.#mayLeave &&= kept;
    return kept;
  }

  get mayLeave(): boolean {
    return this.#mayLeave;
  }

  async forget(id: string): Promise<void> {
    await deleteDraft(await this.#connect(), id);
  }

  async #flushGently(): Promise<void> {
    for (const entry of this.#entries) {
      try {
        while (await this.#writeAhead(entry));
      } catch (error) {
        this.#fail(entry, error);
      }
    }
    await this.flush();
  }

  /** Says whether there was so much to write that a part of it went ahead. */
  async #writeAhead(entry: Slot): Promise<boolean> {
    const some: [string, Text][] = [];
    let length = 0;
    for (const [name, piece] of entry.source?.snapshot()?.pieces ?? []) {
      if (!(piece instanceof Text) || entry.written?.get(name) === piece) continue;
      some.push([name, piece]);
      length += piece.length;
      if (length > CHARACTERS_AT_ONCE) break;
    }
    if (length <= CHARACTERS_AT_ONCE || !this.#database) return false;
    entry.written = new Map([...(entry.written ?? []), ...some]);
    await writePieces(
      this.#database,
      entry.id,
      some.map(([name, text]) => [name, text.toString()]),
    );
    return true;
  }

  async #connect(): Promise<IDBDatabase> {
    if (this.#database) return this.#database;
    const database = await openDatabase();
    for (const ending of ["close", "versionchange"]) {
      database.addEventListener(ending, () => {
        this.#database = undefined;
      });
    }
    this.#database ??= database;
    return this.#database;
  }

  async #flush(entry: Slot): Promise<boolean> {
    const earlier = entry.writing;
    entry.writing = this.#write(entry).then(
      async (wrote) => (wrote ? true : earlier),
      (error: unknown) => this.#fail(entry, error),
    );
    const written = await entry.writing;
    if (!entry.source) {
      this.#entries.delete(entry);
      entry.release();
    }
    return written;
  }

  /** Says whether there was anything to write. */
  async #write(entry: Slot): Promise<boolean> {
    if (!entry.written && !entry.source?.snapshot()) return false;
    const database = this.#database ?? (await this.#connect());
    const snapshot = entry.source?.snapshot();
    const former = entry.written ?? new Map<string, unknown>();
    entry.written = snapshot?.pieces;
    if (!entry.source || !snapshot) {
      await deleteDraft(database, entry.id);
      return true;
    }
    const changed = difference(former, snapshot.pieces);
    if (changed.size === 0 && entry.summary === snapshot.summary) return false;
    entry.summary = snapshot.summary;
    this.#askToPersist();
    const { name } = entry.source;
    const pieces = [...snapshot.pieces.keys()];
    const draft = { version: DRAFT_VERSION, id: entry.id, name, edited: Date.now(), pieces };
    if (await writeDraft(database, { ...draft, summary: snapshot.summary }, changed)) return true;
    if (former.size === 0) throw new Error("the store does not hold what was written");
    entry.written = new Map();
    await deleteDraft(database, entry.id);
    return this.#write(entry);
  }

  /** Unless asked, a browser may clear the store when it likes. Firefox passes the question on. */
  #askToPersist(): void {
    if (this.#askedToPersist) return;
    this.#askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  #fail(entry: Slot, error: unknown): boolean {
    entry.written = new Map();
    if (!entry.source?.snapshot()) return true;
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    if (!this.#failing) {
      this.failed.emit(
        `This browser’s storage is ${full ? "full" : "blocked"}, so your edits to ` +
          `${entry.source.name} would not survive a reload or a crash. Download them often.`,
      );
    }
    this.#failing = true;
    return false;
  }
}

function difference(former: Map<string, unknown>, now: Map<string, unknown>): Map<string, unknown> {
  const changed = new Map<string, unknown>();
  for (const name of former.keys()) if (!now.has(name)) changed.set(name, undefined);
  for (const [name, piece] of now) {
    if (former.get(name) !== piece) changed.set(name, piece instanceof Text ? `${piece}` : piece);
  }
  return changed;
}

export const keeper = new Keeper();

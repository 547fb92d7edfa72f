import { EditorSelection, type SelectionRange } from "@codemirror/state";
import { signal } from "@preact/signals";
import { Revision } from "../base/revision.ts";
import type { Document } from "./content.ts";
import type { Database } from "./database.ts";
import type { Place } from "./history.ts";
import type { PageBuffer } from "./page-buffer.ts";
import { isLive } from "./project.ts";

const MOST_REMEMBERED = 100;

export interface Cursor {
  document: Document;
  buffer: PageBuffer;
  /** Indexes the page's text. The cursor is at `head`. */
  range: SelectionRange;
}

/** The cursor in a database. */
export interface Location extends Omit<Cursor, "document"> {
  file: Database;
  page: number;
}

type Direction = "back" | "forward";

/** Where the cursor is, and where it has been. */
export class Navigation {
  /** The editor sets it with every keystroke. Nothing while no page is on show. */
  readonly cursor = signal<Cursor | undefined>(undefined);
  readonly #reveal: (place: Place) => void;
  readonly #trails: Record<Direction, Cursor[]> = { back: [], forward: [] };
  readonly #revision = new Revision();
  readonly #followed = new WeakSet<PageBuffer>();
  #travelling = false;

  constructor(reveal: (place: Place) => void) {
    this.#reveal = reveal;
  }

  canTravel(direction: Direction): boolean {
    this.#revision.read();
    return this.#trails[direction].some(exists);
  }

  travel(direction: Direction): void {
    this.#trails[direction] = this.#trails[direction].filter(exists);
    const target = this.#trails[direction].pop();
    if (!target) return;
    const here = this.cursor.value;
    if (here) this.#remember(direction === "back" ? "forward" : "back", here);
    const { document, buffer, range } = target;
    this.#travelling = true;
    try {
      this.#reveal({ entry: document.entry, buffer, selection: EditorSelection.create([range]) });
    } finally {
      this.#travelling = false;
      this.#revision.raise();
    }
  }

  /** For the editor, once it has shown what was asked for. */
  noteJump(from: Cursor | undefined): void {
    const here = this.cursor.value;
    if (this.#travelling || !from || (here && sameLine(from, here))) return;
    const last = this.#trails.back.at(-1);
    if (!last || !sameLine(last, from)) this.#remember("back", from);
    this.#trails.forward = [];
    this.#revision.raise();
  }

  #remember(direction: Direction, cursor: Cursor): void {
    const kept = this.#trails[direction].filter(exists);
    this.#trails[direction] = [...kept.slice(1 - MOST_REMEMBERED), { ...cursor }];
    const { buffer } = cursor;
    if (this.#followed.has(buffer)) return;
    this.#followed.add(buffer);
    buffer.changed.listen((changes) => {
      for (const one of [...this.#trails.back, ...this.#trails.forward]) {
        if (one.buffer === buffer) one.range = one.range.map(changes);
      }
    });
  }
}

function exists({ document, buffer }: Cursor): boolean {
  const project = document.entry?.project;
  return !!project?.session.projects.includes(project) && isLive(document) && !buffer.removed;
}

function sameLine(a: Cursor, b: Cursor): boolean {
  if (a.buffer !== b.buffer) return false;
  const { from, to } = b.buffer.text.lineAt(Math.min(b.range.head, b.buffer.text.length));
  return a.range.head >= from && a.range.head <= to;
}

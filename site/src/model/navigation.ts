import { type ChangeSet, EditorSelection, type SelectionRange } from "@codemirror/state";
import type { OpenFile } from "./open-file.ts";
import type { PageBuffer } from "./page-buffer.ts";
import { Signal } from "./signal.ts";

const MOST_REMEMBERED = 100;

export interface Location {
  file: OpenFile;
  page: number;
  buffer: PageBuffer;
  /** Indexes the page's text. The cursor is at `head`. */
  range: SelectionRange;
}

type Show = (file: OpenFile, page: number, selection?: EditorSelection) => Promise<void>;
type Direction = "back" | "forward";

/** Where the cursor is, and where it has been. */
export class Navigation {
  /** The file, the page, its text or the cursor has changed. This comes with every keystroke. */
  readonly moved = new Signal();
  readonly #show: Show;
  readonly #trails: Record<Direction, Location[]> = { back: [], forward: [] };
  readonly #followed = new WeakSet<PageBuffer>();
  #here: Location | undefined;
  #travelling = false;

  constructor(show: Show) {
    this.#show = show;
  }

  /** Nothing while no page is on show. */
  get here(): Location | undefined {
    return this.#here;
  }

  /** Shows a page, selects a range of it and focuses the editor. `travel("back")` returns. */
  goTo(file: OpenFile, page: number, range?: { from: number; to?: number }): Promise<void> {
    return this.#show(file, page, range && EditorSelection.single(range.from, range.to));
  }

  canTravel(direction: Direction): boolean {
    return this.#trails[direction].some(exists);
  }

  async travel(direction: Direction): Promise<void> {
    if (this.#travelling) return;
    this.#trails[direction] = this.#trails[direction].filter(exists);
    const target = this.#trails[direction].pop();
    if (!target) return;
    if (this.#here) this.#remember(direction === "back" ? "forward" : "back", this.#here);
    this.#travelling = true;
    try {
      await this.#show(target.file, target.page, EditorSelection.create([target.range]));
    } finally {
      this.#travelling = false;
    }
  }

  /** For the editor, to say where it is. */
  report(here: Location | undefined): void {
    this.#here = here;
    this.moved.emit();
  }

  /** For the frame, once it has shown what was asked for. */
  noteJump(from: Location | undefined): void {
    if (this.#travelling || !from || (this.#here && sameLine(from, this.#here))) return;
    const last = this.#trails.back.at(-1);
    if (!last || !sameLine(last, from)) this.#remember("back", from);
    this.#trails.forward = [];
  }

  #remember(direction: Direction, location: Location): void {
    const kept = this.#trails[direction].filter(({ file }) => !file.closed);
    this.#trails[direction] = [...kept.slice(1 - MOST_REMEMBERED), { ...location }];
    const { buffer } = location;
    if (this.#followed.has(buffer)) return;
    this.#followed.add(buffer);
    buffer.changed.listen((changes) => this.#follow(buffer, changes));
  }

  #follow(buffer: PageBuffer, changes: ChangeSet): void {
    for (const location of [...this.#trails.back, ...this.#trails.forward]) {
      if (location.buffer === buffer) location.range = location.range.map(changes);
    }
  }
}

function exists({ file, buffer }: Location): boolean {
  return !file.closed && !buffer.removed;
}

function sameLine(a: Location, b: Location): boolean {
  if (a.buffer !== b.buffer) return false;
  const { from, to } = b.buffer.text.lineAt(Math.min(b.range.head, b.buffer.text.length));
  return a.range.head >= from && a.range.head <= to;
}

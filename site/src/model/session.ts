import type { EditorSelection } from "@codemirror/state";
import { CoreClient } from "../core/client.ts";
import type { Result, Source } from "../core/types.ts";
import { Library } from "./library.ts";
import { OpenFile } from "./open-file.ts";
import { Signal } from "./signal.ts";

/** Everything that is open, and which of it is in view. */
export class Session {
  readonly changed = new Signal();
  /** A file has been opened and is now the active one. */
  readonly opened = new Signal<OpenFile>();
  /** A page has been asked for: the editor should take the focus, and this selection if any. */
  readonly revealed = new Signal<EditorSelection | undefined>();
  readonly core: CoreClient = new CoreClient(async (call) => {
    await this.library.replay(call);
    for (const file of this.#files) await file.replay(call);
  });
  readonly library: Library = new Library(this.core.call);
  #files: OpenFile[] = [];
  #active: OpenFile | undefined;
  #nextKey = 1;
  #navigations = 0;

  get files(): readonly OpenFile[] {
    return this.#files;
  }

  get active(): OpenFile | undefined {
    return this.#active;
  }

  async open(source: Source): Promise<Result<OpenFile>> {
    const key = this.#nextKey++;
    const opened = await this.core.call("open", key, source);
    if (!opened.ok) return opened;
    const file = new OpenFile(this.core.call, key, source, opened.value);
    file.changed.listen(() => this.changed.emit());
    this.#files = [...this.#files, file];
    this.activate(file);
    this.opened.emit(file);
    await file.check();
    return { ok: true, value: file };
  }

  async close(file: OpenFile): Promise<void> {
    this.#files = this.#files.filter((other) => other !== file);
    this.activate(this.#active === file ? this.#files.at(-1) : this.#active);
    await file.close();
  }

  activate(file: OpenFile | undefined): void {
    this.#navigations += 1;
    this.#active = file;
    this.changed.emit();
  }

  async show(file: OpenFile, page: number, selection?: EditorSelection): Promise<void> {
    const navigation = ++this.#navigations;
    const buffer = await file.buffer(page);
    if (navigation !== this.#navigations || !this.#files.includes(file)) return;
    file.tabs.show(buffer);
    this.activate(file);
    this.revealed.emit(selection);
  }

  closeTab(file: OpenFile, page: number): void {
    file.tabs.close(page);
    this.changed.emit();
  }

  /** Steps through the active file's history, and shows the page that changed. */
  async travel(direction: "undo" | "redo"): Promise<void> {
    const file = this.#active;
    const place = file?.history[direction]();
    if (file && place) await this.show(file, place.page, place.selection);
  }
}

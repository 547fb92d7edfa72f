import type { ReadonlySignal } from "@preact/signals";
import { batch, computed, type Signal, signal } from "@preact/signals";
import { fileNameOf } from "../base/paths.ts";
import type { NamedBytes } from "../platform/core/types.ts";
import type { Built, Content, Purpose, Unsaved } from "./content.ts";
import type { Edit } from "./history.ts";
import type { Pack } from "./pack.ts";
import type { Project } from "./project.ts";

/** Bytes, and what they have been opened as. It outlives being replaced, for undo to bring back. */
class Version {
  /** Nothing for the entry's original bytes. */
  readonly bytes: Uint8Array | undefined;
  readonly content = signal<Content | undefined>(undefined);

  constructor(bytes?: Uint8Array) {
    this.bytes = bytes;
  }
}

interface State {
  name: string;
  removed: boolean;
  version: Version;
}

interface Origin {
  project: Project;
  pack?: Pack;
  name: string;
  /** Its bytes, or how to get them. */
  bytes: Uint8Array | (() => Promise<Uint8Array>);
  /** It is not among the opened files or members, and is absent until it is `setRemoved(false)`. */
  added?: boolean;
}

/** A file: alone, in a folder, or in a pack. Nothing of it is read until it is asked for. */
export class Entry implements Unsaved {
  readonly project: Project;
  readonly pack: Pack | undefined;
  readonly originalName: string;
  readonly added: boolean;
  readonly #read: () => Promise<Uint8Array>;
  // A filter goes through a game's 300,000 files, so these are made only when they are needed.
  #signals: { state: Signal<State>; saved: Signal<State & { edited: boolean }> } | undefined;
  #stamp: ReadonlySignal<unknown> | undefined;
  #original: Uint8Array | undefined;
  #draft: { stamp: unknown; bytes: Promise<Uint8Array> } | undefined;

  constructor({ project, pack, name, bytes, added = false }: Origin) {
    this.project = project;
    this.pack = pack;
    this.originalName = name;
    this.added = added;
    this.#read = bytes instanceof Uint8Array ? async () => bytes : bytes;
    if (bytes instanceof Uint8Array) this.#original = bytes;
  }

  /** Its whole name in its pack, or else its path in the game. */
  get name(): string {
    return this.#state.value.name;
  }

  /** Its name and content, for going through many without following them. */
  peek(): { name: string; content?: Content } {
    return this.#signals ? this : { name: this.originalName };
  }

  /** The option of the mod that it is in, or "". */
  get option(): string {
    return this.project.folder?.partOf(this.outermost.name).option ?? "";
  }

  /** Its name, without the folder of its option. */
  get gamePath(): string {
    return (!this.pack && this.project.folder?.partOf(this.name).gamePath) || this.name;
  }

  get fileName(): string {
    return fileNameOf(this.name);
  }

  /** The name of what it builds, which for a text is not its own. */
  get builtName(): string {
    const { content } = this;
    if (content?.kind === "text") return fileNameOf(content.path);
    const isText = content?.kind === "database" && content.info.source === "text";
    return (isText && content.saveChoices[0]?.name) || this.fileName;
  }

  get removed(): boolean {
    return this.#state.value.removed;
  }

  /** Whether the tree has a row for it. */
  get listed(): boolean {
    const around = this.pack?.entry;
    if (this.added && this.removed) return false;
    return around ? around.content === this.pack && around.present : this.project.holds(this);
  }

  /** Whether a download would have it. */
  get present(): boolean {
    return !this.removed && this.listed;
  }

  get replacement(): Uint8Array | undefined {
    return this.#state.value.version.bytes;
  }

  get content(): Content | undefined {
    return this.#state.value.version.content.value;
  }

  /** The file on disk that it is, or is in. */
  get outermost(): Entry {
    return this.pack?.entry.outermost ?? this;
  }

  /** The names that lead to it, from the outermost file's. */
  get steps(): string[] {
    return [...(this.pack?.entry.steps ?? []), this.name];
  }

  get renamed(): boolean {
    return this.name !== this.originalName;
  }

  /** Whether its bytes may differ from those that it was opened with. */
  get rewritten(): boolean {
    return !!this.replacement || !!this.content?.edited;
  }

  get edited(): boolean {
    if (this.removed) return !this.added;
    return this.added || this.renamed || this.rewritten;
  }

  get unsaved(): boolean {
    const [now, saved] = [this.#state.value, this.#saved.value];
    if (now.removed || saved.removed) return now.removed !== saved.removed;
    if (now.name !== saved.name) return true;
    return now.version === saved.version ? !!this.content?.unsaved : saved.edited || this.rewritten;
  }

  get unsavedComments(): boolean {
    return !this.removed && !!this.content?.unsavedComments;
  }

  get errors(): number {
    return this.removed ? 0 : (this.content?.errors ?? 0);
  }

  /** Another value whenever its name or its bytes may have changed. */
  get stamp(): unknown {
    this.#stamp ??= computed(() => [this.#state.value, this.content?.stamp]);
    return this.#stamp.value;
  }

  get originalIfRead(): Uint8Array | undefined {
    return this.#original;
  }

  async original(): Promise<Uint8Array> {
    const bytes = this.#original ?? (await this.#read());
    this.#original ??= bytes;
    return this.#original;
  }

  /** What its content is opened from. */
  async base(): Promise<Uint8Array> {
    return this.replacement ?? this.original();
  }

  /** Opens it as whatever `open` makes of its bytes. They may be replaced meanwhile. */
  async openAs(
    open: (file: NamedBytes) => Promise<Content | undefined>,
  ): Promise<Content | undefined> {
    const { version } = this.#state.value;
    const content = await open({ name: this.fileName, bytes: await this.base() });
    if (!content) return undefined;
    batch(() => {
      version.content.value = content;
      this.#container.noteTouched(this);
      if (content.kind !== "pack") this.project.adopt(content);
    });
    return this.content;
  }

  // These give edits, for the project to commit.

  rename(name: string): Edit {
    return this.#change({ name });
  }

  setRemoved(removed: boolean): Edit {
    return this.#change({ removed });
  }

  /** Without bytes, it has its original ones again. */
  replace(bytes: Uint8Array | undefined): Edit {
    return this.#change({ version: new Version(bytes) });
  }

  async build(purpose: Purpose): Promise<Built> {
    const saved = { ...this.#state.value, edited: this.rewritten };
    const built = saved.removed ? undefined : await this.content?.build(purpose);
    if (built?.ok === false) return built;
    const markSaved = (): void =>
      batch(() => {
        built?.markSaved();
        this.#saved.value = saved;
      });
    return { ok: true, bytes: built?.bytes ?? (await this.base()), markSaved };
  }

  /** With its pending edits. It is the same array for as long as nothing changes. */
  draft(): Promise<Uint8Array> {
    const { stamp } = this;
    if (!this.content) return this.base();
    if (!this.#draft || this.#draft.stamp !== stamp) {
      const bytes = this.build("draft").then((built) => (built.ok ? built.bytes : this.base()));
      this.#draft = { stamp, bytes };
    }
    return this.#draft.bytes;
  }

  get #state(): Signal<State> {
    return this.#makeSignals().state;
  }

  get #saved(): Signal<State & { edited: boolean }> {
    return this.#makeSignals().saved;
  }

  #makeSignals(): { state: Signal<State>; saved: Signal<State & { edited: boolean }> } {
    if (this.#signals) return this.#signals;
    const state = { name: this.originalName, removed: this.added, version: new Version() };
    this.#signals = { state: signal(state), saved: signal({ ...state, edited: false }) };
    return this.#signals;
  }

  get #container(): Pack | Project {
    return this.pack ?? this.project;
  }

  #change(change: Partial<State>): Edit {
    return () => {
      const former = this.#state.value;
      this.#state.value = { ...former, ...change };
      this.#container.noteTouched(this);
      return this.#change(former);
    };
  }
}

/** The files and members that differ from what was opened. A pack stands back for its members. */
export function changesIn(entry: Entry): Entry[] {
  const { content } = entry;
  if (!entry.edited) return [];
  if (content?.kind !== "pack" || entry.removed) return [entry];
  const isItself = entry.added || entry.renamed || entry.replacement;
  return [...(isItself ? [entry] : []), ...content.touched.flatMap(changesIn)];
}

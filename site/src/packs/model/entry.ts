import type { Failure } from "../../core/types.ts";
import type { Edits } from "../../model/listed.ts";
import type { Pack } from "./pack.ts";
import type { Project } from "./project.ts";

export type Built =
  { ok: true; bytes: Uint8Array; markSaved(): void } | { ok: false; error: Failure; at: Entry };

/** A draft is for reading, not for the game: it may lack its compression and faulty edits. */
export type Purpose = "draft" | "download";

/** What an entry has been opened as. */
export interface Content extends Edits {
  readonly edited: boolean;
  readonly errors: number;
  /** Its compression, for people. */
  readonly layers?: string[];
  build(purpose: Purpose): Promise<Built>;
  close(): void;
}

interface State {
  name: string;
  removed: boolean;
  replacement: Uint8Array | undefined;
}

interface Origin {
  project: Project;
  pack?: Pack;
  name: string;
  /** Its bytes, or how to get them. */
  bytes: Uint8Array | (() => Promise<Uint8Array>);
  /** It is not among the opened files or members. */
  added?: boolean;
}

/** A file: alone, in a folder, or in a pack. Nothing of it is read until it is asked for. */
export class Entry {
  readonly project: Project;
  readonly pack: Pack | undefined;
  readonly originalName: string;
  readonly added: boolean;
  readonly #read: () => Promise<Uint8Array>;
  #original: Uint8Array | undefined;
  #state: State;
  #saved: State | undefined;
  #content: Content | undefined;
  #draft: Promise<Uint8Array> | undefined;

  constructor({ project, pack, name, bytes, added = false }: Origin) {
    this.project = project;
    this.pack = pack;
    this.originalName = name;
    this.added = added;
    this.#read = bytes instanceof Uint8Array ? async () => bytes : bytes;
    if (bytes instanceof Uint8Array) this.#original = bytes;
    this.#state = { name, removed: false, replacement: undefined };
    this.#saved = added ? { ...this.#state, removed: true } : this.#state;
  }

  /** Its whole name in its pack, or else its path from the top of the romfs. */
  get name(): string {
    return this.#state.name;
  }

  get fileName(): string {
    return this.name.slice(this.name.lastIndexOf("/") + 1);
  }

  get removed(): boolean {
    return this.#state.removed;
  }

  /** Whether it, or a pack around it, is removed. */
  get gone(): boolean {
    return this.removed || !!this.pack?.entry.gone;
  }

  get replacement(): Uint8Array | undefined {
    return this.#state.replacement;
  }

  get content(): Content | undefined {
    return this.#content;
  }

  /** The file on disk that it is, or is in. */
  get outermost(): Entry {
    return this.pack?.entry.outermost ?? this;
  }

  /** The names that lead to it, from the outermost file's. */
  get steps(): string[] {
    return [...(this.pack?.entry.steps ?? []), this.name];
  }

  /** Whether the opened files hold these very bytes under this very name. */
  get inPlace(): boolean {
    return !this.added && !this.replacement && this.name === this.originalName;
  }

  get edited(): boolean {
    if (this.removed) return !this.added;
    return !this.inPlace || !!this.#content?.edited;
  }

  get unsaved(): boolean {
    const [now, saved] = [this.#state, this.#saved];
    if (!saved || now.removed !== saved.removed) return true;
    if (now.removed) return false;
    const same = now.name === saved.name && now.replacement === saved.replacement;
    return !same || !!this.#content?.unsaved;
  }

  get unsavedComments(): boolean {
    return !this.removed && !!this.#content?.unsavedComments;
  }

  get errors(): number {
    return this.removed ? 0 : (this.#content?.errors ?? 0);
  }

  /** Is within `other`, or is it. */
  isIn(other: Entry): boolean {
    return this === other || !!this.pack?.entry.isIn(other);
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

  setContent(content: Content | undefined): void {
    const former = this.#content;
    this.#content = content;
    former?.close();
    this.touch();
  }

  rename(name: string): void {
    this.#change({ name });
  }

  setRemoved(removed: boolean): void {
    this.#change({ removed });
  }

  /** Drops whatever it was opened as. Without bytes, it has its original ones again. */
  replace(bytes: Uint8Array | undefined): void {
    // The last download may hold edits that go with the content.
    const downloadedEdits = this.#content?.edited && !this.#content.unsaved;
    if (downloadedEdits) this.#saved = undefined;
    this.#state = { ...this.#state, replacement: bytes };
    this.setContent(undefined);
  }

  /** Drops whatever it was opened as, but keeps the edits, which `bytes` hold. */
  settle(bytes: Uint8Array): void {
    const { unsaved } = this;
    this.#state = { ...this.#state, replacement: bytes };
    this.#saved = unsaved ? undefined : this.#state;
    this.setContent(undefined);
  }

  /** To be called when anything about it has changed. */
  touch(): void {
    this.#draft = undefined;
    (this.pack ?? this.project).noteTouched(this);
  }

  async build(purpose: Purpose): Promise<Built> {
    const state = this.#state;
    const content = state.removed ? undefined : this.#content;
    const built = await content?.build(purpose);
    if (built?.ok === false) return built;
    const markSaved = (): void => {
      built?.markSaved();
      this.#saved = state;
      this.project.changed.emit();
    };
    return { ok: true, bytes: built?.bytes ?? (await this.base()), markSaved };
  }

  /** The same array for as long as nothing changes. */
  async draft(): Promise<Uint8Array> {
    if (!this.#content) return this.base();
    this.#draft ??= this.build("draft").then((built) => (built.ok ? built.bytes : this.base()));
    return this.#draft;
  }

  #change(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    this.pack?.noteRearranged();
    this.touch();
  }
}

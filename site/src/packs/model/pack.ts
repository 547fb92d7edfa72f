import type { PackChange, PackContents } from "../../core/services/packs.ts";
import type { Opened, PackContext, Position } from "../seam.ts";
import { type Directory, directoryOf } from "./directory.ts";
import { type Built, type Content, Entry, type Purpose } from "./entry.ts";

/** An open archive. Its members keep their own edits, which a build gathers. */
export class Pack implements Content, PackContext {
  readonly entry: Entry;
  readonly layers: string[];
  readonly #base: Uint8Array;
  readonly #members: Entry[];
  readonly #touched = new Set<Entry>();
  #tree: Directory | undefined;
  #byName: Map<string, Entry> | undefined;

  constructor(entry: Entry, base: Uint8Array, { layers, members }: PackContents) {
    this.entry = entry;
    this.layers = layers;
    this.#base = base;
    // Copied when read, as a view would take the whole archive along to the worker.
    this.#members = members.map(
      ({ name, bytes }) =>
        new Entry({ project: entry.project, pack: this, name, bytes: async () => bytes.slice() }),
    );
  }

  get path(): string {
    return this.entry.name;
  }

  get pack(): Pack | undefined {
    return this.entry.pack;
  }

  /** Removed ones too. */
  get members(): readonly Entry[] {
    return this.#members;
  }

  /** The number of members that a build would have. */
  get size(): number {
    return this.#members.length - this.touched.filter(({ removed }) => removed).length;
  }

  /** The members that have been opened or changed. */
  get touched(): Entry[] {
    return [...this.#touched];
  }

  get tree(): Directory {
    this.#tree ??= directoryOf(this.#members);
    return this.#tree;
  }

  get edited(): boolean {
    return this.touched.some((member) => member.edited);
  }

  get unsaved(): boolean {
    return this.touched.some((member) => member.unsaved);
  }

  get unsavedComments(): boolean {
    return this.touched.some((member) => member.unsavedComments);
  }

  get errors(): number {
    return this.touched.reduce((sum, member) => sum + member.errors, 0);
  }

  /** Never one that is removed. */
  member(name: string): Entry | undefined {
    return this.#present().get(name);
  }

  memberNames(): string[] {
    return [...this.#present().keys()];
  }

  async readMember(name: string): Promise<Uint8Array | undefined> {
    return this.member(name)?.draft();
  }

  read(): Promise<Uint8Array> {
    return this.entry.draft();
  }

  async openMember(name: string, position?: Position): Promise<Opened | undefined> {
    const member = this.member(name);
    return member && this.entry.project.owner.open(member, position);
  }

  add(name: string, bytes: Uint8Array): Entry {
    const { project } = this.entry;
    const member = new Entry({ project, pack: this, name, bytes, added: true });
    this.#members.push(member);
    this.noteRearranged();
    member.touch();
    return member;
  }

  noteTouched(member: Entry): void {
    this.#touched.add(member);
    if (this.entry.content === this) this.entry.touch();
  }

  noteRearranged(): void {
    this.#tree = undefined;
    this.#byName = undefined;
    this.entry.project.rearranged.emit();
  }

  async build(purpose: Purpose): Promise<Built> {
    const changes: PackChange[] = [];
    const marks: (() => void)[] = [];
    for (const member of this.touched) {
      const built = await member.build(purpose);
      if (!built.ok) return built;
      marks.push(built.markSaved);
      if (member.edited) changes.push(changeOf(member, built.bytes));
    }
    const markSaved = (): void => {
      for (const mark of marks) mark();
    };
    if (changes.length === 0) return { ok: true, bytes: this.#base, markSaved };
    const file = { name: this.entry.fileName, bytes: this.#base };
    const { call } = this.entry.project.owner;
    const written = await call("packs.rewrite", file, changes, purpose === "draft");
    return written.ok
      ? { ok: true, bytes: written.value, markSaved }
      : { ...written, at: this.entry };
  }

  close(): void {
    for (const member of this.touched) member.setContent(undefined);
    this.entry.project.clearView();
    this.entry.project.rearranged.emit();
  }

  #present(): Map<string, Entry> {
    this.#byName ??= new Map(
      this.#members.filter((member) => !member.removed).map((member) => [member.name, member]),
    );
    return this.#byName;
  }
}

function changeOf(member: Entry, bytes: Uint8Array): PackChange {
  if (member.added) return { kind: "add", name: member.name, bytes };
  const name = member.originalName;
  if (member.removed) return { kind: "remove", name };
  return { kind: "change", name, newName: member.name === name ? undefined : member.name, bytes };
}

import { computed, signal, untracked } from "@preact/signals";
import type { PackChange, PackContents } from "../platform/core/types.ts";
import type { Buildable, Built, Purpose } from "./content.ts";
import { type Directory, directoryOf } from "./directory.ts";
import { Entry } from "./entry.ts";

/** An open archive. Its members keep their own edits, which a build gathers. */
export class Pack implements Buildable {
  readonly kind = "pack";
  readonly entry: Entry;
  readonly layers: string[];
  readonly #base: Uint8Array;
  readonly #members: Entry[];
  readonly #touched = signal<Entry[]>([]);
  readonly #stamp = computed(() => this.touched.map(({ stamp }) => stamp));
  /** Spares going through thousands of members at each keystroke. */
  readonly #arrangement = computed(() =>
    JSON.stringify(
      this.touched.flatMap((one) =>
        one.added || one.renamed || one.removed ? [[one.name, one.removed]] : [],
      ),
    ),
  );
  readonly #listed = computed(() => {
    this.#arrangement.value;
    return untracked(() => {
      const members = this.#members.filter(({ added, removed }) => !(added && removed));
      const present = members.filter(({ removed }) => !removed);
      return { tree: directoryOf(members), byName: new Map(present.map((one) => [one.name, one])) };
    });
  });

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

  /** Those that a build would have. */
  get members(): Entry[] {
    return [...this.#listed.value.byName.values()];
  }

  get size(): number {
    return this.#listed.value.byName.size;
  }

  /** The members that have been opened or changed. */
  get touched(): Entry[] {
    return this.#touched.value;
  }

  get tree(): Directory {
    return this.#listed.value.tree;
  }

  get stamp(): unknown {
    return this.#stamp.value;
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
    return this.#listed.value.byName.get(name);
  }

  /** The new member is absent until its `setRemoved(false)` is committed. */
  create(name: string, bytes: Uint8Array): Entry {
    const member = new Entry({ project: this.entry.project, pack: this, name, bytes, added: true });
    this.#members.push(member);
    return member;
  }

  noteTouched(member: Entry): void {
    if (!this.touched.includes(member)) this.#touched.value = [...this.touched, member];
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
    const { call } = this.entry.project.session.core;
    const written = await call("packs.rewrite", file, changes, purpose === "draft");
    return written.ok ? { ok: true, bytes: written.value, markSaved } : written;
  }
}

function changeOf(member: Entry, bytes: Uint8Array): PackChange {
  if (member.added) return { kind: "add", name: member.name, bytes };
  const name = member.originalName;
  if (member.removed) return { kind: "remove", name };
  return { kind: "change", name, newName: member.renamed ? member.name : undefined, bytes };
}

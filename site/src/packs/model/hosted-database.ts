import type { OpenFile } from "../../model/open-file.ts";
import type { Built, Content, Entry } from "./entry.ts";

/** An XLink database that was opened from a pack or a folder, and is edited like any other. */
export class HostedDatabase implements Content {
  readonly file: OpenFile;
  readonly #entry: Entry;
  readonly #onClose: () => void;

  constructor(entry: Entry, file: OpenFile, onClose: () => void) {
    this.#entry = entry;
    this.file = file;
    this.#onClose = onClose;
    let { revision } = file;
    file.changed.listen(() => {
      if (file.revision === revision) return entry.project.changed.emit();
      revision = file.revision;
      entry.touch();
    });
  }

  get edited(): boolean {
    return this.file.history.hasEdits;
  }

  get unsaved(): boolean {
    return this.file.unsaved;
  }

  get unsavedComments(): boolean {
    return this.file.unsavedComments;
  }

  get errors(): number {
    return this.file.problems.errors.length;
  }

  async build(): Promise<Built> {
    const at = this.#entry;
    if (!this.edited && !this.unsaved) return { ok: true, bytes: await at.base(), markSaved() {} };
    const built = await this.file.build("original");
    if (!built.ok) return { ...built, at };
    let bytes: Uint8Array = new Uint8Array(await built.value.blob.arrayBuffer());
    // It was opened with its archives around it, whose other members may have changed since.
    for (const name of this.file.source.member?.split("//") ?? []) {
      const read = await at.project.owner.call("packs.read", { name: this.file.name, bytes });
      if (!read.ok) return { ...read, at };
      const member = read.value.members.find((one) => one.name === name);
      if (!member) throw new Error(`${this.file.name} has lost its member ${name}`);
      bytes = member.bytes.slice();
    }
    return { ok: true, bytes, markSaved: built.value.markSaved };
  }

  close(): void {
    this.#onClose();
  }
}

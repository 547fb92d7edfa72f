import type { Bytes } from "../../base/bytes.ts";
import { fileHandleOf, obtainLeave, writeTo } from "../../platform/files/handles.ts";
import { isCancellation } from "../../platform/files/picking.ts";
import { confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { toast } from "../../ui/notices.tsx";

/** The file on disk that something was opened from. */
export class FileHome {
  readonly #name: string;
  readonly #opened: Uint8Array;
  #handle: FileSystemFileHandle | undefined;
  #expected: Uint8Array;

  constructor(name: string, opened: Uint8Array) {
    this.#name = name;
    this.#opened = opened;
    this.#expected = opened;
  }

  /** Whether it has been saved to, so that saving again asks nothing. */
  get established(): boolean {
    return !!this.#handle;
  }

  /** Says whether the file now holds what `build` gave. The browser swaps it in only when whole. */
  async save(build: () => Promise<Uint8Array | undefined>): Promise<boolean> {
    try {
      const handle = this.#handle ?? (await this.#askForHandle());
      const content = handle && (await build());
      if (!content || !(await this.#mayReplace(handle))) return false;
      await writeTo(handle, new Blob([content as Bytes]));
      this.#handle = handle;
      this.#expected = content;
      toast(`Saved ${handle.name}.`);
      return true;
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.#handle = undefined;
      await showFailure(`Cannot save ${this.#name}`, {
        message: `The browser says: ${error.message} The file is as it was. Download still works.`,
      });
      return false;
    }
  }

  async #askForHandle(): Promise<FileSystemFileHandle | undefined> {
    const known = await fileHandleOf(this.#opened);
    const sure = await confirm({
      title: `Save over ${this.#name}?`,
      paragraphs: [
        "This replaces the file on your disk, now and whenever you press Ctrl+S. Do it to the " +
          "copy in your mod: you will need the game’s own file unchanged, to combine mods.",
        ...(known ? [] : ["The browser needs you to pick the file once more."]),
      ],
      accept: known ? "Save" : "Pick the file…",
      decline: "Cancel",
    });
    const handle = sure ? (known ?? (await pickHandle())) : undefined;
    if (!handle || (await obtainLeave(handle, "readwrite"))) {
      return handle;
    }
    toast(`${handle.name} was not saved, as the browser has no leave to change it.`, {
      tone: "warning",
    });
    return undefined;
  }

  async #mayReplace(handle: FileSystemFileHandle): Promise<boolean> {
    const present = new Uint8Array(await (await handle.getFile()).arrayBuffer());
    if (indexedDB.cmp(present, this.#expected) === 0) return true;
    return confirm({
      title: `${handle.name} has other content`,
      paragraphs: [
        "It is not as it was when you opened or last saved it: another program has changed it, " +
          "or it is another file. Saving discards what it holds now.",
      ],
      accept: "Replace it",
      decline: "Cancel",
      destructive: true,
    });
  }
}

async function pickHandle(): Promise<FileSystemFileHandle | undefined> {
  try {
    return (await window.showOpenFilePicker?.())?.[0];
  } catch (error) {
    if (isCancellation(error)) return undefined;
    throw error;
  }
}

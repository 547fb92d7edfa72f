import { Signal } from "../model/signal.ts";
import { pickFolder } from "../ui/file-input.ts";
import type { Desk } from "./desk.ts";
import { loadEntry } from "./flows/open-entry.ts";
import { openFolder } from "./flows/open-folder.ts";
import { Entry } from "./model/entry.ts";
import { Folder } from "./model/folder.ts";
import { Pack } from "./model/pack.ts";
import type { GameFiles, Opened, Position } from "./seam.ts";

/** Finds the game's files among all that is open. */
export class OpenGameFiles implements GameFiles {
  readonly changed = new Signal();
  readonly #desk: Desk;

  constructor(desk: Desk) {
    this.#desk = desk;
  }

  get folder(): Folder | undefined {
    return this.#desk.projects.map(({ root }) => root).find((root) => root instanceof Folder);
  }

  get hasFolder(): boolean {
    return this.folder !== undefined;
  }

  async readFile(path: string): Promise<Uint8Array | undefined> {
    return (await this.#find(path))?.draft();
  }

  async listFiles(folder: string): Promise<string[]> {
    const start = folder.replace(/(?<=[^/])$/, "/");
    const loose = this.#loose().filter(({ name, fileName }) => name === start + fileName);
    const entries = [...((await this.folder?.entriesIn(folder)) ?? []), ...loose];
    return [...new Set(entries.map(({ fileName }) => fileName))];
  }

  async openPath(path: string, member?: string, position?: Position): Promise<Opened | undefined> {
    let entry = await this.#find(path);
    for (const name of member ? member.split("//") : []) {
      const content = entry && (await loadEntry(this.#desk, entry));
      entry = content instanceof Pack ? content.member(name) : undefined;
    }
    return entry && this.#desk.open(entry, position);
  }

  async chooseFolder(): Promise<void> {
    const picked = await pickFolder();
    if (picked) await openFolder(this.#desk.session, picked);
  }

  #loose(): Entry[] {
    return this.#desk.projects.map(({ root }) => root).filter((root) => root instanceof Entry);
  }

  // A loose file whose folder cannot be guessed goes by its name alone.
  async #find(path: string): Promise<Entry | undefined> {
    const loose = this.#loose().findLast((entry) => {
      const own = entry.project.pathOf(entry);
      return own === path || (!own.includes("/") && path.endsWith(`/${own}`));
    });
    return loose ?? this.folder?.entry(path);
  }
}

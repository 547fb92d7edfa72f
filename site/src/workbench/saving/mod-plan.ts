import { type Signal, signal } from "@preact/signals";
import { faultOfZipPath, toZipPath } from "../../base/zip-path.ts";
import type { Project } from "../../model/project.ts";
import {
  addSizeTable,
  asFile,
  type BuiltFile,
  gatherFolder,
  type Shipped,
  ship,
} from "../../model/shipment.ts";
import type { BuildOrder } from "../../platform/core/services/mods.ts";
import type { Result } from "../../platform/core/types.ts";

/** A file that was opened alone, whose place in the mod is a guess that the user can correct. */
export interface PlannedFile {
  file: BuiltFile;
  typed: string;
  included: boolean;
}

export interface Outcome {
  /** What is wrong with each path. With any, nothing was built. */
  faults: (string | undefined)[];
  result?: Result<Shipped>;
}

/** What goes into a mod's zip, and the building of it. */
export class ModPlan {
  readonly project: Project;
  readonly files: Signal<PlannedFile[]>;
  readonly rules = signal({ changesAllCopies: false, force: false });
  readonly #built: BuiltFile[];

  constructor(project: Project, built: BuiltFile[]) {
    this.project = project;
    this.#built = built;
    this.files = signal(
      project.folder ? [] : built.map((file) => ({ file, typed: file.path, included: true })),
    );
  }

  get parts(): BuiltFile[] {
    return this.project.folder ? this.#built : this.#included.map(({ file }) => file);
  }

  /** A table that was opened by itself never takes the place of a folder's own. */
  get takesTable(): boolean {
    return !this.project.folder?.landmark("sizes");
  }

  update(file: PlannedFile, change: Partial<PlannedFile>): void {
    this.files.value = this.files.value.map((one) => (one === file ? { ...one, ...change } : one));
  }

  async build(form: BuildOrder["form"]): Promise<Outcome> {
    const { session, folder, title } = this.project;
    const faults = await Promise.all(this.files.value.map((file) => this.#faultOf(file)));
    if (faults.some(Boolean) || (!folder && this.#included.length === 0)) return { faults };
    const files = new Map(
      this.#included.map(({ file, typed }) => [
        toZipPath(typed),
        asFile(toZipPath(typed), file.bytes),
      ]),
    );
    const gathered = folder && (await gatherFolder(this.project, folder, this.#built));
    if (gathered?.ok === false) return { faults, result: gathered };
    const shipment = gathered?.value ?? { title, game: [], files };
    const table = session.sizeTable.value;
    if (table && this.takesTable) await addSizeTable(session, shipment, table);
    const { changesAllCopies, force } = this.rules.value;
    const checking = force ? "lenient" : "strict";
    return { faults, result: await ship(session, shipment, { form, changesAllCopies, checking }) };
  }

  get #included(): PlannedFile[] {
    return this.files.value.filter(({ included }) => included);
  }

  async #faultOf(file: PlannedFile): Promise<string | undefined> {
    if (!file.included) return undefined;
    const path = toZipPath(file.typed);
    const others = this.#included
      .filter((other) => other !== file)
      .map(({ typed }) => toZipPath(typed));
    const fault = faultOfZipPath(path, others);
    if (fault || (await this.project.session.core.call("mods.place", path)).hasFolder) return fault;
    return "Type the folder that this file has in the game, under romfs/ or content/. If it came out of a pack, open that pack and replace the member instead.";
  }
}

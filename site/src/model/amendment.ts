// Requests about the mod as it stands: checking it, and having the core change its files.

import { MANIFEST, patchedName } from "../base/names.ts";
import { folderOf } from "../base/paths.ts";
import type { Output } from "../platform/core/services/mods.ts";
import type { Cloned, CloneOptions, Finding, OnlyCopies, Result } from "../platform/core/types.ts";
import { invalid } from "./content.ts";
import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import type { Edit } from "./history.ts";
import { pathInTree, placeIn } from "./layer.ts";
import { followMain } from "./options.ts";
import type { Project } from "./project.ts";
import { putInto } from "./rewrite.ts";
import {
  asFile,
  type BuiltFile,
  changedFiles,
  folderFor,
  type Gathered,
  gatherFolder,
  type Shipment,
  ship,
  withoutSharedPaths,
  withShared,
} from "./shipment.ts";

/** By their paths in the tree. One without bytes goes. */
export type NewFiles = Map<string, Uint8Array | undefined>;

/** `place` is a path in the tree, which may lead into a pack. */
export type ModProblem = Finding & { place?: string };

const builds = new WeakMap<Entry, { stamp: unknown; file: BuiltFile }>();

/** Other values whenever the mod has been edited, but not when a file is only opened. */
export function editsOf({ folder, changes }: Project): unknown[] {
  return [folder?.layers, ...changes.map(({ stamp }) => stamp)];
}

/** A mod over its game, as it was at one moment. */
export class StandingMod {
  readonly #project: Project;
  readonly #folder: Folder;
  readonly #shipment: Gathered;
  readonly #edits: unknown[];

  private constructor(project: Project, folder: Folder, shipment: Gathered, edits: unknown[]) {
    this.#project = project;
    this.#folder = folder;
    this.#shipment = shipment;
    this.#edits = edits;
  }

  /** Asks nothing, and fails if a text has errors. */
  static async of(project: Project): Promise<Result<StandingMod>> {
    const { folder } = project;
    if (!folder?.game.length) return invalid("this needs the game; open it first");
    const edits = editsOf(project);
    const files: BuiltFile[] = [];
    for (const entry of changedFiles(project)) {
      const { stamp, name: path, builtName: name } = entry;
      let known = builds.get(entry);
      if (!known || known.stamp !== stamp) {
        const built = await entry.build("download");
        if (!built.ok) return built;
        known = { stamp, file: { ...built, entry, name, path: folderOf(path) + name } };
        builds.set(entry, known);
      }
      files.push(known.file);
    }
    const gathered = await gatherFolder(project, folder, files);
    if (!gathered.ok) return gathered;
    return { ok: true, value: new StandingMod(project, folder, gathered.value, edits) };
  }

  get isCurrent(): boolean {
    const now = editsOf(this.#project);
    return now.length === this.#edits.length && now.every((one, at) => one === this.#edits[at]);
  }

  async check(): Promise<Result<{ problems: ModProblem[] }>> {
    if (this.#shipment.files.size === 0) return { ok: true, value: { problems: [] } };
    return this.#ask(true, async (game, mod) => {
      const found = await this.#jobs.call("mods.check", game, mod);
      if (!found.ok) return withoutSharedPaths<never>(found);
      const problems: ModProblem[] = [];
      for (const one of found.value.problems)
        problems.push({ ...one, place: await this.#placeOf(one, mod) });
      return withoutSharedPaths({ ok: true, value: { problems } });
    });
  }

  async fix(finding: Finding): Promise<Result<{ files: NewFiles }>> {
    const fixed = await this.#ask(true, (game, mod) =>
      this.#jobs.call("mods.fix", game, mod, finding),
    );
    if (fixed.ok && fixed.value.output.length === 0) return invalid("another file is in the way");
    const { option = "", fix } = finding;
    const made = await this.#build(fixed, option);
    for (const { kind, file } of fix?.changes ?? []) {
      if (made.ok && kind === "move")
        made.value.files.set(this.#folder.pathIn(option, file), undefined);
    }
    return made;
  }

  async clone(
    order: { donor: string; name: string } & CloneOptions,
  ): Promise<Result<Cloned & { files: NewFiles }>> {
    return this.#build(
      await this.#ask(false, (game, mod) => this.#jobs.call("mods.clone", game, mod, order)),
    );
  }

  /** Gives a member's new content to every pack that has a copy of it. */
  async changeAllCopies(onlyCopies: OnlyCopies, option = ""): Promise<Result<{ files: NewFiles }>> {
    const order = { changesAllCopies: true, onlyCopies };
    const built = await this.#finish(this.#shipment.files, option, order);
    return built.ok ? { ok: true, value: { files: built.value } } : built;
  }

  /** As one step of undo. Says whether the mod was still the same, and so has been changed. */
  async take(files: NewFiles): Promise<boolean> {
    const edits: Edit[][] = [];
    for (const [path, bytes] of files)
      edits.push(await putInto(this.#folder, path, bytes && (await this.#asKept(path, bytes))));
    if (!this.isCurrent) return false;
    this.#project.commit(edits.flat(), this.#project.inView);
    return true;
  }

  /** An option's file is kept without the edits to the main part. */
  async #asKept(path: string, bytes: Uint8Array): Promise<Uint8Array> {
    const { option, gamePath } = this.#folder.partOf(path);
    const edit = option ? this.#shipment.mainEdits.get(gamePath) : undefined;
    const kept =
      edit && (await followMain(this.#project, gamePath, [edit.now, edit.opened], bytes));
    return kept?.ok ? kept.value : bytes;
  }

  get #jobs() {
    return this.#project.session.jobs;
  }

  #ask<T>(asSource: boolean, request: (game: string[], mod: string) => Promise<T>): Promise<T> {
    const files = new Map(this.#shipment.files);
    // A source's size table is left to the build.
    if (asSource) files.set(MANIFEST.name, asFile(MANIFEST.name, new Blob([MANIFEST.text])));
    return withShared(this.#project.session, folderFor({ ...this.#shipment, files }), (mod) =>
      request(this.#shipment.game, mod),
    );
  }

  /** A finding names a file of the mod, one of the game's folder, or a game path. */
  async #placeOf({ file, option = "" }: Finding, mod: string): Promise<string | undefined> {
    if (file.startsWith(`${mod}/`)) return this.#inTree(file.slice(mod.length + 1));
    if (file.indexOf("/") <= 0) return undefined;
    const own = this.#folder.pathIn(option, file);
    return option && (await this.#folder.entry(own.split("//")[0] ?? "")) ? own : file;
  }

  #inTree(place: string): string | undefined {
    return pathInTree(this.#folder.mod?.layout, this.#shipment.edition, place);
  }

  /** The core keeps each binary of the mod one, and writes the rest as source, to be built. */
  async #build<T>(
    written: Result<T & { output: Output }>,
    option = "",
  ): Promise<Result<T & { files: NewFiles }>> {
    if (!written.ok) return withoutSharedPaths<never>(written);
    const { output } = written.value;
    const { files, edition } = this.#shipment;
    const source: Shipment["files"] = new Map();
    for (const [place, content] of output) {
      const path = this.#inTree(place);
      if (files.has(place) || !path) continue;
      source.set(place, asFile(place, content));
      // An option's patch goes on top of the main part's file.
      const { gamePath } = this.#folder.partOf(patchedName(path) ?? path);
      const main = placeIn(this.#folder.mod?.layout, edition, gamePath);
      const beneath = option && files.get(main);
      if (beneath) source.set(main, beneath);
    }
    const built = await this.#finish(source, option);
    if (!built.ok) return built;
    for (const [place, content] of output) {
      const path = files.has(place) && this.#inTree(place);
      if (path) built.value.set(path, new Uint8Array(await content.arrayBuffer()));
    }
    return { ok: true, value: { ...written.value, files: built.value } };
  }

  /** Builds them, and gives the files of one option or of the main part. */
  async #finish(files: Shipment["files"], option: string, rules = {}): Promise<Result<NewFiles>> {
    const made: NewFiles = new Map();
    if (files.size === 0) return { ok: true, value: made };
    const { session } = this.#project;
    const order = { form: "folder", checking: "none", ...rules } as const;
    const built = await ship(session, { ...this.#shipment, files }, order);
    if (!built.ok) return built;
    const { written, problems, output } = built.value;
    if (!written)
      return { ok: false, error: { kind: "invalid", message: "nothing was changed", problems } };
    for (const [place, content] of output) {
      const found = await session.core.call("mods.place", place);
      if (found.inTree && found.option === option && found.landmark !== "sizes")
        made.set(found.inTree, new Uint8Array(await content.arrayBuffer()));
    }
    return { ok: true, value: made };
  }
}

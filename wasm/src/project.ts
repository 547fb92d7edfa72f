import { Bridge, mapResult } from "./bridge.ts";
import type { Files } from "./files.ts";
import { ProjectFile } from "./project-file.ts";
import type {
  Assembly,
  BuildOptions,
  Cloned,
  CloneOptions,
  ConvertOptions,
  EditsMade,
  FileOptions,
  Finding,
  ModComparison,
  Patch,
  Preference,
  ProjectOptions,
  RaisedSizes,
  Renamed,
  Searched,
  Value,
  Written,
} from "./project-types.ts";
import type { Request } from "./requests.ts";
import { StagedFiles } from "./staged-files.ts";
import type { FileProblem, Result } from "./types.ts";

/** A value to set, or a patch to apply. */
export type EditStep = { file: ProjectFile } & ({ path: string; value: Value } | { patch: Patch });

/** Loads the core. Each project has a WebAssembly instance of its own. */
export async function openProject(options: ProjectOptions): Promise<Result<Project>> {
  const staged = new StagedFiles(options.files);
  const project = new Project(await Bridge.create({}, staged), staged, options);
  return mapResult(project.mount(options), () => project);
}

/**
 * A game, which is never written, and a mod over it; either may be missing. A path is one of the
 * project's `files`, unless it is called a game path. It may lead into a zip, as `mod.zip/romfs/a`,
 * and into an archive, as `A.pack.zs//member`. A call that fails has written nothing.
 */
export class Project {
  /** @internal */
  readonly bridge: Bridge;
  /** About the schema. */
  readonly warnings: FileProblem[] = [];
  readonly #files: Files;
  readonly #staged: StagedFiles;
  readonly #mod: string | undefined;

  /** @internal */
  constructor(bridge: Bridge, staged: StagedFiles, { files, mod }: ProjectOptions) {
    this.bridge = bridge;
    this.#files = files;
    this.#staged = staged;
    this.#mod = this.#normal(mod);
  }

  /** Opens a binary or a text. An archive that has just one database stands for that. */
  open(path: string, options: FileOptions = {}): Result<ProjectFile> {
    const request = this.#opening(path, options);
    const output = request.output ?? request.file.path;
    return mapResult(
      this.bridge.call("open", request),
      ({ documents, warnings }) => new ProjectFile(this, documents[0], output, warnings),
    );
  }

  /** Opens the file that the game would load from a game path. `save` puts it in the mod. */
  load(gamePath: string): Result<ProjectFile> {
    const [path = "", ...members] = this.#normal(gamePath).split("//");
    const within = (file: string): string => [file, ...members].join("//");
    const found = this.locate(path);
    if (!found.ok) return found;
    if (found.value === null) return invalid(`neither the mod nor the game has ${path}`);
    if (this.#mod === undefined) return this.open(within(found.value));
    const place = this.bridge.call("placeInMod", { mod: this.#mod, path });
    return place.ok ? this.open(within(found.value), { output: within(place.value) }) : place;
  }

  /** Opens a file, and then its versions for `merge` or `diff`: binaries, texts or patches. */
  openVersions(
    original: string,
    versions: string[],
    options: FileOptions & { prefer?: Preference } = {},
  ): Result<[ProjectFile, ...ProjectFile[]]> {
    const opening = { ...this.#opening(original, options), use: "work" } as const;
    const opened = this.bridge.call("openVersions", {
      original: opening,
      versions: this.near(...versions).map((path) => ({ path })),
      prefer: options.prefer,
    });
    return mapResult(opened, ({ documents: [first, ...rest], warnings }) => [
      new ProjectFile(this, first, opening.output, warnings),
      ...rest.map((id) => new ProjectFile(this, id, undefined, [])),
    ]);
  }

  /** The path of the file that the game would load from a game path: the mod's, or else its own. */
  locate(gamePath: string): Result<string | null> {
    const mounted = this.#mountMod();
    return mounted.ok ? this.bridge.call("locate", { path: this.#normal(gamePath) }) : mounted;
  }

  /** The game paths of the mod's files. */
  list(): Result<string[]> {
    const mounted = this.#mountMod();
    return mounted.ok ? this.bridge.call("listMod", {}) : mounted;
  }

  /** Makes all of the edits, in any number of files, or none. */
  edit(steps: EditStep[], { prefer }: { prefer?: Preference } = {}): Result<EditsMade> {
    const described = steps.map((step) => {
      const document = this.idOf(step.file);
      if (!("patch" in step)) return { document, path: step.path, value: String(step.value) };
      const { patch } = step;
      const isGiven = typeof patch === "string" || ArrayBuffer.isView(patch);
      const source = isGiven ? { path: "patch", bytes: patch } : { path: this.#normal(patch.path) };
      return { document, patch: source };
    });
    return this.bridge.call("edit", { steps: described, prefer });
  }

  /** Writes all of the files or none. Several may be members of one archive. */
  save(outputs: (ProjectFile | { file: ProjectFile; path?: string })[]): Result<Written> {
    return this.#staged.asOneStep(() => {
      const all: Written = { warnings: [], backups: [] };
      const taken = new Set<string>();
      for (const one of outputs) {
        const { file, path: given } = "file" in one ? one : { file: one, path: undefined };
        const [path] = this.near(given ?? file.output);
        if (path === undefined) return invalid("this file has no place yet; give a path");
        if (taken.has(path)) return invalid(`two files would be saved as ${path}`);
        taken.add(path);
        const written = this.bridge.call("write", {
          outputs: [{ document: this.idOf(file), path }],
        });
        if (!written.ok) return written;
        all.warnings.push(...written.value.warnings);
        all.backups.push(...written.value.backups);
      }
      return { ok: true, value: all };
    });
  }

  /** Between a binary and its text, or between an archive or a folder and a tree of texts. */
  convert(from: string, to: string, options: ConvertOptions = {}): Result<Written> {
    const [input, base, output] = this.near(from, options.base, to);
    return this.bridge.call("convert", { ...options, input, base, output });
  }

  /** The problems of a file or a folder, by default the mod. With a base only new ones, or `all`. */
  check(path?: string, options: FileOptions & { all?: boolean } = {}): Result<Finding[]> {
    const what = this.#opening(this.#modOr(path), options);
    return this.bridge.call("check", { what, all: options.all });
  }

  /** Applies the fixes that `check` gave for a mod's folder, all or none, and says how many. */
  fix(findings: Finding[], mod?: string): Result<number> {
    return this.bridge.call("applyFixes", { mod: this.#modOr(mod), findings });
  }

  /** Every name, key and string that holds `text`, in a folder, a zip or a file: by default the mod. */
  find(text: string, where?: string): Result<Searched> {
    const [path] = this.near(this.#modOr(where));
    return this.bridge.call("searchWithin", { file: { path }, text });
  }

  /** Likewise, what refers to the file, actor, user or asset of exactly this name. */
  references(name: string, where?: string): Result<Searched> {
    const [path] = this.near(this.#modOr(where));
    return this.bridge.call("searchWithin", { file: { path }, text: name, references: true });
  }

  /** Renames a member or a user in the mod's folder, and mends all that refers to it. */
  rename(from: string, to: string): Result<Renamed> {
    return this.bridge.call("renameInMod", { mod: this.#modOr(undefined), from, to });
  }

  /** What a mod, by default the project's, really changes in the game. */
  compare(mod?: string): Result<ModComparison> {
    return this.bridge.call("compareMod", { mod: this.#modOr(mod) });
  }

  /** Writes a mod's source: a patch for each of the game's files that it changes, the rest as text. */
  writeSource(output: string, mod?: string): Result<ModComparison> {
    return this.bridge.call("compareMod", { mod: this.#modOr(mod), output: this.#normal(output) });
  }

  /** Makes a finished mod, with its size table, from the project's. `output` may be a zip. */
  build(output: string, options: BuildOptions = {}): Result<Assembly> {
    return this.mergeMods([this.#modOr(undefined)], output, options);
  }

  /** Makes one finished mod from several, which may be sources. */
  mergeMods(mods: string[], output: string, options: BuildOptions = {}): Result<Assembly> {
    const { prefer, choices, onto, allCopies, force } = options;
    return this.bridge.call("assemble", {
      mods: this.near(...mods),
      output: this.#normal(output),
      settlement: { prefer, choices },
      onto: this.#normal(onto),
      changesAllCopies: allCopies,
      checking: force ? "lenient" : "strict",
      options: options.options,
    });
  }

  /** Adds an actor of Tears of the Kingdom to the mod's source, as a copy of `donor`. */
  clone(donor: string, name: string, options: CloneOptions = {}): Result<Cloned> {
    return this.bridge.call("clone", { ...options, donor, name, output: this.#modOr(undefined) });
  }

  /** Writes a size table whose entries suffice for a mod's files. `build` does this by itself. */
  raiseSizes(from: string, to: string, mod?: string): Result<RaisedSizes> {
    const [table, output] = this.near(from, to);
    return this.bridge.call("raiseSizes", { table, output, mod: this.#modOr(mod) });
  }

  /** @internal */
  mount({ game = [], schema, names, dictionary }: ProjectOptions): Result<unknown> {
    for (const [name, path] of [
      ["addNames", names],
      ["addDictionary", dictionary],
    ] as const) {
      if (!path) continue;
      const added = this.bridge.call(name, { file: { path: this.#normal(path) } });
      if (!added.ok) return added;
    }
    const mounted = this.bridge.call("mount", {
      game: [game].flat().map((folder) => this.#normal(folder)),
      schema: this.#normal(schema),
      avoidsDictionaries: dictionary === false,
    });
    if (!mounted.ok) return mounted;
    this.warnings.push(...mounted.value);
    return this.#mountMod();
  }

  /**
   * Paths as the core takes them. The game's dictionaries are looked for above them from now on.
   * @internal
   */
  near<Paths extends (string | undefined)[]>(...paths: Paths): Paths {
    const all = paths.map((path) => this.#normal(path));
    this.bridge.expect("mount", { dictionariesAbove: all.filter((path) => path !== undefined) });
    return all as Paths;
  }

  /** @internal */
  idOf(file: ProjectFile): number {
    if (!file.isOf(this)) throw new Error("this file is of another project");
    return file.id;
  }

  #opening(given: string, options: FileOptions): Request<"open"> {
    const [path, basePath, output] = this.near(given, options.base, options.output);
    const { game, platform } = options;
    return { file: { path }, use: "whole", basePath, output, game, platform };
  }

  // Saving can give a mod its folder, or another root, so it is looked at anew each time.
  #mountMod(): Result<unknown> {
    const mounted = this.bridge.call("mount", { mod: this.#mod });
    const isYetToBeMade = !mounted.ok && this.#files.kindOf(this.#mod ?? "") === null;
    return isYetToBeMade ? { ok: true, value: null } : mounted;
  }

  #modOr(given: string | undefined): string {
    const mod = this.#normal(given) ?? this.#mod;
    if (mod === undefined) throw new Error("this project has no mod; give one to openProject");
    return mod;
  }

  #normal<Path extends string | undefined>(path: Path): Path {
    return (this.#files.takesBackslashes ? path?.replaceAll("\\", "/") : path) as Path;
  }
}

function invalid(message: string): Result<never> {
  return { ok: false, error: { kind: "invalid", message, problems: [] } };
}

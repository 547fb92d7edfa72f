import { decodeText, mapResult } from "./bridge.ts";
import { Handle } from "./handle.ts";
import type { Project } from "./project.ts";
import type {
  EditsMade,
  Facts,
  FileChange,
  FileMerge,
  Found,
  Patch,
  Preference,
  Value,
  Written,
} from "./project-types.ts";
import type { FileProblem, Result, SaveKind } from "./types.ts";

/**
 * An open file of any format: a database, BYML, messages or an archive, as a binary or as text.
 * An edit that fails changes nothing, and none reaches the project's files before `save`.
 */
export class ProjectFile {
  /** @internal */
  readonly id: number;
  /** Where `save` writes, unless it is told otherwise. */
  readonly output: string | undefined;
  /** From opening it or, for the result of `port`, what had no place in it. */
  readonly warnings: FileProblem[];
  readonly #project: Project;
  readonly #handle: Handle;

  /** @internal */
  constructor(project: Project, id: number, output: string | undefined, warnings: FileProblem[]) {
    this.id = id;
    this.output = output;
    this.warnings = warnings;
    this.#project = project;
    this.#handle = new Handle(project.bridge, id);
  }

  info(): Result<Facts> {
    return this.#handle.call("facts", {});
  }

  /** The value or the text of all that a path names. */
  get(path: string): Result<Found[]> {
    return this.#handle.call("get", { path });
  }

  /** Each name or string that holds `text`. */
  find(text: string): Result<Found[]> {
    return this.#handle.call("find", { text });
  }

  /** Sets all that a path names to a value as the text spells it, and gives how many that was. */
  set(path: string, value: Value): Result<number> {
    return mapResult(this.#project.edit([{ file: this, path, value }]), countOf);
  }

  /** Applies a patch, all or nothing. */
  apply(patch: Patch, options: { prefer?: Preference } = {}): Result<EditsMade> {
    return this.#project.edit([{ file: this, patch }], options);
  }

  /** What differs from `other`, or else from its base or from what was opened. */
  changes(other?: ProjectFile): Result<FileChange[]> {
    const listed = this.#handle.call("changes", { other: other && this.#project.idOf(other) });
    return mapResult(listed, (changes) => changes.map(withoutPage));
  }

  /** The text of a patch file that makes all of `changes(other)`. */
  patch(other?: ProjectFile): Result<string> {
    const written = this.#handle.call("patch", { other: other && this.#project.idOf(other) });
    return mapResult(written, decodeText);
  }

  /** The text of a patch file that turns this file into `changed`. */
  diff(changed: ProjectFile): Result<string> {
    return changed.patch(this);
  }

  /**
   * Takes in the changes of other versions of this file. `choices` has the index of a side for each
   * conflict in turn, or `null`; `prefer` settles the rest.
   */
  merge(
    mods: ProjectFile[],
    options: { prefer?: Preference; choices?: (number | null)[] } = {},
  ): Result<FileMerge> {
    const ids = mods.map((mod) => this.#project.idOf(mod));
    const combined = this.#handle.call("combine", { ...options, mods: ids, commit: true });
    return mapResult(combined, ({ edits, changes, conflicts, problems }) => ({
      merged: edits !== null,
      changes: changes.map(withoutPage),
      conflicts,
      problems,
    }));
  }

  /**
   * Copies in the users or call tables at `path` in another database, of any game, and gives the
   * warnings. Call tables go under `to`, or to the user of the same name. `as` names the copy.
   */
  copyFrom(
    source: ProjectFile,
    path: string,
    options: { to?: string; as?: string } = {},
  ): Result<FileProblem[]> {
    const request = { ...options, source: this.#project.idOf(source), path, commit: true };
    return mapResult(this.#handle.call("copy", request), ({ warnings }) => warnings);
  }

  /** A new file, for another game or platform. For another game, `base` is a binary of that game. */
  port(target: {
    base?: string;
    game?: string;
    platform?: string;
    output?: string;
  }): Result<ProjectFile> {
    const project = this.#project;
    const [basePath, output] = project.near(target.base, target.output);
    const { game, platform } = target;
    return mapResult(
      this.#handle.call("port", { basePath, output, game, platform }),
      ({ documents, warnings }) => new ProjectFile(project, documents[0], output, warnings),
    );
  }

  /** The name of `path` picks the kind of file, as that of the command's output does. */
  save(path?: string): Result<Written> {
    return this.#project.save([{ file: this, path }]);
  }

  /** What would be saved. By default it is the binary, wrapped as it was. */
  bytes(kind?: SaveKind): Result<Uint8Array<ArrayBuffer>> {
    return this.#handle.call("save", { kind });
  }

  text(): Result<string> {
    return mapResult(this.bytes("text"), decodeText);
  }

  /** Frees its memory. */
  close(): void {
    this.#handle.expect("close", {});
  }

  /** @internal */
  isOf(project: Project): boolean {
    return project === this.#project;
  }
}

/**
 * How many values a single step set. Only a path with wildcards is counted.
 * @internal
 */
export function countOf({ counts }: EditsMade): number {
  return counts[0]?.[0]?.count ?? 1;
}

function withoutPage<Shown extends { page: unknown }>(change: Shown): Omit<Shown, "page"> {
  const { page: _, ...rest } = change;
  return rest;
}

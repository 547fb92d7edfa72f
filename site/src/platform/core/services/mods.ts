import { type Bridge, mapResult } from "../../../../../wasm/src/bridge.ts";
import type { Chores } from "../../../../../wasm/src/files.ts";
import type { Bytes } from "../../../base/bytes.ts";
import type { Context } from "../context.ts";
import type { Answers } from "../protocol.ts";
import { OUTPUT, type SuppliedFiles } from "../supplied-files.ts";
import type {
  Assembly,
  Checking,
  Cloned,
  CloneOptions,
  FilePlace,
  FileProblem,
  Finding,
  FolderEdition,
  FolderLayout,
  OnlyCopies,
  Result,
  Settlement,
  TypedText,
} from "../types.ts";

export interface BuildOrder {
  /** Shared folders or zips. */
  game: string[];
  mod: string;
  form: "zip" | "folder";
  checking?: Checking;
  changesAllCopies?: boolean;
  onlyCopies?: OnlyCopies;
}

interface MergeOrder extends Pick<BuildOrder, "changesAllCopies" | "checking"> {
  mods: string[];
  options: string[];
  settlement: Settlement;
  /** A newer version of the game. */
  onto?: string;
}

/** A zip is the one file of its list. */
export type Output = [path: string, content: Blob][];

/** Whole folders and zips, which the page shares with the worker. */
export class ModService {
  readonly #bridge: Bridge;
  readonly #files: SuppliedFiles;
  /** Mounting again would have the core read all of the game's packs again. */
  #mounted: string | undefined;

  constructor({ workspace, files }: Context) {
    this.#bridge = workspace.bridge;
    this.#files = files;
  }

  layOut(folder: string, isGame: boolean): Result<FolderLayout> {
    return this.#bridge.call("layOut", { folder, isGame });
  }

  edition(folder: string, isGame: boolean): Result<FolderEdition> {
    return this.#bridge.call("editionOf", { folder, isGame });
  }

  place(path: string): FilePlace {
    return this.#bridge.expect("placeFile", { path });
  }

  walk(path: string): Result<string[]> {
    return this.#bridge.call("walk", { path });
  }

  read(path: string): Result<Blob> {
    return mapResult(this.#bridge.call("readFile", { path }), (bytes) => new Blob([bytes]));
  }

  forget(path: string): void {
    this.#files.forget(path);
  }

  /** For another worker. */
  doChores(chores: Chores): Answers {
    const done = this.#bridge.call("doChores", chores);
    return done.ok ? done.value : chores.all.map(() => null);
  }

  build({ game, mod, form, ...rules }: BuildOrder): Result<Assembly & { output: Output }> {
    const output = `${OUTPUT}/mod${form === "zip" ? ".zip" : ""}`;
    return this.#over(game, output, () =>
      this.#bridge.call("assemble", { mods: [mod], output, ...rules }),
    );
  }

  /** Gives a zip, if every conflict is settled. */
  merge(game: string[], order: MergeOrder): Result<Assembly & { output: Output }> {
    const output = `${OUTPUT}/mod.zip`;
    return this.#over(game, output, () => this.#bridge.call("assemble", { ...order, output }));
  }

  /** Gives a zip. */
  source(
    game: string[],
    mod: string,
    comments: { earlier?: string; typed: TypedText[] },
  ): Result<{ problems: FileProblem[]; output: Output }> {
    const output = `${OUTPUT}/source.zip`;
    return this.#over(game, output, () =>
      this.#bridge.call("writeSource", { mod, output, ...comments }),
    );
  }

  check(game: string[], mod: string): Result<{ problems: Finding[] }> {
    const what = { file: { path: mod } };
    return this.#over(game, mod, () =>
      mapResult(this.#bridge.call("check", { what, membersApart: true }), (problems) => ({
        problems,
      })),
    );
  }

  /** Gives the files that it would write into the mod, as `clone` does. */
  fix(game: string[], mod: string, finding: Finding): Result<{ output: Output }> {
    return this.#over(game, mod, () =>
      mapResult(this.#bridge.call("applyFixes", { mod, findings: [finding] }), () => ({})),
    );
  }

  clone(
    game: string[],
    mod: string,
    order: { donor: string; name: string } & CloneOptions,
  ): Result<Cloned & { output: Output }> {
    return this.#over(game, mod, () => this.#bridge.call("clone", { ...order, output: mod }));
  }

  #over<T>(game: string[], path: string, work: () => Result<T>): Result<T & { output: Output }> {
    const key = JSON.stringify(game);
    const mounted = key === this.#mounted ? undefined : this.#bridge.call("mount", { game });
    this.#mounted = this.#files.isGuessing() || mounted?.ok === false ? undefined : key;
    const result = mounted?.ok === false ? mounted : work();
    const written = this.#files.takeWritten();
    const blobAt = (file: string): Blob => new Blob([written.get(file) as Bytes]);
    const output: Output = written.get(path)
      ? [["", blobAt(path)]]
      : written.paths(path).map((file) => [file, blobAt(`${path}/${file}`)]);
    return mapResult(result, (value) => ({ ...value, output }));
  }
}

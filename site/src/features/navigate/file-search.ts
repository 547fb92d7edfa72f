import { batch, signal } from "@preact/signals";
import type { Project } from "../../model/project.ts";
import { Stopped } from "../../platform/core/client.ts";
import { shareOut } from "../../platform/core/crew.ts";
import type { Call } from "../../platform/core/protocol.ts";
import type { Sought } from "../../platform/core/services/finding.ts";
import type { Searched } from "../../platform/core/types.ts";
import { type AllFiles, allFiles } from "./all-files.ts";

export const MOST_HITS = 10_000;

/** One search of all of a project's files, shared out between workers of its own. */
export class FileSearch {
  readonly project: Project;
  readonly sought: Sought;
  readonly state = signal<"running" | "done" | "cancelled" | "full">("running");
  /** Nothing while the files are being listed. */
  readonly progress = signal<{ done: number; total: number } | undefined>(undefined);
  /** In the order of the files, whichever worker is done first. */
  readonly found = signal<Searched>({ hits: [], warnings: [] });
  readonly #shares: Searched[] = [];
  readonly #life = new AbortController();

  constructor(project: Project, sought: Sought) {
    this.project = project;
    this.sought = sought;
  }

  get isRunning(): boolean {
    return this.state.value === "running";
  }

  end(state: "done" | "cancelled" | "full"): void {
    if (this.isRunning) this.state.value = state;
    this.#life.abort();
  }

  async run(): Promise<void> {
    try {
      await this.#search(await allFiles(this.project));
      this.end("done");
    } catch (error) {
      if (!(error instanceof Stopped) && this.isRunning) throw error;
    } finally {
      this.end("cancelled");
    }
  }

  async #search(files: AllFiles): Promise<void> {
    const total = files.paths.length;
    const { library } = this.project.session;
    this.progress.value = { done: 0, total };
    const work = async (call: Call, paths: string[], share: number): Promise<void> => {
      const { named, toRead } = await call("finding.names", paths, this.sought);
      const contents = await Promise.all(
        toRead.map(async (path): Promise<[string, Blob?]> => [path, await files.read(path)]),
      );
      const found = await call("finding.contents", contents, this.sought, MOST_HITS + 1);
      found.hits.unshift(...named.map((file) => ({ file, path: "", value: "" })));
      if (this.isRunning) batch(() => this.#take(share, found, paths.length, total));
    };
    await shareOut(library.replay, files.paths, work, this.#life.signal);
  }

  #take(share: number, found: Searched, files: number, total: number): void {
    this.progress.value = { done: (this.progress.value?.done ?? 0) + files, total };
    if (found.hits.length + found.warnings.length === 0) return;
    this.#shares[share] = found;
    const hits = this.#shares.flatMap((one) => one.hits);
    const warnings = this.#shares.flatMap((one) => one.warnings);
    this.found.value = { hits: hits.slice(0, MOST_HITS), warnings };
    if (hits.length > MOST_HITS) this.end("full");
  }
}

import { checkYaml, type Workspace } from "../../../../wasm/src/index.ts";
import {
  completeSnippet,
  makeSnippet,
  type Snippet,
  type SnippetProblem,
  type TopLevelTable,
  topLevelTables,
} from "../../../../wasm/src/snippets.ts";
import type { Context, Documents } from "../context.ts";
import type { Module, Result, Source } from "../types.ts";

export interface CheckedSnippet {
  kind: "xlink" | "yaml" | "patch";
  problems: SnippetProblem[];
  module?: Module;
  /** The pages of the open document. None if there are errors. */
  users: { page: number; title: string; lineShift: number }[];
  /** If there is something in it to copy to a game's database. */
  copy?: { source: Source; path: string };
}

/** Making snippets, and reading them with no game file. */
export class ShareService {
  readonly #workspace: Workspace;
  readonly #documents: Documents;

  constructor({ workspace, documents }: Context) {
    this.#workspace = workspace;
    this.#documents = documents;
  }

  tables(key: number, page: number): Result<TopLevelTable[]> {
    return topLevelTables(this.#documents.get(key), page);
  }

  make(key: number, page: number, table?: number): Result<Snippet> {
    return makeSnippet(this.#documents.get(key), page, table);
  }

  /** A sound XLink snippet also becomes the document `key`. Otherwise the last such one stays. */
  check(key: number, snippet: Snippet): Result<CheckedSnippet> {
    if (snippet.language === "yaml") {
      const problems = checkYaml(this.#workspace, snippet.text);
      return { ok: true, value: { kind: "yaml", problems, users: [] } };
    }
    // Only a database can tell what a patch's values mean.
    if (this.#workspace.identify(new TextEncoder().encode(snippet.text)) === "patch") {
      return { ok: true, value: { kind: "patch", problems: [], users: [] } };
    }
    return this.#open(key, snippet);
  }

  #open(key: number, snippet: Snippet): Result<CheckedSnippet> {
    const completed = completeSnippet(this.#workspace, snippet);
    if (!completed.ok) return completed;
    const { bytes, game, module, problems, copyPath, lineShifts } = completed.value;
    const value: CheckedSnippet = { kind: "xlink", problems, module, users: [] };
    if (problems.some(({ severity }) => severity === "error")) return { ok: true, value };

    const source = { name: "the snippet", bytes, game, platform: "NX" };
    const opened = this.#workspace.open(source.name, bytes, { game, platform: source.platform });
    if (!opened.ok) return opened;
    this.#documents.close(key);
    this.#documents.set(key, opened.value);
    value.users = opened.value
      .pages()
      .filter(({ kind }) => kind === "user")
      .map(({ id, title }, index) => ({ page: id, title, lineShift: lineShifts[index] ?? 0 }));
    if (copyPath) value.copy = { source, path: copyPath };
    return { ok: true, value };
  }
}

import { checkYaml, type Workspace } from "../../../../../wasm/src/index.ts";
import {
  type CompletedSnippet,
  completeSnippet,
  makeSnippet,
  type Snippet,
  type SnippetProblem,
  type TopLevelTable,
  topLevelTables,
} from "../../../../../wasm/src/snippets.ts";
import type { Context, Documents } from "../context.ts";
import type { FileProblem, Module, Result, Source } from "../types.ts";

export interface CheckedSnippet {
  kind: "xlink" | "yaml" | "patch";
  problems: SnippetProblem[];
  module?: Module;
  /** The pages of the open document. None if there are errors. */
  users: { page: number; title: string; lineShift: number }[];
  /** If there is something in it to copy to a game's database. */
  copy?: Copy;
}

export interface Copy {
  source: Source;
  path: string;
}

const SNIPPET = "the snippet";
const NO_DEFINITION = /^this snippet has no definition of (.*) to check it by/;

function lacksDefinition({ message }: SnippetProblem): boolean {
  return NO_DEFINITION.test(message);
}

function copyOf({ bytes, game, copyPath }: CompletedSnippet): Copy {
  return { source: { name: SNIPPET, bytes, game, platform: "NX" }, path: copyPath };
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

  /**
   * A snippet as it is to be copied into the document `key`. A parameter that was typed into it has
   * no definition of its own, so it takes the document's, and is refused if there is none.
   */
  fit(key: number, snippet: Snippet): Result<Copy> {
    const own = completeSnippet(this.#workspace, snippet);
    if (!own.ok) return own;
    const typedIn = new Set(own.value.problems.filter(lacksDefinition).map(({ from }) => from));
    if (typedIn.size === 0) return { ok: true, value: copyOf(own.value) };

    const document = this.#documents.get(key);
    const defines = document.pages().find(({ kind }) => kind === "defines");
    const fitted = completeSnippet(this.#workspace, {
      ...snippet,
      defines: defines && document.text(defines.id),
    });
    if (!fitted.ok) return fitted;
    const problems = fitted.value.problems.flatMap((problem): FileProblem[] => {
      const isUnknown = lacksDefinition(problem) && typedIn.has(problem.from);
      if (problem.severity !== "error" && !isUnknown) return [];
      const said = problem.message.replace(NO_DEFINITION, "your file has no parameter $1");
      return [{ file: SNIPPET, severity: "error", line: problem.line, message: said }];
    });
    if (problems.length === 0) return { ok: true, value: copyOf(fitted.value) };
    const message = "some of it does not suit that file. Correct the snippet, and try again";
    return { ok: false, error: { kind: "invalid", message, problems } };
  }

  #open(key: number, snippet: Snippet): Result<CheckedSnippet> {
    const completed = completeSnippet(this.#workspace, snippet);
    if (!completed.ok) return completed;
    const { bytes, game, module, problems, copyPath, lineShifts } = completed.value;
    const value: CheckedSnippet = { kind: "xlink", problems, module, users: [] };
    if (problems.some(({ severity }) => severity === "error")) return { ok: true, value };

    const opened = this.#workspace.open(SNIPPET, bytes, { game, platform: "NX" });
    if (!opened.ok) return opened;
    this.#documents.close(key);
    this.#documents.set(key, opened.value);
    value.users = opened.value
      .pages()
      .filter(({ kind }) => kind === "user")
      .map(({ id, title }, index) => ({ page: id, title, lineShift: lineShifts[index] ?? 0 }));
    if (copyPath) value.copy = copyOf(completed.value);
    return { ok: true, value };
  }
}

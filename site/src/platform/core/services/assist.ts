import { Assist } from "../../../../../wasm/src/assist.ts";
import type { Fix } from "../../../../../wasm/src/assist-types.ts";
import type { Context, Documents } from "../context.ts";
import { spliced } from "../spliced.ts";
import type { Edited, FixableProblem, PageEdit, Problem, Result } from "../types.ts";

/** One slip in ParamDefines can put an error in every user, and finding fixes reads each again. */
const MOST_PAGES_FIXED = 20;

type Request<Name extends keyof Assist> = (
  key: number,
  ...args: Parameters<Assist[Name]>
) => ReturnType<Assist[Name]>;

/** What the editor asks about a database. */
export class AssistService {
  readonly #documents: Documents;
  readonly #showingOriginals = new WeakMap<object, boolean>();
  readonly complete = this.#forward("complete");
  readonly hover = this.#forward("hover");
  readonly inspect = this.#forward("inspect");
  readonly setValues = this.#command("setValues");
  readonly outline = this.#forward("outline");
  readonly definition = this.#forward("definition");
  readonly references = this.#forward("references");
  readonly format = this.#command("format");
  readonly prepareSearch = this.#forward("prepareSearch");
  readonly search = this.#forward("search");
  readonly replaceAll = this.#command("replaceAll");
  readonly newUser = this.#command("newUser");
  readonly cloneUser = this.#command("cloneUser");
  readonly renameUser = this.#command("renameUser");
  readonly deleteUser = this.#command("deleteUser");
  readonly renameTable = this.#command("renameTable");
  readonly duplicateTables = this.#command("duplicateTables");
  readonly deleteTables = this.#command("deleteTables");
  readonly fixes = this.#forward("fixes");
  readonly applyFix = this.#command("applyFix");

  constructor({ documents }: Context) {
    this.#documents = documents;
  }

  /** The file's problems. Those of the page on show, and of the first few others, have their fixes. */
  problems(key: number, originals: boolean, shown: number | undefined): FixableProblem[] {
    const document = this.#documents.get(key);
    const assist = new Assist(document);
    // Switching has every user checked again.
    if (originals !== (this.#showingOriginals.get(document) ?? false)) {
      assist.showOriginalProblems(originals);
      this.#showingOriginals.set(document, originals);
    }
    const problems = document.problems();
    const likeliest = [
      ...problems.filter(({ page }) => page === shown),
      ...problems.filter(({ severity }) => severity === "error"),
      ...problems,
    ];
    const pages = [...new Set(likeliest.map(({ page }) => page))].slice(0, MOST_PAGES_FIXED);
    const fixes = new Map(
      pages.map((page) => [page, Map.groupBy(assist.fixes(page), placeAndMessage)]),
    );
    return problems.map((problem) => ({
      ...problem,
      fixes: fixes.get(problem.page)?.get(placeAndMessage(problem)),
    }));
  }

  #command<Name extends keyof Assist>(
    name: Name,
  ): (key: number, ...args: Parameters<Assist[Name]>) => Result<Edited> {
    const forward = this.#forward(name);
    return (key, ...args) =>
      spliced(
        this.#documents.get(key),
        forward(key, ...args) as Result<Edited & { edits: PageEdit[] }>,
      );
  }

  #forward<Name extends keyof Assist>(name: Name): Request<Name> {
    return (key, ...args) => {
      const assist = new Assist(this.#documents.get(key));
      return Reflect.apply(assist[name], assist, args);
    };
  }
}

function placeAndMessage({ from, message }: Fix | Problem): string {
  return `${from} ${message}`;
}

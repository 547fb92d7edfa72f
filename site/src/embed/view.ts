import type { SnippetProblem } from "../../../wasm/src/snippets.ts";
import type { CheckedSnippet } from "../core/services/share.ts";
import type { Result } from "../core/types.ts";
import { Signal } from "../model/signal.ts";
import { copyButton } from "../share/clipboard.ts";
import { MAX_SNIPPET_BYTES, type Snippet } from "../share/snippet.ts";
import { button, type Child, h } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { count, MODULE_TITLES, sentence } from "../ui/wording.ts";
import { Code } from "./code.ts";
import type { Height, Theme } from "./options.ts";
import { PlaysPane } from "./plays-pane.ts";
import { sheetFor } from "./sheets.ts";
import { SnippetDocument } from "./snippet-document.ts";

const TYPING_PAUSE_MS = 200;
const LISTED_PROBLEMS = 20;

export interface ViewOptions {
  editable: boolean;
  theme: Theme;
  /** "fill" takes the height of `element`. Without any, a long text scrolls. */
  height?: Height | "fill";
  showPlays?: boolean;
  /** What the reader can do with the snippet, besides reading it. */
  action?(snippet: Snippet, checked: CheckedSnippet): Promise<Child> | Child;
}

/** A snippet with its problems and what it plays: the same in a link, a frame and a wiki's page. */
export class SnippetView {
  readonly element = h("div", { dir: "ltr", lang: "en" });
  /** The reader has edited the text, and it has been checked. Carries the number of errors. */
  readonly edited = new Signal<number>();
  readonly #options: ViewOptions;
  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #document = new SnippetDocument();
  readonly #title = h("div", { class: "title" });
  readonly #status = h("span", { class: "status muted", role: "status" });
  readonly #action = h("span", { class: "action" });
  readonly #problems = h("ul", { class: "problems", "aria-label": "Problems" });
  readonly #reset = button(
    { class: "button small quiet", hidden: true },
    () => this.#undoAll(),
    "Reset",
  );
  readonly #code: Code;
  readonly #plays: PlaysPane;
  #loaded: Snippet = { language: "xlink", text: "" };
  #revision = 0;
  #checkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ViewOptions) {
    this.#options = options;
    this.setTheme(options.theme);
    const code = h("div", { class: "code" });
    this.#code = new Code(code, this.#root, options.editable, () => this.#noteEdit());
    this.#plays = new PlaysPane(this.#document.key, options.showPlays ?? false, (line) =>
      this.#code.selectLine(line),
    );
    const copy = copyButton("button small quiet", () => this.#code.text);
    const tools = h("div", { class: "tools" }, this.#reset, copy, this.#plays.toggle, this.#action);
    const { height } = options;
    const frame = h(
      "div",
      { class: `view ${typeof height === "number" ? "fill" : (height ?? "capped")}` },
      h("div", { class: "bar" }, this.#title, this.#status, tools),
      h(
        "div",
        { class: "panes" },
        h("div", { class: "text" }, code, this.#problems),
        this.#plays.element,
      ),
    );
    if (typeof height === "number") frame.style.height = `${height}px`;
    this.#root.append(frame);
  }

  /** With the reader's edits. */
  get snippet(): Snippet {
    return { ...this.#loaded, text: this.#code.text };
  }

  setTheme(theme: Theme): void {
    // CodeMirror puts its own sheet first.
    const others = this.#root.adoptedStyleSheets.slice(0, -1);
    this.#root.adoptedStyleSheets = [...others, sheetFor(theme)];
  }

  /** Fails only if the worker cannot be run. */
  async load(snippet: Snippet): Promise<void> {
    this.#loaded = snippet;
    this.#revision += 1;
    clearTimeout(this.#checkTimer);
    this.#code.show(snippet);
    await this.#check();
  }

  /** Checks the latest typing now, rather than after the pause. */
  async settle(): Promise<void> {
    if (this.#action.inert) await this.#check();
  }

  close(): void {
    this.#revision += 1;
    clearTimeout(this.#checkTimer);
    this.#code.destroy();
    this.#document.close().catch(() => {});
  }

  #undoAll(): void {
    this.#code.replace(this.#loaded.text);
    this.#code.select(0, 0);
  }

  #noteEdit(): void {
    this.#revision += 1;
    // What is on offer is of the text as it was.
    this.#action.inert = true;
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(async () => {
      const errors = await this.#check();
      if (errors !== undefined) this.edited.emit(errors);
    }, TYPING_PAUSE_MS);
  }

  /** Gives the number of errors, unless the text has changed meanwhile. */
  async #check(): Promise<number | undefined> {
    const revision = this.#revision;
    const { snippet } = this;
    const result = await this.#judge(snippet);
    const checked = result.ok ? result.value : undefined;
    const action = checked && (await this.#options.action?.(snippet, checked));
    if (revision !== this.#revision) return undefined;

    const problems: SnippetProblem[] = result.ok
      ? result.value.problems
      : [{ severity: "error", message: sentence(result.error.message), from: 0, to: 0, line: 1 }];
    const errors = problems.filter(({ severity }) => severity === "error").length;
    this.#title.replaceChildren(
      snippet.name ? h("strong", { class: "label", title: snippet.name }, snippet.name) : "",
      h("span", { class: "muted label" }, checked ? facts(snippet, checked) : ""),
    );
    this.#status.textContent =
      checked?.kind === "patch" ? "" : tally(errors, problems.length - errors);
    this.#reset.hidden = snippet.text === this.#loaded.text;
    this.#action.replaceChildren(action || "");
    this.#action.inert = false;
    // No part of what a patch does should be out of sight.
    this.#code.setWrapping(checked?.kind === "patch");
    this.#code.underline(problems);
    this.#listProblems(problems);
    this.#plays.show(checked);
    return errors;
  }

  async #judge(snippet: Snippet): Promise<Result<CheckedSnippet>> {
    if (snippet.text.length <= MAX_SNIPPET_BYTES) return this.#document.check(snippet);
    const message = "this is too much text to check here: the limit is 1 MB";
    return { ok: false, error: { kind: "invalid", message, problems: [] } };
  }

  #listProblems(problems: SnippetProblem[]): void {
    const rows = problems.slice(0, LISTED_PROBLEMS).map(({ severity, message, from, to, line }) => {
      const mark = icon(severity === "error" ? "error" : "warning");
      const place = h("span", { class: "muted place" }, `line ${line}`);
      return h(
        "li",
        {},
        button({}, () => this.#code.select(from, to), mark, h("span", {}, message), place),
      );
    });
    this.#problems.replaceChildren(...rows);
    this.#problems.hidden = rows.length === 0;
  }
}

function facts({ version, defines, text }: Snippet, { kind, module }: CheckedSnippet): string {
  if (kind !== "xlink") return kind === "yaml" ? "YAML" : "Patch";
  const inferred = !defines && !text.includes("ParamDefines");
  return [
    module ? MODULE_TITLES[module] : "XLink",
    version && `version ${version}`,
    inferred && "types inferred",
  ]
    .filter(Boolean)
    .join(" · ");
}

function tally(errors: number, warnings: number): string {
  const parts = [errors > 0 && count(errors, "error"), warnings > 0 && count(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "No problems";
}

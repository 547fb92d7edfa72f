import { type Signal, signal } from "@preact/signals";
import { type ComponentChildren, render, type VNode } from "preact";
import { Emitter } from "../../base/emitter.ts";
import { count, sentence } from "../../base/wording.ts";
import type { CheckedSnippet } from "../../platform/core/services/share.ts";
import type {
  Plays,
  Result,
  Situation,
  Snippet,
  SnippetProblem,
} from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { MODULE_TITLES } from "../../ui/labels.ts";
import { PlaysView } from "../../ui/plays/view.tsx";
import { Code } from "./code.ts";
import { CopyButton } from "./copy-button.tsx";
import type { Height, Theme } from "./options.ts";
import { sheetFor } from "./sheets.ts";
import { MAX_SNIPPET_BYTES } from "./snippet.ts";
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
  action?(
    snippet: Snippet,
    checked: CheckedSnippet,
  ): Promise<ComponentChildren> | ComponentChildren;
}

interface Judged {
  snippet: Snippet;
  checked: CheckedSnippet | undefined;
  problems: SnippetProblem[];
  action: ComponentChildren;
}

/** A snippet with its problems and what it plays: the same in a link, a frame and a wiki's page. */
export class SnippetView {
  readonly element = Object.assign(document.createElement("div"), { dir: "ltr", lang: "en" });
  /** The reader has edited the text, and it has been checked. Carries the number of errors. */
  readonly edited = new Emitter<number>();
  readonly #options: ViewOptions;
  readonly #root = this.element.attachShadow({ mode: "open" });
  readonly #document = new SnippetDocument();
  readonly #code: Code;
  readonly #judged = signal<Judged | undefined>(undefined);
  /** What is on offer is of the text as it was. */
  readonly #isStale = signal(false);
  readonly #showsPlays: Signal<boolean>;
  readonly #user = signal("");
  #loaded: Snippet = { language: "xlink", text: "" };
  #revision = 0;
  #checkTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(options: ViewOptions) {
    this.#options = options;
    this.#showsPlays = signal(options.showPlays ?? false);
    this.setTheme(options.theme);
    const Frame = (): VNode => this.#frame();
    render(<Frame />, this.#root);
    const host = this.#root.querySelector(".code") as HTMLElement;
    this.#code = new Code(host, this.#root, options.editable, () => this.#noteEdit());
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
    if (this.#isStale.value) await this.#check();
  }

  close(): void {
    this.#revision += 1;
    clearTimeout(this.#checkTimer);
    this.#code.destroy();
    render(null, this.#root);
    this.#document.close().catch(() => {});
  }

  #undoAll(): void {
    this.#code.replace(this.#loaded.text);
    this.#code.select(0, 0);
  }

  #noteEdit(): void {
    this.#revision += 1;
    this.#isStale.value = true;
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
    this.#judged.value = { snippet, checked, problems, action };
    this.#isStale.value = false;
    // No part of what a patch does should be out of sight.
    this.#code.setWrapping(checked?.kind === "patch");
    this.#code.underline(problems);
    return errors;
  }

  async #judge(snippet: Snippet): Promise<Result<CheckedSnippet>> {
    if (snippet.text.length <= MAX_SNIPPET_BYTES) return this.#document.check(snippet);
    const message = "this is too much text to check here: the limit is 1 MB";
    return { ok: false, error: { kind: "invalid", message, problems: [] } };
  }

  #frame(): VNode {
    const { snippet, checked, problems = [], action } = this.#judged.value ?? {};
    const { height } = this.#options;
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const canPlay = checked?.kind === "xlink" && checked.users.length + problems.length > 0;
    const showsPlays = this.#showsPlays;
    return (
      <div
        class={`view ${typeof height === "number" ? "fill" : (height ?? "capped")}`}
        style={typeof height === "number" ? { height: `${height}px` } : {}}
      >
        <div class="bar">
          <div class="title">
            {snippet?.name && (
              <strong class="label" title={snippet.name}>
                {snippet.name}
              </strong>
            )}
            <span class="muted label">{snippet && checked && facts(snippet, checked)}</span>
          </div>
          <span class="status muted" role="status">
            {snippet && checked?.kind !== "patch" && tally(errors, problems.length - errors)}
          </span>
          <div class="tools">
            {snippet && snippet.text !== this.#loaded.text && (
              <Button look="small quiet" onClick={() => this.#undoAll()}>
                Reset
              </Button>
            )}
            <CopyButton look="small quiet" text={() => this.#code.text} />
            {canPlay && (
              <button
                type="button"
                class="button small quiet"
                aria-expanded={showsPlays.value}
                onClick={() => {
                  showsPlays.value = !showsPlays.value;
                }}
              >
                What plays
              </button>
            )}
            <span class="action" inert={this.#isStale.value}>
              {action}
            </span>
          </div>
        </div>
        <div class="panes">
          <div class="text">
            <div class="code" />
            <ul class="problems" aria-label="Problems" hidden={problems.length === 0}>
              {problems.slice(0, LISTED_PROBLEMS).map(({ severity, message, from, to, line }) => (
                <li>
                  <button type="button" onClick={() => this.#code.select(from, to)}>
                    <Icon name={severity === "error" ? "error" : "warning"} />
                    <span>{message}</span>
                    <span class="muted place">line {line}</span>
                  </button>
                </li>
              ))}
            </ul>
          </div>
          {canPlay && showsPlays.value && this.#playsPane(checked)}
        </div>
      </div>
    );
  }

  #playsPane(checked: CheckedSnippet): VNode {
    const { users } = checked;
    const user = users.find(({ title }) => title === this.#user.value) ?? users[0];
    const ask = async (situation: Situation): Promise<Result<Plays>> =>
      user
        ? this.#document.plays(user.page, situation)
        : { ok: false, error: { kind: "has-errors", message: "the text has errors" } };
    return (
      <div class="plays-pane" role="group" aria-label="What plays">
        {users.length > 1 && (
          <select
            aria-label="User"
            value={user?.title}
            onChange={(event) => {
              this.#user.value = event.currentTarget.value;
            }}
          >
            {users.map(({ title }) => (
              <option value={title}>{title}</option>
            ))}
          </select>
        )}
        <PlaysView
          subject={this}
          version={user ?? checked}
          ask={ask}
          goTo={(line) => this.#code.selectLine(line + (user?.lineShift ?? 0))}
        />
      </div>
    );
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

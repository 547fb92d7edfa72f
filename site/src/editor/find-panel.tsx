import {
  closeSearchPanel,
  findNext,
  findPrevious,
  getSearchQuery,
  replaceAll,
  replaceNext,
  SearchQuery,
  setSearchQuery,
} from "@codemirror/search";
import { EditorView, type Panel, runScopeHandlers, type ViewUpdate } from "@codemirror/view";
import { signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { Button, IconButton, Toggle } from "../ui/buttons.tsx";
import { flush } from "../ui/rendering.ts";

const MOST_COUNTED = 999;
const COUNT_DELAY_MS = 100;

/** Shared by all pages, so that a search can be carried from one user to the next. */
const wanted = signal({ text: "", replacement: "", caseSensitive: false, regexp: false });

// CodeMirror's literal search is some forty times slower than its regexp search, so plain text is
// escaped and run as a regexp.
function buildQuery(): SearchQuery {
  const { text, replacement, caseSensitive, regexp } = wanted.value;
  return new SearchQuery({
    search: regexp ? text : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
    replace: regexp ? replacement : replacement.replaceAll("$", "$$$$"),
    caseSensitive,
    regexp: true,
    literal: !regexp,
  });
}

export class FindPanel implements Panel {
  readonly top = true;
  readonly dom = document.createElement("div");
  readonly #view: EditorView;
  readonly #tally = signal("");
  #countTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: EditorView) {
    this.#view = view;
    this.dom.className = "find-panel";
    this.dom.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      const field = event.key === "Enter" && (event.target as HTMLElement).dataset.field;
      if (field === "text") (event.shiftKey ? findPrevious : findNext)(view);
      else if (field === "replacement") replaceNext(view);
      else if (!runScopeHandlers(view, event, "search-panel")) return;
      event.preventDefault();
    });
    const Fields = (): VNode => this.#fields();
    render(<Fields />, this.dom);
  }

  /** Takes the focus, and searches for `selected` if there is any. */
  begin(selected: string): void {
    this.#set(selected === "" ? {} : { text: selected });
    flush();
    const input = this.dom.querySelector("input");
    input?.focus();
    input?.select();
  }

  // A page that comes back with its panel open may hold an older query than the one shown.
  mount(): void {
    queueMicrotask(() => this.#set({}));
  }

  update(update: ViewUpdate): void {
    if (update.docChanged || update.selectionSet) this.#countSoon();
  }

  destroy(): void {
    clearTimeout(this.#countTimer);
    queueMicrotask(() => render(null, this.dom));
  }

  #fields(): VNode {
    const view = this.#view;
    const field = (label: string, key: "text" | "replacement"): VNode => (
      <input
        aria-label={label}
        placeholder={label}
        spellcheck={false}
        data-field={key}
        value={wanted.value[key]}
        onInput={(event) => {
          this.#set({ [key]: event.currentTarget.value });
          if (key === "text") this.#selectNearest();
        }}
      />
    );
    return (
      <>
        <div>
          {field("Find", "text")}
          <Toggle
            sign="Aa"
            label="Match case"
            pressed={wanted.value.caseSensitive}
            onChange={(caseSensitive) => this.#set({ caseSensitive })}
          />
          <Toggle
            sign=".*"
            label="Regular expression"
            pressed={wanted.value.regexp}
            onChange={(regexp) => this.#set({ regexp })}
          />
          <IconButton icon="up" label="Previous match" onClick={() => findPrevious(view)} />
          <IconButton icon="down" label="Next match" onClick={() => findNext(view)} />
          <span class="tally muted" role="status">
            {this.#tally.value}
          </span>
        </div>
        <div>
          {field("Replace with", "replacement")}
          <Button look="quiet" onClick={() => replaceNext(view)}>
            Replace
          </Button>
          <Button look="quiet" onClick={() => replaceAll(view)}>
            Replace all
          </Button>
          <IconButton icon="close" label="Close search" onClick={() => closeSearchPanel(view)} />
        </div>
      </>
    );
  }

  #set(change: Partial<typeof wanted.value>): void {
    wanted.value = { ...wanted.value, ...change };
    this.#view.dispatch({ effects: setSearchQuery.of(buildQuery()) });
    this.#countSoon();
  }

  #selectNearest(): void {
    const { state } = this.#view;
    const query = getSearchQuery(state);
    if (!query.valid) return;
    let match = query.getCursor(state, state.selection.main.from).next();
    if (match.done) match = query.getCursor(state).next();
    if (match.done) return;
    this.#view.dispatch({
      selection: { anchor: match.value.from, head: match.value.to },
      effects: EditorView.scrollIntoView(match.value.from, { yMargin: 80 }),
    });
  }

  #countSoon(): void {
    clearTimeout(this.#countTimer);
    this.#countTimer = setTimeout(() => {
      this.#tally.value = this.#count();
    }, COUNT_DELAY_MS);
  }

  #count(): string {
    const { state } = this.#view;
    const query = getSearchQuery(state);
    if (!query.valid) return wanted.value.text === "" ? "" : "Bad pattern";
    const cursor = query.getCursor(state);
    let total = 0;
    let current = 0;
    for (let match = cursor.next(); !match.done; match = cursor.next()) {
      if (++total > MOST_COUNTED) return `${MOST_COUNTED}+ found`;
      if (match.value.from === state.selection.main.from) current = total;
    }
    if (total === 0) return "Not found";
    return current > 0 ? `${current} of ${total}` : `${total} found`;
  }
}

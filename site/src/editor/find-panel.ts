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
import { button, h } from "../ui/dom.ts";
import { iconButton } from "../ui/icons.ts";

const MOST_COUNTED = 999;
const COUNT_DELAY_MS = 100;

/** Shared by all pages, so that a search can be carried from one user to the next. */
const wanted = { text: "", replacement: "", caseSensitive: false, regexp: false };

// CodeMirror's literal search is some forty times slower than its regexp search, so plain text is
// escaped and run as a regexp.
function buildQuery(): SearchQuery {
  const { text, replacement, caseSensitive, regexp } = wanted;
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
  readonly dom: HTMLElement;
  readonly #view: EditorView;
  readonly #text = this.#field("Find", "text");
  readonly #tally = h("span", { class: "tally muted", role: "status" });
  #countTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(view: EditorView) {
    this.#view = view;
    const replacement = this.#field("Replace with", "replacement");
    this.dom = h(
      "div",
      { class: "find-panel" },
      h(
        "div",
        {},
        this.#text,
        this.#toggle("Aa", "Match case", "caseSensitive"),
        this.#toggle(".*", "Regular expression", "regexp"),
        iconButton("up", "Previous match", () => findPrevious(view)),
        iconButton("down", "Next match", () => findNext(view)),
        this.#tally,
      ),
      h(
        "div",
        {},
        replacement,
        button({ class: "button quiet" }, () => replaceNext(view), "Replace"),
        button({ class: "button quiet" }, () => replaceAll(view), "Replace all"),
        iconButton("close", "Close search", () => closeSearchPanel(view)),
      ),
    );
    this.dom.addEventListener("keydown", (event) => {
      if (event.isComposing) return;
      const enteredIn = event.key === "Enter" ? event.target : undefined;
      if (enteredIn === this.#text) (event.shiftKey ? findPrevious : findNext)(view);
      else if (enteredIn === replacement) replaceNext(view);
      else if (!runScopeHandlers(view, event, "search-panel")) return;
      event.preventDefault();
    });
  }

  /** Takes the focus, and searches for `selected` if there is any. */
  begin(selected: string): void {
    if (selected !== "") wanted.text = selected;
    this.#text.value = wanted.text;
    this.#text.focus();
    this.#text.select();
    this.#commit();
  }

  // A page that comes back with its panel open may hold an older query than the one shown.
  mount(): void {
    queueMicrotask(() => this.#commit());
  }

  update(update: ViewUpdate): void {
    if (update.docChanged || update.selectionSet) this.#countSoon();
  }

  destroy(): void {
    clearTimeout(this.#countTimer);
  }

  #field(label: string, key: "text" | "replacement"): HTMLInputElement {
    const input = h("input", { "aria-label": label, placeholder: label, spellcheck: "false" });
    input.value = wanted[key];
    input.addEventListener("input", () => {
      wanted[key] = input.value;
      this.#commit();
      if (key === "text") this.#selectNearest();
    });
    return input;
  }

  #toggle(sign: string, label: string, key: "caseSensitive" | "regexp"): HTMLElement {
    const flip = (): void => {
      wanted[key] = !wanted[key];
      toggle.ariaPressed = String(wanted[key]);
      this.#commit();
    };
    const toggle = button({ class: "icon-button", "aria-label": label, title: label }, flip, sign);
    toggle.ariaPressed = String(wanted[key]);
    return toggle;
  }

  #commit(): void {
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
      this.#tally.textContent = this.#count();
    }, COUNT_DELAY_MS);
  }

  #count(): string {
    const { state } = this.#view;
    const query = getSearchQuery(state);
    if (!query.valid) return wanted.text === "" ? "" : "Bad pattern";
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

import type { Hit, SearchQuery } from "../core/services/assist.ts";
import type { Mark } from "../model/mark.ts";
import { type OpenFile, TYPING_PAUSE_MS } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import type { Panel } from "../ui/bottom-panels.ts";
import { button, h } from "../ui/dom.ts";
import { toast } from "../ui/toasts.ts";
import { count } from "../ui/wording.ts";
import { HitList } from "./hit-list.ts";
import { describeResult, replaceAll } from "./replace.ts";

const QUERY_PAUSE_MS = 150;
const PREPARE_AFTER_MS = 1500;

/** Searches every page of the active file, or lists references. The list follows edits. */
export class SearchPanel implements Panel {
  readonly title = "Search";
  readonly tally = h("span", { class: "label muted", role: "status" });
  readonly element: HTMLElement;
  readonly #session: Session;
  readonly #open: () => void;
  readonly #text = field("Search all users");
  readonly #replacement = field("Replace in all users with");
  readonly #matchCase = this.#toggle("Aa", "Match case in all users");
  readonly #wholeWord = this.#toggle("ab", "Whole words only");
  readonly #onlyField = this.#toggle("=", "Only as the value of this parameter");
  #field = "";
  readonly #list = new HitList("Search results", { choose: (hit) => this.#go(hit) });
  #references: { mark: Mark; offset: number } | undefined;
  /** What the list is of, or is about to be. */
  #seen: { file: OpenFile; revision: number } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #searches = 0;

  constructor(session: Session, open: () => void) {
    this.#session = session;
    this.#open = open;
    const replace = button({ class: "button small" }, () => this.#replace(), "Replace all…");
    const bar = h(
      "div",
      { class: "find-panel" },
      h("div", {}, this.#text, this.#matchCase, this.#wholeWord, this.#onlyField),
      h("div", {}, this.#replacement, replace),
    );
    this.element = h("div", { class: "search-panel" }, bar, this.#list.element);
    this.#limitTo("");
    this.#text.addEventListener("input", () => {
      this.#limitTo("");
      this.#search(QUERY_PAUSE_MS);
    });
    bar.addEventListener("keydown", (event) => this.#onKey(event));
    session.opened.listen((file) => void prepare(file));
    new ResizeObserver(() => this.render()).observe(this.element);
  }

  /** Takes the focus, and searches for `text` if there is any, as a value of `field` if given. */
  begin(text: string, field = ""): void {
    this.#open();
    if (text !== "") {
      this.#text.value = text;
      this.#limitTo(field);
    }
    if (field !== "") this.#matchCase.ariaPressed = "true";
    this.#text.focus();
    this.#text.select();
    this.#search(0);
  }

  async showReferences(mark: Mark, offset: number): Promise<void> {
    const hits = await mark.query((call, key, page) =>
      call("assist.references", key, page, offset),
    );
    if (!hits) return;
    if (hits.length === 0) return toast("Nothing refers to what is at the cursor.");
    this.#searches += 1;
    this.#references = { mark, offset };
    this.#seen = { file: mark.file, revision: mark.file.revision };
    this.#open();
    this.#show(mark.file, hits, count(hits.length, "reference"), false);
    this.#list.element.focus();
  }

  render(): void {
    const file = this.#session.active;
    if (file !== this.#seen?.file) {
      this.#references = undefined;
      this.#show(undefined, [], "", false);
      this.#seen = file && { file, revision: -1 };
    }
    if (!file || this.element.hidden || file.revision === this.#seen?.revision) return;
    this.#seen = { file, revision: file.revision };
    // The check for problems goes first.
    this.#refreshAfter(TYPING_PAUSE_MS + 100, true);
  }

  get #query(): SearchQuery {
    return {
      text: this.#text.value,
      matchCase: this.#matchCase.ariaPressed === "true",
      wholeWord: this.#wholeWord.ariaPressed === "true",
      field: this.#onlyField.ariaPressed === "true" ? this.#field : "",
    };
  }

  #limitTo(field: string): void {
    this.#field = field;
    this.#onlyField.hidden = field === "";
    this.#onlyField.ariaPressed = "true";
    this.#onlyField.title = this.#onlyField.ariaLabel = `Only as the value of ${field}`;
  }

  #search(pause: number): void {
    const file = this.#session.active;
    this.#references = undefined;
    this.#seen = file && { file, revision: file.revision };
    this.#refreshAfter(pause, false);
  }

  #refreshAfter(pause: number, again: boolean): void {
    clearTimeout(this.#timer);
    const search = ++this.#searches;
    this.#timer = setTimeout(() => void this.#refresh(search, again), pause);
  }

  async #refresh(search: number, again: boolean): Promise<void> {
    const file = this.#session.active;
    const references = this.#references;
    const query = this.#query;
    const wanted = (): boolean => search === this.#searches && file === this.#session.active;
    if (!file || (references ? references.mark.buffer.removed : query.text === "")) {
      this.#show(file, [], "", false);
    } else if (references) {
      const { mark, offset } = references;
      const hits = await file.query(
        (call, key) => call("assist.references", key, mark.page, mark.follow(offset)),
        wanted,
      );
      if (hits && wanted()) this.#show(file, hits, count(hits.length, "reference"), again);
    } else {
      const found = await file.query((call, key) => call("assist.search", key, query), wanted);
      if (found && wanted()) this.#show(file, found.hits, describeResult(found), again);
    }
  }

  #show(file: OpenFile | undefined, hits: Hit[], tally: string, again: boolean): void {
    this.#list.show(file, hits, again);
    if (this.tally.textContent !== tally) this.tally.textContent = tally;
  }

  #go(hit: Hit): void {
    const file = this.#session.active;
    if (file) void this.#session.navigation.goTo(file, hit.page, hit);
  }

  async #replace(): Promise<void> {
    const file = this.#session.active;
    if (this.#text.value === "") this.#text.focus();
    else if (file) await replaceAll(this.#session, file, this.#query, this.#replacement.value);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    if (event.key === "ArrowDown") this.#list.element.focus();
    else if (event.key !== "Enter") return;
    else if (event.target === this.#text) this.#search(0);
    else void this.#replace();
    event.preventDefault();
  }

  #toggle(sign: string, label: string): HTMLElement {
    const flip = (): void => {
      toggle.ariaPressed = String(toggle.ariaPressed !== "true");
      this.#search(0);
    };
    const attributes = {
      class: "icon-button",
      "aria-label": label,
      "aria-pressed": false,
      title: label,
    };
    const toggle = button(attributes, flip, sign);
    return toggle;
  }
}

/** The first search would read every user. This does so beforehand, between other requests. */
async function prepare(file: OpenFile): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, PREPARE_AFTER_MS));
  while ((await file.query((call, key) => call("assist.prepareSearch", key))) === false);
}

function field(label: string): HTMLInputElement {
  return h("input", {
    "aria-label": label,
    placeholder: label,
    spellcheck: "false",
    autocomplete: "off",
  });
}

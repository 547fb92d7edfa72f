// embed.js: the one script that a wiki adds. It must stay tiny, so the rest waits for a block to
// come into view. The page's own text is left in place, and only hidden once there is an editor.

import { withoutMargins } from "../base/margins.ts";
import { encodeLink, LINK_PREFIX } from "../features/share/link.ts";
import { Refusal, toSnippet } from "../features/share/snippet.ts";
import type { Snippet } from "../platform/core/types.ts";
import type { Block, mount } from "./block.tsx";

/** The built block.ts, from the site's folder. */
declare const BLOCK_MODULE: string;

const TAG = "linkwright-editor";
const PLAIN_BLOCKS = "pre.language-xlink, pre > code.language-xlink";
const site = new URL(".", (document.currentScript as HTMLScriptElement).src).href;

/** Some highlighters write line ends as <br>. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  return node.nodeName === "BR" ? "\n" : Array.from(node.childNodes, textOf).join("");
}

const waiting = new Map<Element, () => void>();
const inView = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      inView.unobserve(target);
      waiting.get(target)?.();
      waiting.delete(target);
    }
  },
  { rootMargin: "200px" },
);

function whenParsed(action: () => void): void {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", action);
  else action();
}

class LinkwrightEditor extends HTMLElement {
  readonly #root = this.attachShadow({ mode: "open" });
  /** The plain block that this one follows and stands in for, if it is not written as itself. */
  readonly #plain: HTMLElement | undefined;
  #block: Block | undefined;
  #text: string | undefined;
  #started = false;

  constructor(plain?: HTMLElement) {
    super();
    this.#plain = plain;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      ":host(:not([hidden])){display:block}slot{display:block;white-space:pre;overflow:auto;font-family:monospace}" +
        "p{margin:.4em 0 1em;font-size:.875em}a{color:inherit}:host>div{position:relative;z-index:1;margin:1em 0}",
    );
    this.#root.adoptedStyleSheets = [sheet];
    if (!plain) this.#root.append(document.createElement("slot"));
  }

  get text(): string {
    const source = this.#plain ?? this.querySelector("pre") ?? this;
    return this.#block?.text ?? this.#text ?? withoutMargins(textOf(source));
  }

  set text(text: string) {
    this.#text = text;
    this.#block?.load(this.#snippet(text));
  }

  connectedCallback(): void {
    if (this.#started) return;
    whenParsed(() => {
      waiting.set(this.#plain ?? this, () => void this.#start());
      inView.observe(this.#plain ?? this);
    });
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      inView.unobserve(this.#plain ?? this);
      waiting.delete(this.#plain ?? this);
      if (!this.#block) return;
      this.#text = this.text;
      this.#block.close();
      this.#block = undefined;
      this.#started = false;
      this.#plain?.style.removeProperty("display");
    });
  }

  #option(name: string): string | null {
    return this.#plain ? this.#plain.getAttribute(`data-${name}`) : this.getAttribute(name);
  }

  #snippet(text: string): Snippet {
    const fields = ["language", "name", "module", "defines"].map((name) => [
      name,
      this.#option(name),
    ]);
    const version = this.#option("version");
    return toSnippet({
      ...Object.fromEntries(fields),
      text,
      version: version ? Number(version) : null,
    });
  }

  async #start(): Promise<void> {
    this.#started = true;
    const note = document.createElement("p");
    try {
      const link = async (snippet: Snippet): Promise<string> =>
        site + LINK_PREFIX + (await encodeLink(snippet));
      const snippet = this.#snippet(this.text);
      if (await this.#upgrade(snippet, link)) return;
      const anchor = document.createElement("a");
      anchor.href = await link(snippet);
      anchor.textContent = "Open in Linkwright";
      note.append(anchor);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      note.textContent = `Linkwright cannot show this block. ${error.message}`;
    }
    this.#root.append(note);
  }

  /** Fails where the site sends no CORS header, or the page's policy allows no blob worker. */
  async #upgrade(snippet: Snippet, link: (snippet: Snippet) => Promise<string>): Promise<boolean> {
    const textBefore = this.#text;
    try {
      const module: { mount: typeof mount } = await import(/* @vite-ignore */ site + BLOCK_MODULE);
      this.#block = await module.mount(this, snippet, (name) => this.#option(name), link);
    } catch {
      return false;
    }
    if (this.#text !== undefined && this.#text !== textBefore) this.text = this.#text;
    this.#root.replaceChildren(this.#block.element);
    this.#plain?.style.setProperty("display", "none", "important");
    return true;
  }
}

const standIns = new Map<HTMLElement, LinkwrightEditor>();

function upgradePlainBlocks(): void {
  for (const [plain, editor] of standIns) {
    if (plain.isConnected) continue;
    editor.remove();
    standIns.delete(plain);
  }
  for (const found of document.querySelectorAll(PLAIN_BLOCKS)) {
    const plain = found.closest("pre");
    if (!plain || standIns.has(plain) || plain.closest(TAG)) continue;
    const editor = new LinkwrightEditor(plain);
    standIns.set(plain, editor);
    plain.after(editor);
  }
}

// A page may well have the script once for each block.
if (!customElements.get(TAG)) {
  customElements.define(TAG, LinkwrightEditor);
  whenParsed(() => {
    upgradePlainBlocks();
    // Previews and single-page sites bring their blocks later.
    new MutationObserver(upgradePlainBlocks).observe(document.body, {
      childList: true,
      subtree: true,
    });
  });
}

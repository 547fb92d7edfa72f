// What the loader fetches once a block is in view. It runs in a wiki's own page, so nothing that
// it imports may bring a style sheet, use the browser's storage, or take a visitor's file.

import { toHeight, toTheme } from "../features/share/options.ts";
import { SnippetView } from "../features/share/snippet-view.tsx";
import { themeAround } from "../features/share/theme.ts";
import type { Snippet } from "../platform/core/types.ts";

export interface Block {
  element: HTMLElement;
  readonly text: string;
  load(snippet: Snippet): void;
  close(): void;
}

const themeFollowers = new Set<() => void>();

// Wikis switch themes by an attribute on one of these two, or with the system.
function followTheme(): void {
  for (const follow of themeFollowers) follow();
}
const attributeWatcher = new MutationObserver(followTheme);
for (const top of [document.documentElement, document.body]) {
  attributeWatcher.observe(top, { attributes: true });
}
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", followTheme);

/** Fails if the worker cannot be run. */
export async function mount(
  host: HTMLElement,
  snippet: Snippet,
  option: (name: string) => string | null,
  link: (snippet: Snippet) => Promise<string>,
): Promise<Block> {
  const theme = toTheme(option("theme"));
  const view = new SnippetView({
    editable: ![null, "false"].includes(option("editable")),
    theme,
    height: toHeight(option("height")),
    async action(shown, { kind }) {
      const href = await link(shown).catch(() => undefined);
      const [style, label] =
        kind === "patch" ? ["primary", "Apply to my file"] : ["quiet", "Open in Linkwright"];
      return (
        href && (
          <a class={`button small ${style}`} href={href} target="_blank" rel="noopener">
            {label}
          </a>
        )
      );
    },
  });
  const follow = (): void => view.setTheme(theme === "auto" ? themeAround(host) : theme);

  function close(): void {
    themeFollowers.delete(follow);
    view.close();
  }

  try {
    await view.load(snippet);
  } catch (error) {
    close();
    throw error;
  }
  follow();
  themeFollowers.add(follow);
  view.edited.listen((errors) => {
    host.dispatchEvent(new CustomEvent("change", { bubbles: true, detail: { errors } }));
  });
  // A wiki's own shortcuts cannot see into the block, and would take typing for commands.
  for (const type of ["keydown", "keypress", "keyup"]) {
    view.element.addEventListener(type, (event) => {
      const [target] = event.composedPath();
      if (target instanceof HTMLElement && target.matches(":read-write, select"))
        event.stopPropagation();
    });
  }
  return {
    element: view.element,
    get text() {
      return view.snippet.text;
    },
    load: (next) => void view.load(next),
    close,
  };
}

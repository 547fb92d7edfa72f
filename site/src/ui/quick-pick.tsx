import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Icon, type IconName } from "./icons.tsx";
import { reportFailure } from "./notices.tsx";
import { overlay, VERBATIM } from "./rendering.ts";

export interface Choice {
  label: string;
  detail?: string;
  shortcut?: string;
  icon?: IconName;
  run(): unknown;
}

interface Options {
  label: string;
  placeholder: string;
  initial?: string;
  choices(typed: string): Choice[] | Promise<Choice[]>;
  /** They may take a while, and are put after the others. Each list replaces the one before. */
  more?(typed: string): AsyncIterable<Choice[]>;
}

const MOST_LISTED = 60;

/** Those that hold every typed word in any case: whole matches first, then those that start so. */
export function bestMatches<T>(all: T[], typed: string, text: (one: T) => string): T[] {
  const wanted = typed.trim().toLowerCase();
  const words = wanted.split(/\s+/);
  const ranks: T[][] = [[], [], []];
  for (const one of all) {
    const folded = text(one).toLowerCase();
    if (!words.every((word) => folded.includes(word))) continue;
    ranks[folded === wanted ? 0 : folded.startsWith(wanted) ? 1 : 2]?.push(one);
  }
  return ranks.flat();
}

/** A box to type in, over a list that follows it. The choice runs once the box has closed. */
export function quickPick({ label, placeholder, initial = "", choices, more }: Options): void {
  const typed = signal(initial);
  const all = signal<Choice[]>([]);
  const cursor = signal(0);
  const isLooking = signal(false);
  const dialog: { current: HTMLDialogElement | null } = { current: null };

  async function refresh(text: string): Promise<void> {
    typed.value = text;
    const found = await choices(text);
    if (text !== typed.value) return;
    all.value = found;
    cursor.value = 0;
    // Enter waits until there is something to choose.
    await new Promise<void>((hasSome) => {
      if (found.length > 0) hasSome();
      addMore(text, found, hasSome).catch(reportFailure).then(hasSome);
    });
  }

  async function addMore(text: string, found: Choice[], onMore: () => void): Promise<void> {
    isLooking.value = true;
    for await (const others of more?.(text) ?? []) {
      if (text !== typed.value) return;
      const chosen = cursor.value > 0 ? all.value[cursor.value] : undefined;
      all.value = [...found, ...others];
      const isChosen = ({ label, detail }: Choice) =>
        label === chosen?.label && detail === chosen.detail;
      cursor.value = Math.max(0, all.value.findIndex(isChosen));
      onMore();
    }
    if (text === typed.value) isLooking.value = false;
  }

  function close(): void {
    dialog.current?.close();
    remove();
  }

  function choose(choice: Choice | undefined): void {
    if (!choice || !dialog.current?.open) return;
    close();
    choice.run();
  }

  function onKey(event: KeyboardEvent): void {
    const length = Math.max(1, Math.min(all.value.length, MOST_LISTED));
    if (event.isComposing) return;
    if (event.key === "ArrowDown") cursor.value = (cursor.value + 1) % length;
    else if (event.key === "ArrowUp") cursor.value = (cursor.value + length - 1) % length;
    else if (event.key === "Enter") void listing.then(() => choose(all.value[cursor.value]));
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  }

  function Box(): VNode {
    const listed = all.value.slice(0, MOST_LISTED);
    const active = `quick-${cursor.value}`;
    useLayoutEffect(() => document.getElementById(active)?.scrollIntoView({ block: "nearest" }));
    return (
      <dialog
        ref={dialog}
        class="quick-pick"
        aria-label={label}
        onClose={close}
        onKeyDown={onKey}
        onClick={({ target }) => target === dialog.current && close()}
      >
        <input
          role="combobox"
          aria-label={label}
          aria-controls="quick-list"
          aria-autocomplete="list"
          aria-expanded={listed.length > 0}
          aria-activedescendant={listed.length > 0 ? active : undefined}
          placeholder={placeholder}
          value={typed.value}
          {...VERBATIM}
          onInput={(event) => {
            listing = refresh(event.currentTarget.value);
          }}
        />
        <div id="quick-list" role="listbox" aria-label="Matches" hidden={listed.length === 0}>
          {listed.map((choice, index) => (
            // biome-ignore lint/a11y: the box keeps the focus, and takes the keys
            <div
              id={`quick-${index}`}
              class="row"
              role="option"
              aria-selected={index === cursor.value}
              onClick={() => choose(choice)}
            >
              {choice.icon && <Icon name={choice.icon} />}
              <span class="label">{choice.label}</span>
              {choice.detail && <span class="label detail muted">{choice.detail}</span>}
              {choice.shortcut && <kbd>{choice.shortcut}</kbd>}
            </div>
          ))}
        </div>
        <p class="hint muted" role="status">
          {all.value.length > MOST_LISTED
            ? "Type more to see the rest."
            : isLooking.value
              ? "Looking…"
              : listed.length === 0 && "Nothing matches."}
        </p>
      </dialog>
    );
  }

  let listing = refresh(initial);
  const remove = overlay(<Box />);
  dialog.current?.showModal();
  dialog.current?.querySelector("input")?.setSelectionRange(initial.length, initial.length);
}

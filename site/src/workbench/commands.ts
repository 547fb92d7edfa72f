import { describeShortcut, matches, type Shortcut } from "../ui/keys.ts";
import type { MenuEntry } from "../ui/menu.tsx";
import { bestMatches, type Choice } from "../ui/quick-pick.tsx";

export interface Command {
  /** Such as "user.rename". Two commands may share a shortcut if they are never enabled together. */
  id: string;
  title: string;
  /** The first is the one that is shown. */
  shortcut?: Shortcut | Shortcut[];
  /** Leaves the shortcut to a field that was typed in since the last edit, as undo must. */
  yieldsToFields?: boolean;
  enabled?(): boolean;
  /** Lists it under More, with this as its second line. */
  inMore?: string;
  /** Another feature may run it by its id, and hand it something. */
  run(argument?: unknown): unknown;
}

/** What the command palette lists, and what the shortcuts do. */
class Registry {
  readonly #commands = new Map<string, Command>();
  #typedIn: EventTarget | null = null;

  constructor() {
    addEventListener(
      "input",
      ({ target }) => {
        this.#typedIn =
          target instanceof HTMLInputElement && target.selectionStart !== null ? target : null;
      },
      { capture: true },
    );
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  add(...commands: Command[]): void {
    for (const command of commands) this.#commands.set(command.id, command);
  }

  /** Those that can run now, in the order in which they were added. */
  get available(): Command[] {
    return [...this.#commands.values()].filter((command) => command.enabled?.() ?? true);
  }

  /** Gives nothing while the command is disabled. */
  find(id: string): Command | undefined {
    const command = this.#commands.get(id);
    return (command?.enabled?.() ?? true) ? command : undefined;
  }

  run(id: string, argument?: unknown): unknown {
    return this.find(id)?.run(argument);
  }

  /** From now on undo means that edit, wherever the focus is. */
  noteEdit(): void {
    this.#typedIn = null;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing) return;
    const inField = event.target === this.#typedIn;
    for (const command of this.#commands.values()) {
      if (!shortcutsOf(command).some((shortcut) => matches(event, shortcut))) continue;
      if ((inField && command.yieldsToFields) || !this.find(command.id)) continue;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      command.run();
      return;
    }
  }
}

export const commands = new Registry();

function shortcutLabel(command: Command): string {
  const [first] = shortcutsOf(command);
  return first ? describeShortcut(first) : "";
}

function shortcutsOf({ shortcut = [] }: Command): Shortcut[] {
  return Array.isArray(shortcut) ? shortcut : [shortcut];
}

/** Adds commands that are enabled while there is a subject for them. */
export function addCommandsOn<Subject>(
  subject: () => Subject | undefined,
  entries: (Omit<Command, "run" | "enabled"> & {
    when?(subject: Subject): boolean;
    run(subject: Subject): unknown;
  })[],
): void {
  for (const { when, run, ...command } of entries) {
    const find = (): Subject | undefined => {
      const found = subject();
      return found !== undefined && (when?.(found) ?? true) ? found : undefined;
    };
    commands.add({
      ...command,
      enabled: () => find() !== undefined,
      run() {
        const found = find();
        return found && run(found);
      },
    });
  }
}

/** Entries for those of the commands that can run now. */
export function commandEntries(...ids: string[]): MenuEntry[] {
  return ids.flatMap((id) => commands.find(id) ?? []).map(toEntry);
}

export function commandChoices(typed: string): Choice[] {
  const offered = commands.available
    .filter(({ id }) => id !== "show.commands")
    .sort((a, b) => a.title.localeCompare(b.title, "en"));
  return bestMatches(offered, typed, ({ title }) => title).map(toEntry);
}

function toEntry(command: Command): MenuEntry {
  return {
    label: command.title,
    shortcut: shortcutLabel(command),
    run: () => commands.run(command.id),
  };
}

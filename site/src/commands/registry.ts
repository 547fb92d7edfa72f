import { describeShortcut, matches, type Shortcut } from "./keys.ts";

export interface Command {
  /** Such as "user.rename". Two commands may share a shortcut if they are never enabled together. */
  id: string;
  title: string;
  /** The first is the one that is shown. */
  shortcut?: Shortcut | Shortcut[];
  /** Leaves the shortcut to a text field that has the focus, as undo must. */
  yieldsToFields?: boolean;
  enabled?(): boolean;
  run(): unknown;
}

/** What the command palette lists, and what the shortcuts do. */
class Registry {
  readonly #commands = new Map<string, Command>();

  constructor() {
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

  run(id: string): void {
    this.find(id)?.run();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing) return;
    const inField =
      event.target instanceof HTMLInputElement && event.target.selectionStart !== null;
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

export function shortcutLabel(command: Command): string {
  const [first] = shortcutsOf(command);
  return first ? describeShortcut(first) : "";
}

function shortcutsOf({ shortcut = [] }: Command): Shortcut[] {
  return Array.isArray(shortcut) ? shortcut : [shortcut];
}

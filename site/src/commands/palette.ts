import { bestMatches, type Choice, quickPick } from "../ui/quick-pick.ts";
import { commands, shortcutLabel } from "./registry.ts";

const ID = "show.commands";

export function commandChoices(typed: string): Choice[] {
  const offered = commands.available
    .filter(({ id }) => id !== ID)
    .toSorted((a, b) => a.title.localeCompare(b.title, "en"));
  return bestMatches(offered, typed, ({ title }) => title).map((command) => ({
    label: command.title,
    shortcut: shortcutLabel(command),
    run: () => commands.run(command.id),
  }));
}

export function addPalette(): void {
  commands.add({
    id: ID,
    title: "All commands…",
    // Firefox keeps the second for itself.
    shortcut: ["F1", "Mod+Shift+P"],
    run: () =>
      quickPick({ label: "Commands", placeholder: "Type a command", choices: commandChoices }),
  });
}

const MAC = /Mac|iPhone|iPad/.test(navigator.platform);

/** Such as "F12", "Alt+ArrowLeft" or "Mod+Shift+P". Mod is Ctrl, or Command on a Mac. */
export type Shortcut = string | { usual: string; mac: string };

function parts(shortcut: Shortcut): string[] {
  if (typeof shortcut === "string") return shortcut.split("+");
  return (MAC ? shortcut.mac : shortcut.usual).split("+");
}

export function matches(event: KeyboardEvent, shortcut: Shortcut): boolean {
  const wanted = parts(shortcut);
  const control = wanted.includes("Mod") || wanted.includes("Ctrl");
  if (control !== (event.ctrlKey || event.metaKey)) return false;
  if (wanted.includes("Ctrl") && !event.ctrlKey) return false;
  // AltGr is Ctrl and Alt on Windows, and types characters.
  if (wanted.includes("Alt") !== event.altKey) return false;
  if (wanted.includes("Shift") !== event.shiftKey) return false;
  // On a layout without Latin letters, or with Option held, go by the key's position.
  const plain = /^[\x20-\x7e]+$/.test(event.key);
  const pressed = plain && event.key !== " " ? event.key : event.code.replace(/^Key/, "");
  return pressed.toLowerCase() === wanted.at(-1)?.toLowerCase();
}

export function describeShortcut(shortcut: Shortcut): string {
  const names: Record<string, string> = {
    Mod: MAC ? "⌘" : "Ctrl",
    Alt: MAC ? "⌥" : "Alt",
    ArrowLeft: "Left",
    ArrowRight: "Right",
  };
  return parts(shortcut)
    .map((part) => names[part] ?? part)
    .join("+");
}

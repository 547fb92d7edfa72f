/** Whether this is Ctrl, or Command, with a letter, while no dialog is in the way. */
export function isShortcut(event: KeyboardEvent, letter: string, { shift = false } = {}): boolean {
  // AltGr is Ctrl and Alt on Windows, and types characters.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey !== shift) return false;
  // On a layout without Latin letters, go by the key's position.
  const latin = /^[\x20-\x7e]$/.test(event.key);
  const pressed = latin ? event.key : event.code.replace(/^Key/, "");
  return pressed.toLowerCase() === letter && !document.querySelector("dialog[open]");
}

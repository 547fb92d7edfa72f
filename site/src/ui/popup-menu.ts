import "../styles/pickers.css";
import { commands, shortcutLabel } from "../commands/registry.ts";
import { button, h } from "./dom.ts";
import { type IconName, iconButton } from "./icons.ts";

export interface MenuEntry {
  label: string;
  shortcut?: string;
  run(): unknown;
}

interface Corner {
  left: number;
  top: number;
  bottom: number;
}

const MARGIN = 4;

/** Entries for those of the commands that can run now. */
export function commandEntries(...ids: string[]): MenuEntry[] {
  return ids.flatMap((id) => {
    const command = commands.find(id);
    return command
      ? [{ label: command.title, shortcut: shortcutLabel(command), run: command.run }]
      : [];
  });
}

/** Shows a menu below a place on the screen, or above it for want of room. */
export function showMenu(label: string, corner: Corner, entries: MenuEntry[]): HTMLElement {
  const opener = document.activeElement;
  const menu = h("div", {
    class: "menu popup",
    role: "menu",
    "aria-label": label,
    popover: "auto",
  });
  function close(): void {
    menu.hidePopover();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  }
  const items = entries.map(({ label, shortcut, run }) =>
    button(
      { role: "menuitem", tabindex: -1 },
      () => {
        close();
        return run();
      },
      h("span", { class: "label" }, label),
      !!shortcut && h("kbd", {}, shortcut),
    ),
  );
  menu.append(...items);
  menu.addEventListener("toggle", (event) => {
    if (event.newState === "closed") menu.remove();
  });
  menu.addEventListener("contextmenu", (event) => event.preventDefault());
  menu.addEventListener("keydown", (event) => {
    const at = items.indexOf(event.target as HTMLButtonElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = moves[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });

  document.querySelector("main")?.append(menu);
  menu.showPopover();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fits = corner.bottom + height + MARGIN <= innerHeight;
  menu.style.left = `${Math.max(MARGIN, Math.min(corner.left, innerWidth - width - MARGIN))}px`;
  menu.style.top = `${fits ? corner.bottom : Math.max(MARGIN, corner.top - height)}px`;
  items[0]?.focus();
  return menu;
}

export function menuButton(
  label: string,
  entries: () => MenuEntry[],
  sign: IconName = "more",
): HTMLButtonElement {
  let menu: HTMLElement | undefined;
  let wasOpen = false;
  const opener = iconButton(sign, label, () => {
    // A press on the opener has already closed an open menu.
    const closing = wasOpen;
    wasOpen = false;
    if (!closing) menu = showMenu(label, opener.getBoundingClientRect(), entries());
  });
  opener.addEventListener("pointerdown", () => {
    wasOpen = menu?.isConnected === true;
  });
  opener.ariaHasPopup = "menu";
  return opener;
}

/** For a list whose keyboard cursor has the class `cursor`: a right click, Shift+F10 or the menu key. */
export function offerContextMenu(
  list: { element: HTMLElement; moveToRowOf(target: EventTarget | null): void },
  label: string,
  entries: () => MenuEntry[],
): void {
  const { element } = list;
  function show(): void {
    const offered = entries();
    const row = element.querySelector(".cursor") ?? element;
    if (offered.length > 0) showMenu(label, row.getBoundingClientRect(), offered);
  }
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    list.moveToRowOf(event.target);
    // Where this comes with the press, the release would dismiss the menu at once.
    if (event.buttons === 0) show();
    else addEventListener("pointerup", () => setTimeout(show), { once: true });
  });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "F10" || !event.shiftKey) return;
    event.preventDefault();
    show();
  });
}

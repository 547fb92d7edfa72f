import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icons.tsx";
import { classes, overlay } from "./rendering.ts";

export interface MenuEntry {
  label: string;
  /** A second line. */
  detail?: string;
  shortcut?: string;
  run(): unknown;
}

type Corner = Pick<DOMRect, "left" | "top" | "bottom">;

const MARGIN = 4;

interface MenuProps {
  label: string;
  corner: Corner;
  entries: MenuEntry[];
  close(refocus: boolean): void;
}

function Menu({ label, corner, entries, close }: MenuProps): VNode {
  const menu = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = menu.current;
    if (!element) return;
    element.showPopover();
    const { offsetWidth: width, offsetHeight: height } = element;
    const fits = corner.bottom + height + MARGIN <= innerHeight;
    element.style.left = `${Math.max(MARGIN, Math.min(corner.left, innerWidth - width - MARGIN))}px`;
    element.style.top = `${fits ? corner.bottom : Math.max(MARGIN, corner.top - height)}px`;
    element.querySelector("button")?.focus();
  }, [corner]);

  function onKey(event: KeyboardEvent): void {
    const items = [...(menu.current?.querySelectorAll("button") ?? [])];
    const at = items.indexOf(event.target as HTMLButtonElement);
    const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 };
    const next = moves[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close(true);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={menu}
      class="menu popup"
      role="menu"
      aria-label={label}
      popover="auto"
      onKeyDown={onKey}
      onToggle={(event) => event.newState === "closed" && close(false)}
      onContextMenu={(event) => event.preventDefault()}
    >
      {entries.map(({ label, detail, shortcut, run }) => (
        <button
          key={label}
          type="button"
          role="menuitem"
          tabIndex={-1}
          class={classes(!!detail && "detailed")}
          onClick={() => {
            close(true);
            run();
          }}
        >
          <span class="label">{label}</span>
          {detail && <span class="muted">{detail}</span>}
          {shortcut && <kbd>{shortcut}</kbd>}
        </button>
      ))}
    </div>
  );
}

/** Shows a menu below a place on the screen, or above it for want of room. */
export function showMenu(
  label: string,
  corner: Corner,
  entries: MenuEntry[],
  onClose?: () => void,
): void {
  const opener = document.activeElement;
  const close = (refocus: boolean): void => {
    remove();
    onClose?.();
    if (refocus && opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const menu = <Menu label={label} corner={corner} entries={entries} close={close} />;
  const remove = overlay(menu, document.querySelector("main") ?? undefined);
}

interface MenuButtonProps {
  label: string;
  entries(): MenuEntry[];
  look?: string;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function MenuButton({
  label,
  entries,
  look = "icon-button",
  disabled,
  children,
}: MenuButtonProps): VNode {
  const open = useSignal(false);
  // A press on the opener closes an open menu before the click comes.
  const wasOpen = useRef(false);
  function toggle(opener: HTMLElement): void {
    const closing = wasOpen.current;
    wasOpen.current = false;
    if (closing) return;
    open.value = true;
    showMenu(label, opener.getBoundingClientRect(), entries(), () => {
      open.value = false;
    });
  }
  return (
    <button
      type="button"
      class={look}
      aria-label={label}
      title={label}
      aria-haspopup="menu"
      aria-expanded={open.value}
      disabled={disabled}
      onPointerDown={() => {
        wasOpen.current = open.value;
      }}
      onClick={(event) => toggle(event.currentTarget)}
    >
      {children ?? <Icon name="more" />}
    </button>
  );
}

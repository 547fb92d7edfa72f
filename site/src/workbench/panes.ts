import { signal } from "@preact/signals";
import { flush } from "../ui/rendering.ts";

// These widths are also in styles/workbench.css.
const NARROW = matchMedia("(max-width: 760px)");
const ROOMY = matchMedia("(min-width: 1100px)");

/** Which parts of the frame are open. On a narrow screen those at the sides lie over the editor. */
class Panes {
  readonly isNarrow = signal(NARROW.matches);
  readonly drawerOpen = signal(false);
  readonly sideOpen = signal(ROOMY.matches);
  /** The side panel that was chosen last. While it does not apply, the first that does is shown. */
  readonly side = signal("");
  readonly bottom = signal<string | undefined>("problems");

  constructor() {
    NARROW.addEventListener("change", () => {
      this.isNarrow.value = NARROW.matches;
      this.closeOverlays();
    });
    ROOMY.addEventListener("change", () => this.set(false, ROOMY.matches));
  }

  get hasOverlay(): boolean {
    return this.isNarrow.value && (this.drawerOpen.value || this.sideOpen.value);
  }

  set(drawerOpen: boolean, sideOpen: boolean): void {
    this.drawerOpen.value = drawerOpen;
    this.sideOpen.value = sideOpen;
  }

  closeOverlays(): void {
    this.set(false, this.sideOpen.value && !NARROW.matches);
  }

  /** Gives the focus to something in the sidebar, and selects its text. */
  focusSidebar(selector: string): void {
    if (NARROW.matches) this.set(true, false);
    focusIn(`.sidebar ${selector}`);
  }

  showSide(id: string): void {
    this.set(false, true);
    this.side.value = id;
    focusIn(`#side-tab-${id}`);
  }

  showBottom(id: string): void {
    this.closeOverlays();
    this.bottom.value = id;
    focusIn(`#bottom-${id}`);
  }
}

export const panes = new Panes();

export function focusIn(selector: string): void {
  flush();
  const element = document.querySelector<HTMLElement>(selector);
  element?.focus();
  if (element instanceof HTMLInputElement) element.select();
}

import { h } from "./dom.ts";
import { iconButton } from "./icons.ts";

// These widths are also in styles/workbench.css.
const NARROW = matchMedia("(max-width: 760px)");
const ROOMY = matchMedia("(min-width: 1100px)");

/** Opens and closes the panels on either side. On a narrow screen they lie over the editor. */
export class SidePanels {
  readonly drawerButton = iconButton("menu", "Files and users", () => this.#toggleDrawer());
  readonly detailsButton = iconButton("panel", "Side panel", () => this.#toggleDetails());
  readonly scrim = h("div", { class: "scrim" });
  readonly #sidebar: HTMLElement;
  readonly #details: HTMLElement;
  #drawerOpen = false;
  #detailsOpen = ROOMY.matches;

  constructor(sidebar: HTMLElement, details: HTMLElement) {
    this.#sidebar = sidebar;
    this.#details = details;
    this.drawerButton.classList.add("drawer-button");
    this.scrim.addEventListener("click", () => this.closeOverlays());
    NARROW.addEventListener("change", () => this.closeOverlays());
    ROOMY.addEventListener("change", () => this.#set(false, ROOMY.matches));
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented || this.scrim.hidden) return;
      if (document.querySelector("dialog[open]")) return;
      (this.#drawerOpen ? this.drawerButton : this.detailsButton).focus();
      this.closeOverlays();
    });
    this.#set(false, this.#detailsOpen);
  }

  get detailsOpen(): boolean {
    return this.#detailsOpen;
  }

  openDrawer(): void {
    if (NARROW.matches) this.#set(true, false);
  }

  openDetails(): void {
    this.#set(false, true);
  }

  closeOverlays(): void {
    this.#set(false, this.#detailsOpen && !NARROW.matches);
  }

  #toggleDrawer(): void {
    this.#set(!this.#drawerOpen, false);
    if (this.#drawerOpen) this.#sidebar.querySelector("button")?.focus();
  }

  #toggleDetails(): void {
    this.#set(false, !this.#detailsOpen);
  }

  #set(drawerOpen: boolean, detailsOpen: boolean): void {
    this.#drawerOpen = drawerOpen;
    this.#detailsOpen = detailsOpen;
    this.#sidebar.classList.toggle("open", drawerOpen);
    this.#details.hidden = !detailsOpen;
    this.scrim.hidden = !(NARROW.matches && (drawerOpen || detailsOpen));
    this.drawerButton.ariaExpanded = String(drawerOpen);
    this.detailsButton.ariaExpanded = String(detailsOpen);
  }
}

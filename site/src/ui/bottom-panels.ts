import { button, h, type View } from "./dom.ts";
import { icon } from "./icons.ts";

export interface Panel extends View {
  title: string;
  /** Stays in view beside the title while the panel is closed. */
  tally: HTMLElement;
}

/** The panels under the editor, of which one at most is open. */
export class BottomPanels {
  readonly element = h("div", { class: "bottom-panels" });
  readonly #toggles = new Map<Panel, HTMLElement>();

  constructor(panels: Panel[]) {
    for (const panel of panels) {
      const toggle = button(
        { class: "panel-toggle" },
        () => this.#open(panel.element.hidden ? panel : undefined),
        icon("down"),
        panel.title,
      );
      this.#toggles.set(panel, toggle);
      panel.element.classList.add("panel-body");
      const bar = h("div", { class: "panel-bar" }, toggle, panel.tally);
      this.element.append(h("section", { "aria-label": panel.title }, bar, panel.element));
    }
    this.element.style.gridTemplateColumns = `${"minmax(0, max-content) ".repeat(panels.length - 1)}minmax(64px, 1fr)`;
    this.#open(panels[0]);
  }

  show(panel: Panel): void {
    this.#open(panel);
    this.#toggles.get(panel)?.focus();
  }

  #open(wanted: Panel | undefined): void {
    for (const [panel, toggle] of this.#toggles) {
      panel.element.hidden = panel !== wanted;
      toggle.ariaExpanded = String(panel === wanted);
    }
  }
}

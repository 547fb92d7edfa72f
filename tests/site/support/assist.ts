import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import { type Files, SWITCH } from "./files.ts";
import { EXAMPLES } from "./paths.ts";
import type { Site } from "./site.ts";

export function buildExample(
  files: Files,
  example: "effects" | "sounds",
  edit = (text: string): string => text,
): string {
  const text = edit(readFileSync(join(EXAMPLES, `${example}.txt`), "utf8"));
  return files.build(example === "effects" ? "Effects.belnk" : "Sounds.bslnk", text, SWITCH);
}

/** The editor's help, as a person works it. */
export class Assist {
  readonly inspector: Locator;
  readonly outline: Locator;
  readonly crumbs: Locator;
  readonly suggestions: Locator;
  readonly search: Locator;
  readonly results: Locator;
  readonly line: Locator;
  readonly #site: Site;

  constructor(site: Site) {
    const { page } = site;
    this.#site = site;
    this.inspector = page.getByRole("tabpanel", { name: "Inspector" });
    this.outline = page.getByRole("tree", { name: "Outline" });
    this.crumbs = page.getByRole("navigation", { name: "Breadcrumbs" }).getByRole("listitem");
    // A list that is being asked for again stays in view, but takes no click.
    this.suggestions = page
      .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
      .getByRole("listbox", { name: "Completions" });
    this.search = page.getByRole("region", { name: "Search" });
    this.results = page.getByRole("listbox", { name: "Search results" }).getByRole("option");
    this.line = page.locator(".cm-activeLine").first();
  }

  field(name: string): Locator {
    return this.inspector.getByLabel(name, { exact: true });
  }

  /** The breadcrumbs end in `arrival` once the page is there, and the outline has followed. */
  async goTo(typed: string, arrival = typed.replace(/.*\//, "")): Promise<void> {
    await this.#press("ControlOrMeta+p");
    await this.pick(typed);
    await expect(this.#site.dialog).toHaveCount(0);
    await expect(this.crumbs.last()).toHaveText(arrival);
    await expect(this.#site.editor).toBeFocused();
  }

  async run(command: string): Promise<void> {
    await this.#press("F1");
    await this.pick(command);
  }

  /** Takes the best match in the box that is open. */
  async pick(typed: string): Promise<void> {
    const box = this.#site.dialog.getByRole("combobox");
    await box.fill(typed);
    await box.press("Enter");
  }

  async menu(item: string | RegExp): Promise<void> {
    await this.#site.page.getByRole("menuitem", { name: item }).click();
  }

  async name(name: string): Promise<void> {
    const input = this.#site.dialog.getByRole("textbox");
    await input.fill(name);
    await input.press("Enter");
  }

  async addRandomOfThree(key: string, sounds: string[]): Promise<void> {
    const { keyboard } = this.#site.page;
    await this.#site.button("Add").click();
    await this.menu("New call table");
    await this.accept("Random");
    await keyboard.type(key);
    for (const sound of sounds) {
      await keyboard.press("Tab");
      await keyboard.type(sound.slice(0, -2));
      await this.accept(sound);
    }
  }

  async accept(label: string): Promise<void> {
    const exact = this.#site.page.locator(".cm-completionLabel").getByText(label, { exact: true });
    await this.suggestions.getByRole("option").filter({ has: exact }).first().click();
  }

  /** Shortcuts do nothing while a dialog is open. */
  async #press(shortcut: string): Promise<void> {
    await expect(this.#site.dialog).toHaveCount(0);
    await this.#site.page.keyboard.press(shortcut);
  }
}

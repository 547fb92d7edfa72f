import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Dialog, expect, type Locator, type Page } from "@playwright/test";
import type { Files } from "./files.ts";

/** The site as a person works it. */
export class Site {
  readonly page: Page;
  readonly editor: Locator;
  readonly dialog: Locator;
  readonly filter: Locator;
  readonly users: Locator;
  readonly files: Locator;
  readonly tabs: Locator;
  readonly currentTab: Locator;
  readonly problems: Locator;
  readonly changes: Locator;
  readonly changeRows: Locator;
  readonly details: Locator;
  readonly messages: Locator;
  readonly topBar: Locator;
  readonly unsavedDot: Locator;
  readonly #folder: Files;

  constructor(page: Page, folder: Files) {
    this.page = page;
    this.#folder = folder;
    this.editor = page.getByRole("textbox", { name: "XLink text" });
    this.dialog = page.getByRole("dialog");
    this.filter = page.getByRole("searchbox", { name: "Filter users" });
    this.users = page.getByRole("listbox", { name: "Users" }).getByRole("option");
    this.files = page.getByRole("list", { name: "Open files" }).getByRole("listitem");
    this.tabs = page.getByRole("list", { name: "Open pages" });
    this.currentTab = this.tabs.locator('[aria-current="true"]');
    this.problems = page.getByRole("region", { name: "Problems" });
    this.changes = page.getByRole("region", { name: "Changes" });
    this.changeRows = page.getByRole("listbox", { name: "Changes" }).getByRole("option");
    this.details = page.getByRole("tabpanel", { name: "File" });
    this.messages = page.getByRole("log");
    this.topBar = page.getByRole("banner");
    this.unsavedDot = this.topBar.getByRole("img", { name: "not downloaded yet" });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** In the dialog that is on top. */
  dialogButton(name: string | RegExp): Locator {
    return this.dialog.last().getByRole("button", { name, exact: true });
  }

  /** Opens the menu beside Open, and gives one of its items. */
  async otherWay(name: string): Promise<Locator> {
    await this.button("Other ways to start").click();
    return this.page.getByRole("menuitem", { name });
  }

  async start(name: "Start a mod" | "Combine mods" | "Remembered"): Promise<void> {
    await (await this.otherWay(name)).click();
  }

  /** In Combine mods. */
  async markOriginal(index = 0): Promise<void> {
    await this.dialog
      .getByRole("radio", { name: /is the original$/ })
      .nth(index)
      .check();
  }

  /** Agrees to leave, if the page asks. */
  async reload(): Promise<void> {
    const accept = (dialog: Dialog): Promise<void> => dialog.accept();
    this.page.on("dialog", accept);
    await this.page.reload();
    this.page.off("dialog", accept);
  }

  async more(command: RegExp): Promise<void> {
    await this.button("More").click();
    await this.page.getByRole("menuitem", { name: command }).click();
  }

  /** Opens the Changes panel, once it has that many. */
  async showChanges(count: number): Promise<void> {
    await this.button(`Changes (${count.toLocaleString("en")})`).click();
  }

  /** For a test that goes on after a download: even one new value can outgrow the original. */
  async declineSizeWarnings(): Promise<void> {
    await this.page.addLocatorHandler(this.button("Not now"), (decline) => decline.click());
  }

  async endWorker(): Promise<void> {
    await expect.poll(() => this.page.workers().length).toBe(1);
    for (const worker of this.page.workers()) {
      await Promise.all([worker.waitForEvent("close"), worker.evaluate("void setTimeout(close)")]);
    }
  }

  /** Answers the picker that `opener` shows. */
  async pick(paths: string[], opener = this.topBar.getByText("Open", { exact: true })) {
    const chooser = this.page.waitForEvent("filechooser");
    await opener.click();
    await (await chooser).setFiles(paths);
  }

  /** Opens a database that needs no questions, and waits for it. */
  async open(path: string): Promise<void> {
    await this.pick([path]);
    await this.expectActive(basename(path));
  }

  async expectActive(name: string): Promise<void> {
    await expect(this.topBar.getByText(name, { exact: true })).toBeVisible();
  }

  async drop(paths: string[], target: Locator = this.page.getByRole("main")): Promise<void> {
    const files = paths.map((path) => ({
      name: basename(path),
      base64: readFileSync(path).toString("base64"),
    }));
    const dataTransfer = await this.page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const { name, base64 } of files) {
        const text = atob(base64);
        const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
        transfer.items.add(new File([bytes], name));
      }
      return transfer;
    }, files);
    await target.dispatchEvent("drop", { dataTransfer });
  }

  async showUser(name: string): Promise<void> {
    await this.filter.fill(name);
    await this.filter.press("Enter");
    await this.expectEditing(name);
  }

  /** A page takes the focus when its text arrives, so keys must wait for that. */
  async expectEditing(page: string): Promise<void> {
    await expect(this.currentTab).toContainText(page);
    await expect(this.editor).toBeFocused();
  }

  async expectSelected(text: string): Promise<void> {
    await expect.poll(() => this.page.evaluate("getSelection().toString()")).toContain(text);
  }

  /** Selects the first match of `text` in the page on show, by the editor's own search. */
  async select(text: string, editor = this.editor): Promise<void> {
    await editor.press("ControlOrMeta+Home");
    await editor.press("ControlOrMeta+f");
    const find = this.page.getByRole("textbox", { name: "Find", exact: true });
    await find.clear();
    await find.fill(text);
    await find.press("Escape");
    await expect(editor).toBeFocused();
    await this.expectSelected(text);
  }

  /** Types over the rest of the first line that holds `start`. */
  async retype(start: string, value: string): Promise<void> {
    await this.select(start);
    await this.page.keyboard.press("ArrowRight");
    await this.page.keyboard.press("Shift+End");
    await this.page.keyboard.type(value);
  }

  /** Gives the path of the file that `action` downloads. */
  async download(action = (): Promise<void> => this.button("Download").click()): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = this.#folder.freshPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  /** The zip of the whole mod. */
  async downloadMod(): Promise<string> {
    await this.button("Download").click();
    await expect(this.dialog).toContainText("Where to put it");
    return this.download(() => this.dialogButton(/^Download/).click());
  }

  /** By Go to, which reaches all that a game has. */
  async goTo(typed: string, option: RegExp): Promise<void> {
    await expect(this.dialog).toHaveCount(0);
    await this.page.keyboard.press("ControlOrMeta+p");
    await this.dialog.getByRole("combobox").fill(typed);
    await this.dialog.getByRole("option", { name: option }).first().click();
  }

  async downloadAs(kind: RegExp): Promise<string> {
    await this.button("Download as").click();
    return this.download(() => this.page.getByRole("menuitem", { name: kind }).click());
  }
}

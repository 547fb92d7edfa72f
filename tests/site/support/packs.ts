import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import type { Files } from "./files.ts";
import { XLINK } from "./paths.ts";
import type { Site } from "./site.ts";

/** Builds a BYML file with the command. Its name chooses its layers. */
export function buildByml(
  files: Files,
  name: string,
  yaml: string,
  options: string[] = [],
): string {
  const path = files.freshPath(name);
  execFileSync(XLINK, ["-i", files.write("source.yml", yaml), "-o", path, ...options]);
  return path;
}

export function byml(files: Files, yaml: string): Buffer {
  return readFileSync(buildByml(files, "member.bgyml", yaml));
}

/** `path` may be `ARCHIVE//member`. */
export function yamlOf(files: Files, path: string, options: string[] = []): string {
  const out = files.freshPath("text.yml");
  execFileSync(XLINK, ["-i", path, "-o", out, ...options]);
  return readFileSync(out, "utf8");
}

export function zstd(bytes: Buffer, dictionary?: string, ...options: string[]): Buffer {
  const size = options.includes("-d") ? [] : [`--stream-size=${bytes.length}`, "--no-check"];
  const all = ["-qc", ...size, ...(dictionary ? ["-D", dictionary] : []), ...options];
  return execFileSync("zstd", all, { input: bytes, stdio: "pipe", maxBuffer: 1 << 28 });
}

/** The members of a bare, little-endian SARC archive. */
export function membersOf(pack: Buffer): Record<string, Buffer> {
  const count = pack.readUInt16LE(0x1a);
  const data = pack.readUInt32LE(0x0c);
  const members = Array.from({ length: count }, (_, index) => {
    const word = (at: number): number => pack.readUInt32LE(0x20 + 16 * index + at);
    const name = 0x28 + 16 * count + (word(4) & 0xffffff) * 4;
    const content = pack.subarray(data + word(8), data + word(12));
    return [pack.toString("utf8", name, pack.indexOf(0, name)), content];
  });
  return Object.fromEntries(members);
}

export function writeFolder(files: Files, name: string, content: Record<string, Buffer>): string {
  const top = files.freshPath(name);
  for (const [path, bytes] of Object.entries(content)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), bytes);
  }
  return top;
}

/** The frame for BYML files, packs and folders, as a person works it. */
export class Packs {
  readonly editor: Locator;
  readonly filter: Locator;
  readonly tree: Locator;
  readonly rows: Locator;
  readonly #site: Site;

  constructor(site: Site) {
    this.#site = site;
    this.editor = site.page.getByRole("textbox", { name: "YAML text" });
    this.filter = site.page.getByRole("searchbox", { name: "Filter files" });
    this.tree = site.page.getByRole("tree", { name: "Files" });
    this.rows = this.tree.getByRole("treeitem");
  }

  row(text: string): Locator {
    return this.rows.filter({ has: this.#site.page.getByText(text, { exact: true }) });
  }

  /** Clicks a row, and waits until its file is in view. */
  async show(text: string): Promise<void> {
    await this.row(text).click();
    await expect(this.row(text)).toHaveAttribute("aria-selected", "true");
  }

  /** Chooses from a row's context menu. */
  async act(row: string, action: string | RegExp): Promise<void> {
    await this.row(row).click({ button: "right" });
    await this.#site.page.getByRole("menuitem", { name: action }).click();
  }

  /** Opens the one file that the filter finds. */
  async find(filter: string): Promise<void> {
    await this.filter.fill(filter);
    await expect(this.#site.page.getByText("1 found")).toBeVisible();
    await this.filter.press("Enter");
    // The focus leaves once the file is in view.
    await expect(this.filter.and(this.#site.page.locator(":focus"))).toHaveCount(0);
  }

  /** Types over the rest of the first line that holds `start`, but for a closing brace. */
  async retype(start: string, value: string): Promise<void> {
    const { page } = this.#site;
    await expect(this.editor).toBeFocused();
    await this.#site.select(start, this.editor);
    const line = this.editor.locator(".cm-activeLine");
    await expect(line).toContainText(start);
    const braced = (await line.textContent())?.endsWith("}");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Shift+End");
    if (braced) await page.keyboard.press("Shift+ArrowLeft");
    await page.keyboard.insertText(value);
  }

  /** As in a browser that has no `showDirectoryPicker`, whose dialog a test cannot answer. */
  async pickFolder(path: string): Promise<void> {
    await this.#site.page.evaluate("window.showDirectoryPicker = undefined");
    await this.#site.pick([path], await this.#site.otherWay("Open folder"));
  }

  /** A drop from the desktop: only the browser itself can make one that holds a folder. */
  async dropFolder(path: string): Promise<void> {
    const { page } = this.#site;
    const browser = await page.context().newCDPSession(page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await browser.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    }
    await browser.detach();
  }
}

// Times the built site in Chromium. Each time is taken in the page, up to the paint that shows it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import config from "../site/playwright.config.ts";
import { XLINK } from "../site/support/paths.ts";
import { serveSite } from "../site/support/server.ts";
import { sharedPath } from "../support/shared.mjs";
import { inventedDatabase } from "./invented.mjs";
import { median } from "./runner.mjs";

const typingPause = 200;

/** A file, and the name of its largest user. */
function prepare(folder) {
  const xlink = (...words) => execFileSync(XLINK, words, { cwd: folder });
  let path = sharedPath("corpus/botw/SLink2DB.sbslnk");
  if (!existsSync(path)) {
    const table = (_, n) => `Ring${n}[${n + 1}] { Execute = Asset { Volume = 0.5 Pitch = 0.8 } }\n`;
    const giant = `Giant { AssetCallTables { ${Array.from({ length: 2234 }, table).join("")} } }`;
    writeFileSync(
      join(folder, "db.txt"),
      inventedDatabase().replace("Users {", `Users { ${giant}`),
    );
    path = join(folder, "SLink2DB.sbslnk");
    xlink("-i", "db.txt", "-o", path, "-g", "botw", "-p", "wiiu");
  }
  xlink("-i", path, "-o", "db.txt");
  const users = readFileSync(join(folder, "db.txt"), "utf8").split(/^(?= {2}\S.* \{$)/m);
  const largest = users.reduce((a, b) => (b.length > a.length ? b : a));
  const [heading, ...rest] = largest.trimEnd().split("\n");
  return { path, user: heading.slice(2, -2), lines: rest.length + 1 };
}

/** Runs in the page. */
function addStopwatch() {
  const painted = () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      });
    });
  const until = (holds) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!holds()) return;
        observer.disconnect();
        resolve(painted());
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
  let pressed = 0;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });

  globalThis.stopwatch = {
    /** From the last key until the element's text is another. */
    watch(selector) {
      const text = () => document.querySelector(selector).textContent;
      const before = text();
      this.result = until(() => text() !== before).then((end) => end - pressed);
    },
    async open(base64, user) {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], "SLink2DB.sbslnk"));
      const start = performance.now();
      const listed = until(() => document.querySelector(".users [role=option]"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      await listed;
      const shown = until(() => document.querySelector(".cm-content")?.textContent.includes(user));
      const filter = document.querySelector(".users input");
      filter.value = user;
      filter.dispatchEvent(new Event("input"));
      filter.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      return (await shown) - start;
    },
  };
}

async function visit(browser, url, { path, user }) {
  const page = await browser.newPage({ viewport: config.use.viewport });
  const { keyboard } = page;
  const rest = () => page.waitForTimeout(1000);
  async function timeKey(key, selector) {
    await page.evaluate((watched) => globalThis.stopwatch.watch(watched), selector);
    await keyboard.press(key);
    return page.evaluate(() => globalThis.stopwatch.result);
  }
  await page.goto(url);
  await page.evaluate(addStopwatch);
  const open = await page.evaluate(
    (words) => globalThis.stopwatch.open(...words),
    [readFileSync(path).toString("base64"), user],
  );

  await keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find", exact: true }).fill("Volume = 0.");
  for (const key of ["Escape", "ArrowRight"]) await keyboard.press(key);
  await rest();
  const start = performance.now();
  await keyboard.press("1");
  await Promise.all([page.waitForEvent("download"), keyboard.press("Control+s")]);
  const download = performance.now() - start;
  await rest();
  if (await page.getByRole("dialog").isVisible()) await keyboard.press("Escape");

  const keys = [];
  for (const key of "123456789") {
    keys.push(await timeKey(key, ".cm-activeLine"));
    await page.waitForTimeout(80);
  }
  const problems = [];
  for (const key of ["$", "Backspace", "$"]) {
    await rest();
    problems.push((await timeKey(key, "[aria-label=Problems] [role=status]")) - typingPause);
  }

  const searches = [];
  await keyboard.press("Control+Shift+F");
  for (const text of ["RuntimeAssetName", "not in any user", "Pitch = 0.8"]) {
    await rest();
    // No input event, so that the search starts with Enter.
    await page.locator(".search-panel input:focus").evaluate((input, value) => {
      input.value = value;
    }, text);
    searches.push(await timeKey("Enter", "[aria-label=Search] [role=status]"));
  }
  await page.close();
  return {
    open,
    download,
    key: median(keys),
    problems: median(problems),
    search: Math.max(...searches),
  };
}

/** Gives `{ subject, rows: [{ title, milliseconds, target }] }`: the medians of `runs` fresh visits. */
export async function measurePage(runs = 5) {
  const folder = mkdtempSync(join(tmpdir(), "linkwright-"));
  const server = await serveSite();
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    const subject = prepare(folder);
    const visits = [];
    for (let run = 0; run < runs; run++) visits.push(await visit(browser, server.url, subject));
    const row = (title, name, target) => ({
      title,
      milliseconds: Math.round(median(visits.map((times) => times[name]))),
      target,
    });
    return {
      subject: `${subject.user}, ${subject.lines.toLocaleString("en")} lines`,
      rows: [
        row("A keystroke, until it is painted", "key", 32),
        row("Problems, after the pause in typing", "problems", 100),
        row("A search of every user, the slowest of three", "search", 100),
        row("Dropping the file on a fresh page, until the user is editable", "open"),
        row("One edit, until the download", "download"),
      ],
    };
  } finally {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
}

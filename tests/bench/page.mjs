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
const usualDragTime = 400;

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
  const properties = { id: "benchmark-file", type: "file", hidden: true };
  document.body.append(Object.assign(document.createElement("input"), properties));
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
    /** The file is dragged over the page for a moment, as by a hand, and then dropped. */
    async open(user, dragTime) {
      const picker = document.getElementById("benchmark-file");
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(picker.files[0]);
      const send = (type) =>
        document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true }));
      if (dragTime > 0) {
        send("dragenter");
        await new Promise((resolve) => setTimeout(resolve, dragTime));
      }
      const start = performance.now();
      const listed = until(() => document.querySelector(".users [role=option]"));
      send("drop");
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

async function open(page, url, { path, user }, dragTime = usualDragTime) {
  await page.goto(url);
  await page.evaluate(addStopwatch);
  await page.locator("#benchmark-file").setInputFiles(path);
  return page.evaluate((words) => globalThis.stopwatch.open(...words), [user, dragTime]);
}

const rest = (page) => page.waitForTimeout(1000);

async function goToVolume(page) {
  await page.keyboard.press("Control+f");
  await page.getByRole("textbox", { name: "Find", exact: true }).fill("Volume = 0.");
  for (const key of ["Escape", "ArrowRight"]) await page.keyboard.press(key);
  await rest(page);
}

async function editAndDownload(page) {
  await goToVolume(page);
  const start = performance.now();
  await page.keyboard.press("1");
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  return performance.now() - start;
}

async function typeAndSearch(page) {
  const { keyboard } = page;
  async function timeKey(key, selector) {
    await page.evaluate((watched) => globalThis.stopwatch.watch(watched), selector);
    await keyboard.press(key);
    return page.evaluate(() => globalThis.stopwatch.result);
  }
  await goToVolume(page);
  const keys = [];
  for (const key of "123456789") {
    keys.push(await timeKey(key, ".cm-activeLine"));
    await page.waitForTimeout(80);
  }
  const problems = [];
  for (const key of ["$", "Backspace", "$"]) {
    await rest(page);
    problems.push((await timeKey(key, "[aria-label=Problems] [role=status]")) - typingPause);
  }
  const searches = [];
  await keyboard.press("Control+Shift+F");
  for (const text of ["RuntimeAssetName", "not in any user", "Pitch = 0.8"]) {
    await rest(page);
    await page.locator(".search-panel input:focus").fill(text);
    searches.push(await timeKey("Enter", "[aria-label=Search] [role=status]"));
  }
  return [median(keys), median(problems), Math.max(...searches)];
}

/** Gives how long a replacement in every user takes, and the longest that it holds the page still. */
async function replaceEverywhere(page) {
  await page.keyboard.press("Control+Shift+F");
  await page.locator(".search-panel input:focus").fill("Volume = 0.5");
  await page.getByLabel("Replace in all users with").fill("Volume = 0.4");
  await page.keyboard.press("Enter");
  const replace = page.getByRole("button", { name: "Replace", exact: true });
  await replace.waitFor();
  await page.evaluate(watchStalls);
  const start = performance.now();
  await replace.click();
  await page.getByRole("log").getByText("Replaced").waitFor({ timeout: 120_000 });
  const time = performance.now() - start;
  // Its draft is written a moment later.
  await page.waitForTimeout(3000);
  return [time, await page.evaluate(() => globalThis.longestStall)];
}

/** Runs in the page. The browser reports only what takes more than 50 ms. */
function watchStalls() {
  globalThis.longestStall = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries())
      globalThis.longestStall = Math.max(globalThis.longestStall, duration);
  }).observe({ type: "longtask" });
}

/** Opens an invented game of 300,000 files, none of which can be read. */
async function openGame(page) {
  await page.evaluate(() => {
    const folder = (name, children) => ({ kind: "directory", name, values: children });
    const files = (names) => () => names().map((name) => ({ kind: "file", name }));
    const many = files(() => Array.from({ length: 10_000 }, (_, n) => `${n}.bin`));
    const parts = () => Array.from({ length: 30 }, (_, n) => folder(`Part${n}`, many));
    const system = folder(
      "System",
      files(() => ["RegionLangMask.txt"]),
    );
    globalThis.showDirectoryPicker = async () =>
      folder("romfs", () => [system, folder("Model", parts)]);
  });
  await page.getByRole("button", { name: "Other ways to start" }).click();
  const start = performance.now();
  await page.getByRole("menuitem", { name: "Open folder" }).click();
  await page.getByRole("treeitem", { name: "Model" }).waitFor();
  return performance.now() - start;
}

/** Calls `measure` with a database, and with a function that runs an action on a fresh visit. */
async function inBrowser(measure) {
  const folder = mkdtempSync(join(tmpdir(), "linkwright-"));
  const server = await serveSite();
  const browser = await chromium.launch(config.use.launchOptions);
  async function visit(subject, action, dragTime) {
    const page = await browser.newPage({ viewport: config.use.viewport });
    const opening = await open(page, server.url, subject, dragTime);
    const result = await action?.(page);
    await page.close();
    return [opening, result];
  }
  try {
    return await measure(prepare(folder), visit);
  } finally {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
}

/** Gives `{ title, seconds, units }` for opening and saving. `zstd` is the database in that form. */
export function measureFiles(zstd, runs, unit) {
  return inBrowser(async (subject, visit) => {
    const visits = [];
    for (let run = 0; run < runs; run++) {
      const times = [
        ...(await visit(subject, editAndDownload)),
        (await visit({ ...subject, path: zstd }, editAndDownload))[1],
        (await visit(subject, undefined, 0))[0],
      ];
      visits.push({ seconds: times.map((time) => time / 1000), unit: unit() });
    }
    return [
      "In the page: drop, until the largest user is editable",
      "In the page: one edit, until the Yaz0 download",
      "In the page: one edit, until the zstd download",
      "In the page: the drop, with the editor still to load",
    ].map((title, i) => ({
      title,
      seconds: median(visits.map(({ seconds }) => seconds[i])),
      units: median(visits.map((one) => one.seconds[i] / one.unit)),
    }));
  });
}

/** Gives the editor's delays as rows of a title and milliseconds. */
export function measureEditor(runs) {
  return inBrowser(async (subject, visit) => {
    const visits = [];
    for (let run = 0; run < runs; run++) {
      const times = [];
      for (const action of [typeAndSearch, replaceEverywhere, openGame])
        times.push((await visit(subject, action))[1]);
      visits.push(times.flat());
    }
    return {
      subject: `${subject.user}, ${subject.lines.toLocaleString("en")} lines`,
      rows: [
        "A keystroke, until it is painted",
        "Problems, after the pause in typing",
        "A search of every user, the slowest of three",
        "A replacement in every user",
        "The longest that it holds the page still",
        "Opening a game of 300,000 files",
      ].map((title, i) => [title, Math.round(median(visits.map((times) => times[i])))]),
    };
  });
}

/** Seconds until a user of the file at `path` is editable. */
export function measureOpening(path) {
  return inBrowser(async (subject, visit) => (await visit({ ...subject, path }))[0] / 1000);
}

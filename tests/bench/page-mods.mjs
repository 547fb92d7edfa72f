// Whole-mod jobs in Chromium, against the native command on the same folders.
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { chromium } from "@playwright/test";
import config from "../site/playwright.config.ts";
import { serveSite } from "../site/support/server.ts";
import { actorName, inventPacks, largeParts, put, smallParts } from "./games.mjs";
import { patchOf } from "./mods.mjs";
import { median, Runner } from "./runner.mjs";

const CHANGED = 1000;

const games = [
  { title: "15,000 packs of 3 kB", count: 15000, parts: smallParts },
  {
    title: "2,000 packs of 46 kB",
    count: 2000,
    parts: (runner, native) => largeParts(runner, native, ".bgyml"),
  },
];

/** In the order in which a visit does them. */
const jobs = [
  {
    title: "find a text",
    command: "find game Samovar",
    async run(page) {
      const panel = page.getByRole("region", { name: "Find in files" });
      await page.keyboard.press("Control+Shift+G");
      await panel.getByRole("textbox").fill("Samovar");
      await page.keyboard.press("Enter");
      await panel.getByText("Not found").waitFor();
    },
  },
  {
    title: "list a mod's changes",
    command: "diff game mod",
    prepare: (page, runner) => dropFolder(page, runner.path("mod")),
    async run(page) {
      await page.getByRole("button", { name: /^A mod over it/ }).click();
      await page.getByText(`Changes (${CHANGED.toLocaleString("en")})`).waitFor();
    },
  },
  {
    title: "check it",
    command: "check mod --romfs game",
    async run(page) {
      await page.keyboard.press("Control+Shift+P");
      await page.keyboard.type("Check the whole mod\n");
      await page.getByText("The whole mod has been checked").waitFor({ state: "attached" });
    },
  },
  {
    title: "build its zip",
    command: "build mod --romfs game -o out.zip",
    async run(page) {
      await page.getByRole("button", { name: "Download", exact: true }).click();
      await page.locator("dialog button:enabled", { hasText: /^Download/ }).waitFor();
    },
  },
];

/** As from the desktop, so that the browser reads the files from the disk. */
async function dropFolder(page, path) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
}

function invent(runner, native, { count, parts }) {
  inventPacks(runner, "game", parts(runner, native), count);
  put(runner, "game/romfs/System/RegionLangMask.txt", "Only a game has this.");
  for (let i = 0; i < CHANGED; i++) {
    const member = `Component/Part0/${actorName(i)}.demo__Part0.bgyml`;
    const file = `source/romfs/Pack/Actor/${actorName(i)}.pack.zs/${member}.patch.yml`;
    put(runner, file, patchOf(["{set: /Extra, to: 1}"]));
  }
  runner.seconds(native("build source --romfs game -o mod --force"));
}

async function visit(browser, url, runner) {
  const page = await browser.newPage({ viewport: config.use.viewport, serviceWorkers: "block" });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  await dropFolder(page, runner.path("game"));
  await page.getByRole("treeitem", { name: "Pack" }).waitFor();
  const times = [];
  for (const { prepare, run } of jobs) {
    await prepare?.(page, runner);
    const start = performance.now();
    await run(page);
    times.push((performance.now() - start) / 1000);
  }
  await page.close();
  return times;
}

/** Gives `{ title, seconds, native }` for each job. */
export async function* measurePageMods(native, runs) {
  // Chromium lets no page into /dev/shm.
  const runner = new Runner(tmpdir());
  const server = await serveSite();
  const browser = await chromium.launch(config.use.launchOptions);
  try {
    for (const game of games) {
      invent(runner, native, game);
      const visits = [];
      for (let run = 0; run < runs; run++) visits.push(await visit(browser, server.url, runner));
      for (const [index, { title, command }] of jobs.entries()) {
        yield {
          title: `${game.title}: ${title}`,
          seconds: median(visits.map((times) => times[index])),
          native: runner.measure(native(command), runs, false).seconds,
        };
      }
      for (const name of ["game", "source", "mod", ".mod.xlink-built"])
        rmSync(runner.path(name), { recursive: true, force: true });
    }
  } finally {
    await browser.close();
    server.close();
    runner.close();
  }
}

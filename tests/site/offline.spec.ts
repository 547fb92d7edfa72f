import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { exampleGame, priceMod } from "./support/example-game.ts";
import { NEWS, NEXT, NEXT_TOAST, publishNextRelease } from "./support/next-release.ts";
import { Packs } from "./support/packs.ts";
import { SITE } from "./support/paths.ts";
import { serveSite } from "./support/server.ts";
import { Site } from "./support/site.ts";
import { collectErrors, expect, test } from "./support/test.ts";

test.use({ serviceWorkers: "allow" });

/** Gives what became of the worker that it found. */
function lookForUpdate(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker?.state ?? "none";
  });
}

async function visit(page: Page, url: string): Promise<void> {
  await page.goto(url);
  await expect(page.getByText(/^Version .* works offline$/)).toBeVisible();
}

test("after one visit, the site, its examples and its help work with no server", async ({
  page,
  context,
  files,
}) => {
  const errors = await collectErrors(context);
  const server = await serveSite();
  await visit(page, server.url);
  const session = await context.newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  server.close();

  await page.reload();
  const site = new Site(page, files);
  const original = files.build("Sounds.sbslnk");
  await site.open(original);
  expect(readFileSync(await site.downloadAs(/Text/), "utf8")).toBe(files.textOf(original));

  await page.reload();
  await site.button(/^Effects example/).click();
  await expect(site.editor).toContainText("Teapot");

  const opening = context.waitForEvent("page");
  await page.getByRole("link", { name: "Help" }).click();
  const help = await opening;
  const topics = help.getByRole("navigation");
  await topics.getByText("Files and formats").click();
  await topics.getByRole("link", { name: /^Patches/ }).click();
  await expect(topics.locator("[aria-current]")).toBeVisible();
  await expect(help.getByRole("heading", { level: 1 })).toHaveText(/^Patches/);
  await help.goto(`${server.url}help`);
  await expect(help).toHaveURL(`${server.url}help/`);
  for (const colorScheme of ["light", "dark"] as const) {
    await help.emulateMedia({ colorScheme });
    await expectAccessible(help);
  }
  expect(errors).toEqual([]);
});

test("an update waits to be asked, is taken only whole, and loses no edit in any tab", async ({
  page,
  context,
  files,
}) => {
  const errors = await collectErrors(context);
  const folder = files.freshPath("site");
  cpSync(SITE, folder, { recursive: true });
  const server = await serveSite({ folder });
  const original = files.build("Sounds.bslnk");
  const tabs = [new Site(page, files), new Site(await context.newPage(), files)] as const;
  const [first, second] = tabs;
  for (const tab of tabs) {
    await visit(tab.page, server.url);
    await tab.open(original);
    await tab.showUser("Bell");
    await tab.retype("Volume = ", tab === first ? "0.25" : "0.75");
    await tab.declineSizeWarnings();
  }

  // The host is caught half way: its worker is new, and one of its files still old.
  await publishNextRelease(folder);
  for (const path of ["embed.js", "help/index.html"]) {
    const fresh = readFileSync(join(folder, path));
    cpSync(join(SITE, path), join(folder, path));
    expect(await lookForUpdate(page)).toBe("redundant");
    writeFileSync(join(folder, path), fresh);
  }
  await expect(first.button("Update")).toBeHidden();
  errors.length = 0;

  expect(await lookForUpdate(page)).toBe("installed");
  await expect(first.messages).toContainText(`Linkwright ${NEXT}`);
  await expectAccessible(page);
  const unasked = await context.newPage();
  await visit(unasked, server.url);
  await expect(unasked.locator("#release")).not.toContainText(NEXT);
  await unasked.close();

  await page.evaluate(`put = IDBObjectStore.prototype.put;
    void (IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); })`);
  await first.retype("Volume = ", "0.125");
  await first.button("Update").click();
  await expect(first.messages).toContainText("nothing was updated");
  await page.evaluate("void (IDBObjectStore.prototype.put = put)");

  async function updateAndDownload(tab: Site): Promise<string[]> {
    await tab.button("Update").click();
    await expect(tab.page.locator("#release")).toContainText(NEXT);
    await tab.button("Restore Sounds.bslnk").click();
    await tab.expectActive("Sounds.bslnk");
    const downloaded = await tab.download();
    await expect(tab.messages).toContainText(`${NEXT_TOAST}Sounds.bslnk`);
    return files.changedLines(original, downloaded);
  }
  server.close();
  expect(await updateAndDownload(first)).toEqual(["Volume = 0.125"]);

  // The other tab goes on with its own release, even for a part that it had not yet loaded.
  await expect(second.page.locator("#release")).not.toContainText(NEXT);
  await second.more(/^Convert to another/);
  await second.dialogButton("Cancel").click();
  expect(await updateAndDownload(second)).toEqual(["Volume = 0.75"]);

  const releasesKept = async (): Promise<string[]> => {
    const reader = await context.newPage();
    await reader.goto(`${server.url}help/`);
    return reader.evaluate(() => caches.keys()).finally(() => reader.close());
  };
  await expect.poll(releasesKept).toEqual([expect.stringContaining(NEXT)]);
  expect(errors).toEqual([]);
});

test("a mod's edits outlast an update, and an older tab finds every part of its release", async ({
  page,
  context,
  files,
}) => {
  const errors = await collectErrors(context);
  const folder = files.freshPath("site");
  cpSync(SITE, folder, { recursive: true });
  const server = await serveSite({ folder });
  const [first, idle] = [new Site(page, files), new Site(await context.newPage(), files)];
  await visit(page, server.url);
  await visit(idle.page, server.url);
  await first.button(/^Example game/).click();
  const packs = new Packs(first);
  await expect(packs.editor).toBeFocused();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nMine: 7\n");

  await publishNextRelease(folder);
  expect(await lookForUpdate(page)).toBe("installed");
  await first.button("Update").click();
  await expect(page.getByText(NEWS)).toBeVisible();
  await first.button(/^Restore /).click();
  await expect(packs.editor).toContainText("Mine: 7");

  // It has fetched neither the editor, the worker, the core nor the example, and the host has none.
  await idle.start("Combine mods");
  await idle.drop(
    [exampleGame(), priceMod(files, "Dear.zip", { "": { Teapot: 20 } })],
    idle.dialog,
  );
  await expect(idle.dialog).toContainText("No conflicts");
  await idle.dialogButton("Close").click();
  await idle.button(/^Effects example/).click();
  await expect(idle.editor).toContainText("Teapot");
  await expect(idle.page.locator("#release")).not.toContainText(NEXT);
  expect(errors).toEqual([]);
  server.close();
});

test("the installed app takes the files that the system opens it with", async ({
  page,
  server,
  files,
}) => {
  const manifest = JSON.parse(readFileSync(join(SITE, "manifest.webmanifest"), "utf8"));
  expect(Object.values(manifest.file_handlers[0].accept).flat().sort()).toEqual(
    [".belnk", ".bslnk", ".sbelnk", ".sbslnk", ".byml", ".bgyml"].sort(),
  );
  await page.addInitScript(
    (bytes) => {
      const getFile = async () => new File([new Uint8Array(bytes)], "Launched.bslnk");
      const setConsumer = (consume: (launch: object) => void) => consume({ files: [{ getFile }] });
      Object.defineProperty(window, "launchQueue", { value: { setConsumer } });
    },
    [...readFileSync(files.build("Sounds.bslnk"))],
  );
  await page.goto(server.url);
  await new Site(page, files).expectActive("Launched.bslnk");
});

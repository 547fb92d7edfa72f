import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

/** The texts in the browser's storage, run together. */
function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) =>
        request.addEventListener("success", () => resolve(request.result)),
      );
    // Opening it before the site has would make an empty one.
    if ((await indexedDB.databases()).length === 0) return "";
    const database = await result(indexedDB.open("linkwright"));
    const pieces = await result(database.transaction("pieces").objectStore("pieces").getAll());
    database.close();
    return pieces.flatMap(({ value }) => (typeof value === "string" ? [value] : [])).join();
  });
}

/** Waits for the pause after which edits are written. */
async function expectKept(page: Page, text: string): Promise<void> {
  await expect.poll(() => stored(page)).toContain(text);
}

test("a reload in mid-edit offers the edits back, errors and all", async ({
  site,
  files,
  page,
}) => {
  const original = files.build("<b>Sounds.sbslnk");
  await site.open(original);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.showUser("Drum");
  await site.retype("Volume = ", "0.7x");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();

  const offer = page.getByRole("list", { name: "Edits that you have not downloaded" });
  await expect(offer).toContainText("<b>Sounds.sbslnk");
  await expect(offer).toContainText("Bell and 1 other user");
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await site.button(/^Restore/).click();
  await expect(site.currentTab).toContainText("Drum");
  await expect(site.editor).toContainText("Volume = 0.7x");
  await expect(site.problems).toContainText("1 error");

  await site.retype("Volume = ", "0.75");
  const changed = files.changedLines(original, await site.download());
  expect(changed.sort()).toEqual(["Volume = 0.25", "Volume = 0.75"]);
  await expect.poll(() => stored(page)).toBe("");
  await page.reload();
  await page.waitForLoadState("networkidle");
  await expect(offer).toBeHidden();
});

test("a second tab leaves a draft alone until its own tab has crashed", async ({
  site,
  files,
  page,
  context,
}) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await expectKept(page, "0.25");

  const second = new Site(await context.newPage(), files);
  await second.page.goto(page.url());
  await expect(second.page.getByText("Open in another tab")).toBeVisible();
  await page.close({ runBeforeUnload: false });
  await second.button(/^Discard /).click();
  await second.dialogButton("Keep them").click();
  await second.button(/^Restore/).click();
  await expect(second.editor).toContainText("Volume = 0.25");

  await second.button(/^Close Sounds/).click();
  await second.dialogButton("Discard edits").click();
  await expect(second.button(/^Sounds example/)).toBeVisible();
  await expect(second.button(/^Restore/)).toBeHidden();
});

test("a full store is reported, and one that was cleared is filled again", async ({
  site,
  files,
  page,
}) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  const put = await page.evaluateHandle(() => {
    const real = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    return real;
  });
  await site.retype("Volume = ", "0.25");
  await expect(site.messages).toContainText("storage is full, so your edits to Sounds.sbslnk");
  await put.evaluate((real) => {
    IDBObjectStore.prototype.put = real;
  });
  await site.retype("Volume = ", "0.375");
  await expectKept(page, "0.375");

  await page.evaluate(
    () =>
      new Promise((resolve) =>
        indexedDB.deleteDatabase("linkwright").addEventListener("success", resolve),
      ),
  );
  await site.retype("Volume = ", "0.125");
  page.once("dialog", (dialog) => dialog.accept());
  await expectKept(page, "0.125");
  await page.reload();
  await site.button(/^Restore/).click();
  await expect(site.editor).toContainText("Volume = 0.125");
});

test("a draft of version 1 opens, and one of a later version is left alone", async ({
  site,
  files,
  page,
}) => {
  const bytes = [...readFileSync(files.build("Old.sbslnk"))];
  await expect.poll(() => page.evaluate(() => indexedDB.databases())).toHaveLength(1);
  await page.evaluate(async (bytes) => {
    const opening = indexedDB.open("linkwright");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction(["drafts", "pieces"], "readwrite");
    const pieces = {
      source: { name: "Old.sbslnk", bytes: new Uint8Array(bytes) },
      shown: 9,
      "page 9": "Added { # in an earlier release\n}\n",
    };
    const draft = { kind: "xlink", summary: "Added", edited: 1, pieces: Object.keys(pieces) };
    transaction.objectStore("drafts").put({ ...draft, version: 1, id: "a", name: "Old.sbslnk" });
    transaction.objectStore("drafts").put({ ...draft, version: 999, id: "b", name: "New.sbslnk" });
    for (const [name, value] of Object.entries(pieces)) {
      transaction.objectStore("pieces").put({ draft: "a", name, value });
    }
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    opening.result.close();
  }, bytes);
  await page.reload();
  await expect(page.getByText("Needs a newer Linkwright")).toBeVisible();
  await site.button(/^Restore/).click();
  await expect(site.editor).toContainText("Added { # in an earlier release");
});

test("Save writes over the opened file, and asks if something else has", async ({
  site,
  files,
  page,
}) => {
  const original = files.build("Sounds.sbslnk");
  // The browser's private file system stands in for the disk, as no test can work the picker.
  const handle = await page.evaluateHandle(async () => {
    const folder = await navigator.storage.getDirectory();
    const handle = await folder.getFileHandle("Sounds.sbslnk", { create: true });
    Object.assign(DataTransferItem.prototype, { getAsFileSystemHandle: async () => handle });
    return handle;
  });
  const write = (bytes: Uint8Array) =>
    handle.evaluate(
      async (handle, bytes) => {
        const stream = await handle.createWritable();
        await stream.write(new Uint8Array(bytes));
        await stream.close();
      },
      [...bytes],
    );
  const changesOnDisk = async () => {
    await expect(site.unsavedDot).toBeHidden();
    const bytes = await handle.evaluate(async (handle) => [
      ...new Uint8Array(await (await handle.getFile()).arrayBuffer()),
    ]);
    return files.changedLines(original, files.write("Sounds.sbslnk", new Uint8Array(bytes)));
  };
  await write(readFileSync(original));
  await site.declineSizeWarnings();
  await site.drop([original]);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Save over/ }).click();
  await site.dialogButton("Save").click();
  expect(await changesOnDisk()).toEqual(["Volume = 0.25"]);

  await site.retype("Volume = ", "0.75");
  await expect(site.unsavedDot).toBeVisible();
  await page.keyboard.press("ControlOrMeta+s");
  expect(await changesOnDisk()).toEqual(["Volume = 0.75"]);

  await write(readFileSync(original));
  await site.retype("Volume = ", "0.125");
  await site.button("Save").click();
  await expect(site.dialog).toContainText("has other content");
  await site.dialogButton("Replace it").click();
  expect(await changesOnDisk()).toEqual(["Volume = 0.125"]);
});

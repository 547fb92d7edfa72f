import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { magic, sameBytes } from "./support/files.ts";
import { expect, test } from "./support/test.ts";

test("an edit to a Yaz0 file changes that line alone", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  await site.drop([original]);
  await expect(site.topBar).toContainText("Sounds · version 28 · Wii U");
  await site.users.getByText("Drum").click();
  await site.expectEditing("Drum");
  await site.retype("Volume = ", "0.25");
  await expect(site.unsavedDot).toBeVisible();

  const edited = await site.download(() => site.page.keyboard.press("ControlOrMeta+s"));
  expect(basename(edited)).toBe("Sounds.sbslnk");
  expect(magic(edited)).toBe("Yaz0");
  expect(files.changedLines(original, edited)).toEqual(["Volume = 0.25"]);
  await expect(site.unsavedDot).toBeHidden();
  await expect(site.users.filter({ has: site.page.getByLabel("edited") })).toHaveText(["Drum"]);
});

test("an unchanged file comes back byte for byte, also after an undo", async ({ site, files }) => {
  await site.declineSizeWarnings();
  const original = files.build("Sounds.sbslnk");
  await site.open(original);
  expect(sameBytes(await site.download(), original)).toBe(true);

  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  expect(sameBytes(await site.download(), original)).toBe(false);
  await site.button("Undo").click();
  await expect(site.unsavedDot).toBeVisible();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("the menu offers a bare binary and text", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  await site.open(original);

  const bare = await site.downloadAs(/Uncompressed/);
  expect([basename(bare), magic(bare)]).toEqual(["Sounds.bslnk", "XLNK"]);
  expect(readFileSync(await site.downloadAs(/Text/), "utf8")).toBe(files.textOf(original));
});

test("errors block a download, which links to the first", async ({ site, files }) => {
  let downloads = 0;
  site.page.on("download", () => downloads++);
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Drum");
  await site.retype("Volume = ", "loud");
  await site.showUser("Bell");

  await site.button("Download").click();
  await expect(site.dialog).toContainText("Fix 1 error before downloading");
  await site.button("Go to the first error").click();
  await site.expectEditing("Drum");
  await site.expectSelected("loud");
  expect(downloads).toBe(0);

  await site.page.keyboard.type("0.75");
  expect(files.textOf(await site.download())).toContain("Volume = 0.75");
});

test("leaving asks first, until the edits are downloaded", async ({ site, files }) => {
  const { page } = site;
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
  await (await asked).dismiss();

  await site.download();
  await expect(site.unsavedDot).toBeHidden();
  const questions: string[] = [];
  page.on("dialog", (dialog) => {
    questions.push(dialog.type());
    void dialog.accept();
  });
  await page.reload();
  expect(questions).toEqual([]);
});

test("closing a file with edits asks first", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");

  await site.button("Close Sounds.sbslnk").click();
  await site.button("Keep editing").click();
  await expect(site.editor).toContainText("Volume = 0.25");

  await site.button("Close Sounds.sbslnk").click();
  await site.button("Discard edits").click();
  await expect(site.button("Choose files…")).toBeFocused();
});

test("the first comment typed is told that a binary cannot hold it", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25 # quieter");
  await expect(site.messages).toContainText("cannot hold comments");
  await site.button("Dismiss").click();

  await site.retype("RuntimeAssetName = ", '"Dong" # lower');
  expect(readFileSync(await site.downloadAs(/Text/), "utf8")).toContain('"Dong" # lower');
  await expect(site.messages).not.toContainText("cannot hold comments");
});

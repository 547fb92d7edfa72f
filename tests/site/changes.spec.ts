import { basename } from "node:path";
import { sameBytes } from "./support/files.ts";
import { MIXED_PATCH, soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

test("changes are listed by path, shown side by side, and reverted singly", async ({
  site,
  files,
}) => {
  const original = files.build("Sounds.sbslnk");
  await site.declineSizeWarnings();
  await site.open(original);
  await site.showChanges(0);
  await expect(site.changes).toContainText("Nothing has changed");
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.showUser("Drum");
  await site.retype("Volume = ", "0.75");
  await site.showChanges(2);

  await site.changeRows.filter({ hasText: "Bell/Ring1:Volume" }).click();
  await expect(site.changes.getByRole("group", { name: "Before" })).toContainText("0.5");
  await expect(site.changes.getByRole("group", { name: "After" })).toContainText("0.25");
  await site.button("Go to").click();
  await expect(site.currentTab).toContainText("Bell");
  await expect(site.page.locator(".cm-activeLine")).toHaveText("Volume = 0.25");

  await site.button("Revert").click();
  await expect(site.changeRows).toHaveText([/Drum\/Ring1:Volume/]);
  await expect(site.editor).toContainText("Volume = 0.5");
  expect(files.changedLines(original, await site.download())).toEqual(["Volume = 0.75"]);
  await site.button("Undo").click();
  await expect(site.changeRows).toHaveCount(2);
});

test("the downloaded patch gives the same bytes as the download", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  await site.open(original);
  await site.showChanges(0);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.retype("RuntimeAssetName = ", '"Dong"');

  const patch = await site.download(() => site.button("Download as patch").click());
  expect(basename(patch)).toBe("Sounds.patch.txt");
  expect(sameBytes(files.apply(original, patch), await site.download())).toBe(true);
});

test("while the text has errors, the panel says so", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showChanges(0);
  await site.showUser("Bell");
  await site.retype("Volume = ", "loud");
  await expect(site.changes).toContainText("The text has 1 error");
  await expect(site.button("Download as patch")).toBeHidden();
  await site.button("Show problems").click();
  await expect(site.problems.getByRole("button", { name: /Bell, line/ })).toBeVisible();
});

test("3,000 changes are listed a screenful at a time, and filtered", async ({ site, files }) => {
  const text = soundText(["Bell", "Drum", "Flute"], 1000);
  const quieter = files.write("mine.txt", text.replaceAll("Volume = 0.5", "Volume = 0.25"));
  await site.drop([files.build("Sounds.bslnk", text), quieter]);
  await site.button(/Use Sounds.bslnk/).click();
  await site.showChanges(3000);
  await expect(site.changeRows.first()).toHaveAttribute("aria-setsize", "3000");
  await expect.poll(() => site.changeRows.count()).toBeLessThan(100);

  await site.page.getByLabel("Filter changes").fill("drum/ring777:");
  await expect(site.changeRows).toHaveText([/Drum\/Ring777:Volume/]);
  await site.button("Revert").click();
  await expect(site.changes).toContainText("0 of 2,999");
});

test("a difference is taken over from another file, which stays unlisted", async ({
  site,
  files,
}) => {
  const original = files.build("Sounds.sbslnk");
  const other = files.set(
    files.set(original, "Bell/Ring1:Volume", "0.25"),
    "Drum/Ring1:Volume",
    "0.75",
  );
  await site.open(original);
  await site.more(/Compare/);
  await site.drop([other], site.dialog);
  await expect(site.changeRows).toHaveCount(2);
  await expect(site.files).toHaveCount(1);

  await site.button("Download as patch").click();
  const patch = await site.download(() => site.button(/^From this file to the other/).click());
  expect(files.changedLines(other, files.apply(original, patch))).toEqual([]);

  await site.endWorker();
  await site.changeRows.filter({ hasText: "Drum" }).click();
  await expect(site.changes.getByRole("group", { name: "The other file" })).toContainText("0.75");
  await site.button("Take over").click();
  await expect(site.changeRows).toHaveText([/Bell/]);
  await site.button("Stop comparing").click();
  await expect(site.changeRows).toHaveText([/Drum/]);
  expect(files.changedLines(original, await site.download())).toEqual(["Volume = 0.75"]);
});

test("a comparison with an open file sees its edits, and ends with it", async ({ site, files }) => {
  await site.open(files.build("One.bslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.open(files.build("Two.bslnk"));
  await site.showChanges(0);
  await site.button("Compare with another file…").click();
  await site.dialogButton(/^One.bslnk/).click();
  await expect(site.changeRows).toHaveText([/Bell\/Ring1:Volume/]);

  await site.button("Close One.bslnk").click();
  await site.button("Discard edits").click();
  await expect(site.changes).toContainText("Nothing has changed");
});

test("reverting brings back a removed user, and takes away an added one", async ({
  site,
  files,
}) => {
  const original = files.build("Sounds.sbslnk");
  await site.drop([original, files.write("mod.patch.txt", MIXED_PATCH)]);
  await site.dialogButton("Apply").click();
  await site.showChanges(3);
  for (const [user, left] of [
    ["Flute", 2],
    ["Gong", 1],
    ["Drum", 0],
  ] as const) {
    await site.changeRows.filter({ hasText: user }).click();
    await site.button("Revert").click();
    await expect(site.changeRows).toHaveCount(left);
  }
  await expect(site.users).toHaveText(["Bell", "Drum", "Flute"]);
  await expect(site.unsavedDot).toBeHidden();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

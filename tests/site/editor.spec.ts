import { soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

test("an error is underlined in its place after Japanese text, until it is mended", async ({
  site,
  files,
}) => {
  const underlined = site.page.locator(".cm-lintRange-error");
  await site.open(files.build("Sounds.bslnk"));
  await site.showUser("Bell");
  await site.retype("RuntimeAssetName = ", '"鐘の音🔔" Pich = 1.0');
  await expect(underlined).toHaveText("Pich");
  await expect(site.problems).toContainText("1 error");

  await site.page.keyboard.press("ControlOrMeta+/");
  await expect(site.editor).toContainText("# RuntimeAssetName");
  await expect(underlined).toHaveCount(0);
  await expect(site.problems.getByRole("status")).toHaveText("1 hint");
});

test("a warning is underlined and listed, and does not block a download", async ({
  site,
  files,
}) => {
  await site.open(files.build("Sounds.bslnk", soundText(["Bell"], 2)));
  await site.showUser("Bell");
  await site.select("Ring2");
  await site.page.keyboard.type("Ring1");
  await expect(site.problems).toContainText("1 warning");
  await expect(site.page.locator(".cm-lintRange-warning").first()).toContainText("Ring1");
  expect(files.textOf(await site.download())).not.toContain("Ring2");
});

test("undo and redo cross pages, and bring back a closed tab", async ({ site, files }) => {
  const { keyboard } = site.page;
  await site.open(files.build("Sounds.bslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.125");
  await site.showUser("Drum");
  await site.retype("Volume = ", "0.75");
  await site.button("Close the tab of Bell").click();

  await keyboard.press("ControlOrMeta+z");
  await expect(site.currentTab).toContainText("Drum");
  await expect(site.editor).toContainText("Volume = 0.5");
  await keyboard.press("ControlOrMeta+z");
  await expect(site.currentTab).toContainText("Bell");
  await expect(site.editor).toContainText("Volume = 0.5");
  await expect(site.unsavedDot).toBeHidden();
  await expect(site.button("Undo")).toBeDisabled();

  await keyboard.press("ControlOrMeta+y");
  await expect(site.editor).toContainText("Volume = 0.125");
  await keyboard.press("ControlOrMeta+Shift+z");
  await expect(site.currentTab).toContainText("Drum");
  await expect(site.editor).toContainText("Volume = 0.75");
});

test("a tab keeps its cursor, scroll position and folds", async ({ site, files }) => {
  const { page } = site;
  const scroller = page.locator(".cm-scroller");
  const scrollTop = (): Promise<number> => scroller.evaluate((element) => element.scrollTop);
  await site.open(files.build("Sounds.bslnk", soundText(["Bell", "Drum"], 50)));
  await site.showUser("Bell");
  await site.select("Ring40[");
  await page.locator(".cm-foldGutter .cm-activeLineGutter").click();
  await expect(page.locator(".cm-foldPlaceholder")).toHaveCount(1);
  await expect(page.locator(".cm-foldPlaceholder")).toBeInViewport();
  await expect.poll(scrollTop).toBeGreaterThan(1000);
  const left = await scrollTop();

  await site.showUser("Drum");
  await expect.poll(scrollTop).toBeLessThan(20);
  await site.tabs.getByRole("button", { name: "Bell", exact: true }).click();
  await expect.poll(async () => Math.abs((await scrollTop()) - left)).toBeLessThan(25);
  await expect(page.locator(".cm-foldPlaceholder")).toHaveCount(1);
  await site.expectEditing("Bell");
  await page.keyboard.type("Here[");
  await expect(site.editor).toContainText("Here[");
  await expect(site.editor).not.toContainText("Ring40[");
});

test("new lines are indented by their braces", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "RANDOM {\nMin = 0.5\nMax = 1.0");
  const text = async () => (await site.editor.locator(".cm-line").allTextContents()).join("\n");
  await expect
    .poll(text)
    .toMatch(/^( +)Volume = RANDOM \{\n\1 {2}Min = 0\.5\n\1 {2}Max = 1\.0\n\1\}$/m);
});

test("search and replace take text literally in a user of 25,000 lines", async ({
  site,
  files,
}) => {
  const { page } = site;
  const original = files.build("Sounds.bslnk", soundText(["Organ"], 2500));
  await site.open(original);
  await site.showUser("Organ");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("ring2500[");
  await expect(page.locator(".find-panel").getByRole("status")).toHaveText("1 of 1");
  await expect(page.locator(".cm-searchMatch")).toHaveText("Ring2500[");

  await page.getByRole("textbox", { name: "Replace with" }).fill("Last$&[");
  await site.button("Replace all").click();
  expect(files.changedLines(original, await site.download())).toEqual(["Last$&[0x000009c4] {"]);
});

test("the problems panel does not cover the line being typed", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk", soundText(["Bell"], 50)));
  await site.showUser("Bell");
  await site.page.keyboard.press("ControlOrMeta+End");
  await site.page.keyboard.type("oops");
  await expect(site.problems.getByRole("listitem").first()).toBeVisible();
  await expect(site.page.locator(".cm-activeLine")).toBeInViewport({ ratio: 0.5 });
});

test("text composed with an input method is one step of undo", async ({ site, files }) => {
  const { page } = site;
  await site.open(files.build("Sounds.bslnk"));
  await site.showUser("Bell");
  await site.select("Ding");
  await page.keyboard.press("ArrowRight");
  const browser = await page.context().newCDPSession(page);
  for (const text of ["k", "か", "かね"]) {
    const end = text.length;
    await browser.send("Input.imeSetComposition", { text, selectionStart: end, selectionEnd: end });
    await expect(site.editor).toContainText(`"Ding${text}"`);
  }
  await page.keyboard.insertText("鐘");
  await expect(site.editor).toContainText('"Ding鐘"');

  await site.button("Undo").click();
  await expect(site.editor).toContainText('"Ding"');
  await expect(site.button("Undo")).toBeDisabled();
});

import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { magic } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

async function violations(page: Page): Promise<string[]> {
  const results = await new AxeBuilder({ page }).analyze();
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ site, files }) => {
    const { page } = site;
    await page.emulateMedia({ colorScheme });
    expect(await violations(page)).toEqual([]);

    await site.button(/^Sounds example/).click();
    await site.retype("Volume = ", "loud");
    await expect(site.problems).toContainText("1 error");
    await page.keyboard.press("ControlOrMeta+f");
    await site.filter.fill("Ghost");
    await site.button("Download as").click();
    expect(await violations(page)).toEqual([]);

    await page.keyboard.press("Enter");
    await expect(site.dialog).toContainText("Fix 1 error");
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press("Escape");

    await site.drop([files.build("Sounds.bslnk"), files.write("mine.txt", soundText())]);
    await expect(site.dialog).toContainText("Which game");
    expect(await violations(page)).toEqual([]);
    await page.keyboard.press("Escape");

    await site.button(/^ParamDefines/).click();
    await site.filter.fill("nobody");
    expect(await violations(page)).toEqual([]);
  });
}

test("the download menu works by keyboard", async ({ site, files }) => {
  const { keyboard } = site.page;
  await site.open(files.build("Sounds.sbslnk"));
  await site.button("Download as").press("Enter");
  await keyboard.press("Escape");
  await expect(site.button("Download as")).toBeFocused();

  await keyboard.press("Enter");
  await keyboard.press("ArrowDown");
  expect(magic(await site.download(() => keyboard.press("Enter")))).toBe("XLNK");
});

test("at phone width the sidebar is a drawer, and nothing overflows", async ({ site, files }) => {
  const { page } = site;
  const width = (): Promise<number> => page.evaluate(() => document.documentElement.scrollWidth);
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await width()).toBe(360);

  await site.open(files.build("A sound database with a rather long name.sbslnk"));
  expect(await violations(page)).toEqual([]);
  await site.users.getByText("Drum").click();
  await expect(site.filter).toBeHidden();
  await expect(site.editor).toContainText("Drum {");
  expect(await width()).toBe(360);
  expect(await violations(page)).toEqual([]);

  await site.button("Files and users").click();
  await expect(site.filter).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(site.filter).toBeHidden();
});

import { expectAccessible } from "./support/axe.ts";
import { buildBootup } from "./support/bootup.ts";
import { magic } from "./support/files.ts";
import { MIXED_PATCH, soundText } from "./support/invented.ts";
import { rstb } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ site, files }) => {
    const { page } = site;
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);

    await site.button(/^Sounds example/).click();
    await site.expectEditing("Teapot");
    await site.retype("Volume = ", "loud");
    await expect(site.problems).toContainText("1 error");
    await page.keyboard.press("ControlOrMeta+f");
    await site.filter.fill("Ghost");
    await site.button("Download as").click();
    await expectAccessible(page);

    await expect(page.getByRole("menuitem").first()).toBeFocused();
    await page.keyboard.press("Enter");
    await expect(site.dialog).toContainText("Fix 1 error");
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await site.drop([files.build("Sounds.bslnk"), files.write("mine.txt", soundText())]);
    await expect(site.dialog).toContainText("Which game");
    await expectAccessible(page);
    await page.keyboard.press("Escape");

    await site.button(/^ParamDefines/).click();
    await site.expectEditing("ParamDefines");
    await site.filter.fill("nobody");
    await expectAccessible(page);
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
  await expect.poll(width).toBe(360);

  await site.open(files.build("A sound database with a rather long name.sbslnk"));
  await expectAccessible(page);
  await site.users.getByText("Drum").click();
  await expect(site.filter).toBeHidden();
  await expect(site.editor).toContainText("Drum {");
  await expect.poll(width).toBe(360);
  await expectAccessible(page);

  await site.button("Files and users").click();
  await expect(site.filter).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(site.filter).toBeHidden();
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
] as const) {
  test(`axe finds nothing in the tools, ${colorScheme} and ${width} wide`, async ({
    site,
    files,
  }) => {
    const { page } = site;
    async function inspect(expected: string, view = site.dialog): Promise<void> {
      await expect(view).toContainText(expected);
      await expectAccessible(page);
      await expect
        .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
        .toBe(width);
    }
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const original = files.build("Sounds.sbslnk");
    const patch = files.write("mod.patch.txt", MIXED_PATCH);

    await site.start("Combine mods");
    await site.drop(
      [original, patch, files.set(original, "Drum/Ring1:Volume", "2.0")],
      site.dialog,
    );
    await site.markOriginal();
    await site.dialogButton("Prefer Mod 2").click();
    await inspect("Every conflict is settled");
    await site.dialogButton("Close").click();

    await site.drop([original, patch]);
    await inspect("One Undo");
    await site.dialogButton("Apply").click();
    await expect(site.messages).toContainText("Applied");
    await site.changes.getByRole("button", { name: "Changes" }).click();
    await inspect("Drum/Ring1:Volume", site.changes);

    await site.more(/Convert/);
    await inspect("To another platform");
    await site.dialogButton("Cancel").click();
    await site.more(/Copy/);
    await site.drop([original], site.dialog);
    await inspect("User or call table");
    await site.dialogButton("Cancel").click();

    await site.button("Download as").click();
    await page.getByRole("menuitem", { name: /^Mod/ }).click();
    await inspect("The mod needs");
    await site.drop([buildBootup(files)], site.dialog);
    await inspect("Choose the size table");
    await site.drop(
      [files.write("Sizes.rsizetable", rstb({ "SLink2/SLink2DB.bslnk": 1 }))],
      site.dialog,
    );
    await inspect("Raised from");
  });
}

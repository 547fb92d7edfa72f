import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { soundText } from "./support/invented.ts";
import { CORPUS } from "./support/paths.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

async function showPlays(site: Site, user: string): Promise<Locator> {
  await site.showUser(user);
  await site.page.getByRole("tab", { name: "What plays" }).click();
  return site.page.getByRole("tabpanel", { name: "What plays" });
}

test("What plays follows the properties that are set, and the text", async ({ site, page }) => {
  await site.button(/^Sounds example/).click();
  await site.expectEditing("Teapot");
  const panel = await showPlays(site, "HarbourCat");
  const row = (text: string) => panel.locator("summary", { hasText: text });
  await expect(row("at frame 4")).toContainText("Cat_Thud, Cat_Splash");

  await row("Set properties").press("Enter");
  await panel.getByLabel("Local::Ground", { exact: true }).selectOption("Puddle");
  await panel.getByLabel("ActionSlot::Body", { exact: true }).selectOption("Walk");
  await panel.getByLabel("ActionSlot::Body before").selectOption("Nap");
  await expect(row("at frame 4")).toHaveText(/frame 6 firesCat_Splash$/);
  await expect(row("as the action ends")).toHaveText(/ends firesCat_Mew$/);
  await expect(row("if it follows")).toContainText("does not fire");

  await row("as the action ends").press("Enter");
  await expect(panel).toContainText("Pitch0.6 from the trigger");
  await panel.getByRole("checkbox", { name: "Assume that it loops" }).check();
  await expect(panel.getByText("needs observing")).toBeVisible();
  await expect(panel.getByRole("checkbox")).toBeFocused();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await panel.getByRole("button", { name: "Mew", exact: true }).click();
  await expect(page.locator(".cm-activeLine")).toContainText("(_) => Mew[0x00000012]");
  await site.retype('RuntimeAssetName = "Cat_M', 'iaow <b>" x');
  await expect(panel.getByRole("status")).toContainText("has errors");
  await page.keyboard.press("Backspace");
  await expect(row("as the action ends")).toContainText("Cat_Miaow <b>");

  await site.showUser("Teapot");
  await row("Simmer").last().click();
  await panel.getByLabel("Local::Heat", { exact: true }).fill("65");
  await expect(panel).toContainText("Volume0.2 at Heat = 65 approximate");
});

test("a real sword leaves a trail when it is thrown", async ({ site }) => {
  const effects = join(CORPUS, "botw/ELink2DB.sbelnk");
  test.skip(!existsSync(effects), "the real files are absent");
  await site.open(effects);
  const panel = await showPlays(site, "Weapon_Sword_070");
  await panel.getByRole("searchbox").fill("投擲");
  await expect(panel.locator(".plays-name")).toHaveText(["Tail", "Rotate"]);
});

test("an asset that both children of a Random play is certain", async ({ site, files }) => {
  const child = (guid: number) =>
    `1.0 => Take${guid}[${guid}] { Execute = Asset { RuntimeAssetName = "Hello" } }`;
  const greeting = `Greet[7] { Execute = Random { ${child(8)} ${child(9)} } }`;
  const text = soundText(["Bell"]).replace("AssetCallTables {", `$& ${greeting}`);
  await site.open(files.build("Sounds.bslnk", text));
  const panel = await showPlays(site, "Bell");
  await expect(panel.locator(".plays-assets")).toHaveText(["Hello 100%", "Ding"]);
});

// The steps of the guides in docs/. Their pictures are left in build/pictures.
import { join } from "node:path";
import { PRICES, priceMod, pricesIn } from "./support/example-game.ts";
import { SITE } from "./support/paths.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

const picture = (site: Site, name: string) =>
  site.page.screenshot({ path: join(SITE, `../pictures/${name}.png`) });

test.beforeEach(async ({ site }) => {
  await site.button(/^Example game/).click();
  await expect(site.currentTab).toContainText("BrewParam");
});

test("your first mod", async ({ site, files }) => {
  await site.goTo("teapot", /^Teapot user in Sounds/);
  await site.expectEditing("Teapot");
  await site.retype("Volume = ", "0.25");
  await site.showChanges(1);
  await site.changeRows.click();
  await site.button("Go to").click();
  await picture(site, "workbench");
  const sounds = `${await site.downloadMod()}/romfs/SLink2/slink2.Product.100.bslnk.zs`;
  expect(files.get(sounds, "Teapot/Whistle:Volume")).toBe("0.25");
});

test("a new weapon", async ({ site, files, page }) => {
  await site.more(/Clone an actor/);
  await site.dialog.getByLabel("Actor to copy").fill("Weapon_Poker");
  await site.dialog.getByLabel("New name").fill("Weapon_Tongs");
  await site.dialog.getByLabel("Its own effects").check();
  await site.dialogButton("Preview").click();
  await expect(site.dialog).toContainText("UI/Tex/Icon/Weapon_Tongs.bntx.zs");
  await picture(site, "clone");
  await site.dialogButton("Clone").click();
  await expect(site.currentTab).toContainText("Weapon_Tongs");
  await site.goTo("tongs", /^Weapon_Tongs user in Effects/);
  await site.expectEditing("Weapon_Tongs");
  await site.select("(0.0, 2.0)");
  await page.keyboard.insertText("(0.0, 4.0)");
  const zip = await site.downloadMod();
  const effects = `${zip}/romfs/ELink2/elink2.Product.100.belnk.zs`;
  expect(files.get(effects, "Weapon_Tongs/Light/Flames:Scale")).toContain("4.0");
  expect(files.get(effects, "Bonfire/Light/Flames:Scale")).toContain("2.0");
  expect(files.get(`${zip}/${PRICES}`, "/Weapon_Tongs/EquipmentPerformance")).toBe("8");
});

test("combining two mods", async ({ site, files }) => {
  await site.start("Combine mods");
  await site.drop(
    [
      priceMod(files, "Cheap tea.zip", { "": { Teapot: 5, Teacup: 1 } }),
      priceMod(files, "Fine china.zip", { "": { Teapot: 50 } }),
    ],
    site.dialog,
  );
  await expect(site.dialog).toContainText("1 conflict to settle");
  await picture(site, "combine");
  await site.dialog.getByRole("group", { name: "/Teapot/" }).getByRole("button").last().click();
  await expect(site.dialog).toContainText("atmosphere/contents");
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(pricesIn(files, zip)).toEqual(["50", "1"]);
});

// A mod's option folders, and a part of a dump as the game.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { exampleFolder, openOverGame, PRICES, pricePatch, steps } from "./support/example-game.ts";
import { byml, Packs, writeFolder } from "./support/packs.ts";
import { CORPUS } from "./support/paths.ts";
import { expect, test } from "./support/test.ts";

const TABLE = `${PRICES}.patch.yml`;
const BREW = "Component/Brew/Crockery.example__component__BrewParam.bgyml";
const WEAPON =
  "romfs/Pack/Actor/Weapon_Poker.pack.zs/Component/WeaponParam/Weapon_Poker.game__component__WeaponParam.bgyml";

test("an option's changes are to the main part, and follow its edits", async ({ site, files }) => {
  const packs = await openOverGame(site, files, {
    [TABLE]: pricePatch({ Teapot: 20, Teacup: 3 }),
    [`options/Prices/Dear/${TABLE}`]: pricePatch({ Teapot: 99 }),
  });
  await site.showChanges(3);
  const own = site.changeRows.filter({ hasText: "(Prices/Dear)" });
  await expect(own).toHaveText([/Teapot\/SellingPrice20 → 99/]);

  // The option's file lacks this change, and gets it when the mod is built.
  await site.changeRows.filter({ hasText: "Teacup" }).click();
  await site.button("Go to").click();
  await site.expectSelected("3");
  await site.select("40", packs.editor);
  await site.page.keyboard.insertText("45");
  await site.showChanges(4);
  await expect(own).toHaveCount(1);
  const zip = await site.downloadMod();
  const changed = `${await site.changeRows.filter({ hasText: "40 → 45" }).textContent()}`;
  const path = /\/\w+\/[A-Za-z]+/.exec(changed)?.[0] ?? "";
  expect(files.get(`${zip}/options/Prices/Dear/${PRICES}`, path)).toBe("45");

  await own.click();
  await expect(site.changes.getByRole("group", { name: "The main part" })).toContainText("20");
  await site.button("Revert").click();
  await expect(own).toHaveCount(0);
  const reverted = `${await site.downloadMod()}/options/Prices/Dear/${PRICES}`;
  expect(files.get(reverted, "/Teapot/SellingPrice")).toBe("20");
});

test("no option undoes an edit to the main part", async ({ site, files, page }) => {
  const packs = await openOverGame(site, files, {
    [TABLE]: pricePatch({ Teapot: 20 }),
    [`options/Dear/${TABLE}`]: pricePatch({ Teacup: 99 }),
    [`options/Strong/${WEAPON}.patch.yml`]: steps("- {set: /BaseAttack, to: 50}"),
  });
  async function setPrice(from: string, to: string): Promise<void> {
    await site.goTo("pouchactorinfo", /^PouchActorInfo\S* RSDB/);
    await expect(site.currentTab).toContainText("PouchActorInfo");
    await site.select(`SellingPrice: ${from}`, packs.editor);
    await page.keyboard.insertText(`SellingPrice: ${to}`);
  }
  await setPrice("20", "21");
  // The fix gives this option a table, in between the two edits.
  await site.problems.getByRole("button", { name: /^Set EquipmentPerformance/ }).click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  await setPrice("21", "22");
  await site.showChanges(4);
  await expect(site.changeRows.filter({ hasText: "/Teapot/" })).toHaveText([/12 → 22/]);

  const zip = await site.downloadMod();
  const values = (top: string): string[] =>
    ["/Teapot/SellingPrice", "/Teacup/SellingPrice", "/Weapon_Poker/EquipmentPerformance"].map(
      (path) => files.get(`${zip}/${top}${PRICES}`, path),
    );
  const [, teacup] = values("");
  expect(["", "options/Dear/", "options/Strong/"].map(values)).toEqual([
    ["22", teacup, "8"],
    ["22", "99", "8"],
    ["22", teacup, "50"],
  ]);
});

test("an option's problems are fixed in the option alone", async ({ site, files }) => {
  const packs = await openOverGame(site, files, {
    [TABLE]: pricePatch({ Teapot: 20 }),
    [`options/Prices/Dear/${WEAPON}.patch.yml`]: steps("- {set: /BaseAttack, to: 50}"),
    [`options/Big/romfs/Pack/Actor/Teacup.pack.zs/${BREW}.patch.yml`]:
      steps("- {set: /Cups, to: 7}"),
  });
  await site.problems.getByRole("button", { name: /old copy.*\(Big\)/ }).click();
  await expect(packs.editor).toContainText("Cups: 7");
  await site.button("Change all copies").click();
  await expect(site.problems.getByRole("status")).toHaveText("1 warning");
  await site.problems.getByRole("button", { name: /^Set EquipmentPerformance/ }).click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  await site.showChanges(5);

  const zip = await site.downloadMod();
  const attack = "/Weapon_Poker/EquipmentPerformance";
  expect(files.get(`${zip}/options/Prices/Dear/${PRICES}`, attack)).toBe("50");
  expect(files.get(`${zip}/options/Prices/Dear/${PRICES}`, "/Teapot/SellingPrice")).toBe("20");
  expect(files.get(`${zip}/${PRICES}`, attack)).toBe("8");
  const teapot = "romfs/Pack/Actor/Teapot.pack.zs";
  expect(files.get(`${zip}/options/Big/${teapot}//${BREW}`, "/Cups")).toBe("7");
  expect(Object.keys(files.unzip(zip))).not.toContain(teapot);
});

test("a part of a dump can be made the game, in each place that takes one", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const folder = (name: string, cups: number): string =>
    writeFolder(files, name, { "romfs/Banc/Tea.byml": byml(files, `Cups: ${cups}\nPots: 1`) });
  const [part, mod] = [folder("Part", 4), folder("More", 6)];
  await packs.dropFolder(part);
  await expect(site.messages).toContainText("Part is open as a mod");
  await site.button("It is the game").click();
  await site.more(/^Name the mod/);
  await site.dialogButton("Cancel").click();
  await packs.dropFolder(mod);
  await site.dialogButton(/^A mod over it/).click();
  await site.showChanges(1);
  await expect(site.changeRows).toHaveText([/Cups4 → 6/]);

  await site.reload();
  await site.start("Remembered");
  await site.dialogButton(/^Forget/).click();
  await site.dialogButton("Close").click();
  await site.start("Combine mods");
  for (const one of [part, mod]) await packs.dropFolder(one);
  await site.dialogButton("Part is the game").click();
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(files.get(`${zip}/romfs/Banc/Tea.byml`, "/Cups")).toBe("6");
});

test("a whole dump is never asked about", async ({ site, files }) => {
  await new Packs(site).dropFolder(exampleFolder(files));
  await site.expectActive("game");
  await expect(site.button("It is the game")).toBeHidden();
});

test("a real mod goes over a real part of a dump, and comes back from its source", async ({
  site,
  files,
}) => {
  const mods = join(CORPUS, "../mods");
  test.skip(!existsSync(mods), "the real files are absent");
  const packs = new Packs(site);
  await packs.dropFolder(join(mods, "botw-game"));
  await site.expectActive("botw-game");
  await packs.dropFolder(join(mods, "botw-mod"));
  await site.dialogButton(/^A mod of the game botw-game/).click();
  await site.expectActive("botw-mod over botw-game");
  const counted = site.button(/^Changes \([1-9]/);
  const changes = `${await counted.textContent()}`;
  await expect(site.problems).toContainText("has been checked");
  const built = Object.keys(files.unzip(await site.downloadMod()));
  expect(built).toContain("rules.txt");

  const source = await site.downloadAs(/^Source/);
  await site.reload();
  await packs.dropFolder(join(mods, "botw-game"));
  await expect(site.topBar.getByText("Game", { exact: true })).toBeVisible();
  await site.pick([source]);
  await site.dialogButton(/^A mod over it/).click();
  await expect(counted).toHaveText(changes);
  expect(Object.keys(files.unzip(await site.downloadMod()))).toEqual(built);
});

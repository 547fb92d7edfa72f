import { basename } from "node:path";
import { zipSync } from "fflate";
import { expectAccessible } from "./support/axe.ts";
import {
  exampleGame,
  openOverGame,
  PRICES,
  priceMod,
  pricePatch,
  pricesIn,
} from "./support/example-game.ts";
import { patchText } from "./support/invented.ts";
import { byml, Packs, writeFolder } from "./support/packs.ts";
import { expect, test } from "./support/test.ts";

test("whole mods are combined over the game, and the choices outlast the dialog", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  await site.start("Combine mods");
  await site.drop([priceMod(files, "Dear.zip", { "": { Teapot: 20, Teacup: 30 } })], site.dialog);
  await packs.dropFolder(
    writeFolder(files, "Cheap", {
      [`${PRICES}.patch.yml`]: Buffer.from(pricePatch({ Teapot: 1, Teacup: 111 })),
    }),
  );
  await expect(site.dialog).toContainText("Cheap");
  await expect(site.dialog).toContainText("Choose the game.");
  await site.drop([exampleGame()], site.dialog);
  await expect(site.dialog).toContainText("2 conflicts to settle");
  await expect(site.dialog.getByRole("heading", { level: 4 })).toHaveText([PRICES.slice(6)]);
  const sides = site.dialog.getByRole("group", { name: "/Teapot/" }).getByRole("button");
  await expect(sides).toHaveText([/Dear.*20/, /Cheap.*1/]);
  await sides.first().click();
  await expect(site.dialogButton("Download")).toBeDisabled();
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await expect(site.dialog).toBeHidden();
  await site.start("Combine mods");
  await expect(sides.first()).toHaveAttribute("aria-pressed", "true");
  await site.dialog.getByLabel("Hide those settled").check();
  await site.dialogButton("Prefer Cheap").click();
  await expect(site.dialog).toContainText("atmosphere/contents");
  const zip = await site.download();
  expect(basename(zip)).toBe("Dear + Cheap.zip");
  expect(pricesIn(files, zip)).toEqual(["20", "111"]);

  await site.dialogButton("Open in the editor").click();
  await expect(site.topBar).toContainText("Dear + Cheap over");
  await packs.find("RSDB/PouchActorInfo");
  await expect(site.page.getByRole("main")).toContainText("Teacup");
});

test("each mod's options are its own, and the open mod and a patch join in", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  await site.button(/^Example game/).click();
  await expect(packs.editor).toBeFocused();
  await site.page.keyboard.press("ControlOrMeta+End");
  await site.page.keyboard.insertText("\nMine: 7");
  await site.start("Combine mods");
  await site.dialogButton(/^Add the open mod/).click();
  await expect(site.dialog).toContainText("No conflicts");
  await site.dialogButton("Close").click();
  await packs.editor.press("ControlOrMeta+End");
  await site.page.keyboard.insertText("5");
  await site.start("Combine mods");
  await site.drop(
    [
      priceMod(files, "Pots.zip", { "": { Teapot: 20 }, "options/More/": { Teapot: 99 } }),
      priceMod(files, "Cups.zip", { "": { Teacup: 30 }, "options/More/": { Teacup: 77 } }),
      files.write("soft.txt", patchText("  Edit Teapot/Whistle { Volume = 0.25 }")),
    ],
    site.dialog,
  );
  await expect(site.dialog).toContainText("soft.txt");
  await site.dialog.getByRole("group", { name: "Options of Pots" }).getByLabel("More").check();
  await expect(site.dialog).toContainText("No conflicts");
  await expect(site.dialog).not.toContainText("--option");
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(pricesIn(files, zip)).toEqual(["99", "30"]);
  const sounds = `${zip}/romfs/SLink2/slink2.Product.100.bslnk.zs`;
  expect(files.get(sounds, "Teapot/Whistle:Volume")).toBe("0.25");
  const brew = "Pack/Actor/Teapot.pack.zs//Component/Brew/Teapot.example__component__BrewParam";
  expect(files.get(`${zip}/romfs/${brew}.bgyml`, "/Mine")).toBe("75");
});

test("thousands of conflicts are paged, filtered and settled at once", async ({ site, files }) => {
  const path = "romfs/Banc/Many.byml";
  const mod = (name: string, value: number): string => {
    const lines = Array.from({ length: 3000 }, (_, index) => `Key${index}: ${value}\n`);
    return files.write(name, zipSync({ [`${path}.yml`]: Buffer.from(lines.join("")) }));
  };
  await site.start("Combine mods");
  await site.drop([exampleGame(), mod("One.zip", 1), mod("Two.zip", 2)], site.dialog);
  await expect(site.dialog).toContainText("3,000 conflicts to settle");
  await site.dialogButton("Next conflicts").click();
  await expect(site.dialog).toContainText("26 to 50 of 3,000");
  await site.dialogButton("Prefer One").click();
  await site.dialog.getByLabel("Filter conflicts").fill("key2999");
  await site.dialogButton("Prefer Two").click();
  const zip = await site.download();
  expect(["/Key0", "/Key2999"].map((key) => files.get(`${zip}/${path}`, key))).toEqual(["1", "2"]);
});

test("a mod is moved onto a newer version of the game", async ({ site, files, page }) => {
  const folder = (name: string, version: number, yaml: string): string =>
    writeFolder(files, name, { [`romfs/Banc/Tea.Product.${version}.byml`]: byml(files, yaml) });
  const packs = new Packs(site);
  await site.start("Combine mods");
  await packs.dropFolder(folder("Old", 100, "Cups: 4\nPots: 1\nSpoons: 1"));
  await site.dialogButton("Old is the game").click();
  await packs.dropFolder(folder("Mine", 100, "Cups: 6\nPots: 1\nSpoons: 2"));
  await page.evaluate("window.showDirectoryPicker = undefined");
  await site.pick(
    [folder("New", 110, "Cups: 4\nPots: 5\nSpoons: 3")],
    site.dialogButton(/^Move onto/),
  );
  const sides = site.dialog.getByRole("group", { name: "/Spoons" }).getByRole("button");
  await expect(sides).toHaveText([/newer game.*3/, /Mine.*2/]);
  await sides.last().click();
  const moved = `${await site.download()}/romfs/Banc/Tea.Product.110.byml`;
  expect(["/Cups", "/Pots", "/Spoons"].map((path) => files.get(moved, path))).toEqual([
    "6",
    "5",
    "2",
  ]);
  await site.dialogButton("Open in the editor").click();
  await site.expectActive("Mine over New");
  await site.showChanges(2);
});

test("a combination that is opened in the editor is kept until it is downloaded", async ({
  site,
  files,
  page,
}) => {
  const packs = await openOverGame(site, files);
  await packs.retype("Cups: ", "8");
  await page.keyboard.insertText(" # my note");
  await site.start("Combine mods");
  await site.drop([priceMod(files, "Dear.zip", { "": { Teapot: 20 } })], site.dialog);
  await site.dialogButton(/^Add the open mod/).click();
  await expect(site.dialog).toContainText("Your edits");
  await expect(site.dialog).toContainText("No conflicts");
  await site.dialogButton("Open in the editor").click();
  await expect(site.dialog).toContainText("It has comments");
  await site.dialogButton("Discard comments").click();
  await site.expectActive("Dear + Your edits over Example game");
  await expect(site.unsavedDot).toBeVisible();

  await site.reload();
  await site.button(/^Restore Dear/).click();
  await site.expectActive("Dear + Your edits over Example game");
  await site.showChanges(2);
  await expect(site.unsavedDot).toBeVisible();
  expect(pricesIn(files, await site.downloadMod())[0]).toBe("20");
  await expect(site.unsavedDot).toBeHidden();
});

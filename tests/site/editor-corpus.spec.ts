import { existsSync } from "node:fs";
import { join } from "node:path";
import { Assist } from "./support/assist.ts";
import { CORPUS } from "./support/paths.ts";
import { expect, test } from "./support/test.ts";

test.skip(!existsSync(CORPUS), "the real game files are not here");

const EFFECTS = join(CORPUS, "botw/ELink2DB.sbelnk");
const SOUNDS = join(CORPUS, "botw/SLink2DB.sbslnk");
const SWORD = "Weapon_Sword_070";

test("the Master Sword's trail is recoloured", async ({ site, files }) => {
  const assist = new Assist(site);
  await site.open(EFFECTS);
  await assist.goTo(`${SWORD}/Tail`);
  await assist.inspector.locator("[type=color]").fill("#ff3300");
  await expect(assist.field("Green")).toHaveValue("0.2");
  await assist.field("Brightness").fill("3");
  await assist.field("Brightness").press("Enter");
  await expect(assist.field("Red")).toHaveValue("3.0");
  const built = await site.download();
  const channel = (name: string): number => Number(files.get(built, `${SWORD}/Tail:${name}`));
  expect(["Red", "Green", "Blue"].map((name) => channel(name).toFixed(3))).toEqual([
    "3.000",
    "0.600",
    "0.000",
  ]);
  await expect(site.button("Changes (3)")).toBeVisible();
});

test("a real sound is silenced, a user cloned and halved, and a Random added", async ({
  site,
  files,
}) => {
  const assist = new Assist(site);
  await site.open(SOUNDS);
  await assist.goTo(`${SWORD}/Chemical_ElecConnect`);
  const name = files.get(SOUNDS, `${SWORD}/Chemical_ElecConnect:RuntimeAssetName`);
  const sound = `"${name.replaceAll('"', "")}"`;
  await expect(assist.field("RuntimeAssetName")).toHaveValue(sound.slice(1, -1));
  const uses = files.textOf(SOUNDS).split(sound).length - 1;
  await assist.field("More for RuntimeAssetName").click();
  await assist.menu("Find in all users");
  await assist.search.getByLabel("Replace in all users with").fill('"@Blank"');
  await site.button("Replace all…").click();
  await site.dialogButton("Replace").click();
  // This rewrites 790 users.
  await expect(assist.search).toContainText("Not found", { timeout: 120_000 });
  const silenced = files.changedLines(SOUNDS, await site.download());
  expect(silenced).toEqual(Array(uses).fill('RuntimeAssetName = "@Blank"'));
  await site.dialogButton("Not now").click();

  await assist.goTo("Animal_Boar_A");
  await assist.run("Clone user");
  await assist.name("Piglet");
  await expect(site.currentTab).toContainText("Piglet");
  await assist.run("Delete several");
  const boxes = site.dialog.getByRole("checkbox");
  await boxes.last().check();
  const total = await boxes.count();
  const kept = Math.floor(total / 2);
  await boxes.nth(kept).click({ modifiers: ["Shift"] });
  await site.dialogButton("Delete").click();
  await expect(site.messages).toContainText(/Deleted.*trigger/);

  const sounds = ["Chemical_Flint", "Chemical_IceMelt", "Chemical_SmokeStart"];
  await assist.addRandomOfThree("Oink", sounds);
  await assist.run("New trigger");
  await assist.pick("action slot");
  await assist.accept("Action slot");
  for (const key of ["Tab", "Tab"]) await site.page.keyboard.press(key);
  await site.page.keyboard.type("777");

  const text = files.textOf(await site.download(), ["--user", "Piglet"]);
  expect(text.split("AssetCallTables")[1]?.match(/^ {6}\S.*\{$/gm)).toHaveLength(kept + 1);
  expect(text).toMatch(/Start = 777[^}]*Asset = Oink\[/);
  expect(text.split(/^ {6}Oink\[/m)[1]?.match(/(?<=RuntimeAssetName = ")[^"]+/g)).toEqual(sounds);
});

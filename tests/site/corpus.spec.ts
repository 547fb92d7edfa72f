import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { magic, sameBytes } from "./support/files.ts";
import { patchText } from "./support/invented.ts";
import { CORPUS } from "./support/paths.ts";
import { expect, test } from "./support/test.ts";

test.skip(!existsSync(CORPUS), "the real game files are not here");

const BOTW = join(CORPUS, "botw/SLink2DB.sbslnk");
const TOTK = join(CORPUS, "totk/romfs/SLink2/slink2.Product.110.bslnk.zs");
const DICTIONARY = join(CORPUS, "totk/romfs/Pack/ZsDic.pack.zs");

test("a Volume changed in Breath of the Wild's sounds is the only change", async ({
  site,
  files,
}) => {
  await site.drop([BOTW]);
  await expect(site.topBar).toContainText("Sounds · version 28 · Wii U");
  await site.filter.fill("sword_070");
  await site.users.getByText("Weapon_Sword_070", { exact: true }).click();
  await site.expectEditing("Weapon_Sword_070");
  expect(sameBytes(await site.download(), BOTW)).toBe(true);

  await site.retype(" Volume = ", "0.3125");
  const edited = await site.download();
  expect(basename(edited)).toBe("SLink2DB.sbslnk");
  expect(magic(edited)).toBe("Yaz0");
  expect(files.changedLines(BOTW, edited)).toEqual(["Volume = 0.3125"]);
  expect(files.textOf(edited, ["--user", "Weapon_Sword_070"])).toContain("Volume = 0.3125");
});

test("a .zs file asks for its dictionary once, and keeps its compression", async ({
  site,
  files,
}) => {
  await site.drop([TOTK]);
  await expect(site.dialog).toContainText("Pack/ZsDic.pack.zs");
  await site.pick([DICTIONARY], site.button("Choose ZsDic.pack.zs…"));
  await expect(site.messages).toContainText("remembered");
  await site.expectActive(basename(TOTK));

  await site.page.reload();
  await site.open(TOTK);
  await site.showUser("Weapon_Sword_070");
  await site.retype(" Volume = ", "0.3125");
  const edited = await site.download();
  expect(basename(edited)).toBe(basename(TOTK));
  expect(magic(edited)).toBe("\x28\xb5\x2f\xfd");
  expect(files.changedLines(TOTK, edited, ["--dict", DICTIONARY])).toEqual(["Volume = 0.3125"]);
});

test("two mods of Breath of the Wild's effects combine but for one value", async ({
  site,
  files,
}) => {
  const original = join(CORPUS, "botw/ELink2DB.sbelnk");
  const blur = "Weapon_Sword_070/Blur_Default/Blur_Default_01";
  const red = files.set(files.set(original, `${blur}:Red`, "0.25"), `${blur}:Alpha`, "0.125");
  const blue = files.set(files.set(original, `${blur}:Blue`, "0.75"), `${blur}:Alpha`, "0.375");
  await site.start("Combine mods");
  await site.pick([original, red, blue], site.button("Add zips or files…"));
  await site.markOriginal();
  await expect(site.dialog).toContainText("1 conflict to settle");
  await site.dialogButton(/0\.375/).click();

  const combined = await site.download();
  const values = ["Red", "Blue", "Alpha"].map((name) => files.get(combined, `${blur}:${name}`));
  expect(values).toEqual(["0.25", "0.75", "0.375"]);
  expect(sameBytes(combined, files.merge(original, [red, blue], "last"))).toBe(true);
});

test("one patch silences a sound in 695 users, and one undo brings it back", async ({
  site,
  files,
}) => {
  const steps =
    'EditAll */** where RuntimeAssetName == "SE_ENV_FIRE_01" { RuntimeAssetName = "@Blank" }';
  const patch = files.write("hush.patch.txt", patchText(steps));
  await site.pick([BOTW, patch]);
  await expect(site.dialog).toContainText("reaches 2,732 places");
  await site.dialogButton("Apply").click();
  await site.showChanges(2732);
  const again = await site.download(() => site.button("Download as patch").click());
  expect(sameBytes(files.apply(BOTW, again), files.apply(BOTW, patch))).toBe(true);

  await site.button("Undo").click();
  expect(sameBytes(await site.download(), BOTW)).toBe(true);
});

test("a Tears of the Kingdom mod holds its files as the game has them", async ({ site, files }) => {
  const table = "romfs/System/Resource/ResourceSizeTable.Product.121.rsizetable.zs";
  const database = "romfs/SLink2/slink2.Product.110.bslnk.zs";
  await site.pick([TOTK, join(CORPUS, "totk", table), DICTIONARY]);
  await site.button("Download as").click();
  await site.page.getByRole("menuitem", { name: /^Mod/ }).click();
  await expect(site.dialog).toContainText("This is the table of Tears of the Kingdom");

  const members = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  expect(Object.keys(members)).toEqual([database, table]);
  expect(sameBytes(members[database] ?? "", TOTK)).toBe(true);
  expect(magic(members[table] ?? "")).toBe("\x28\xb5\x2f\xfd");
});

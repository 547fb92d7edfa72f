import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { faultOfZipPath, toZipPath } from "../../site/src/base/zip-path.ts";
import { BOOTUP_SOUNDS, buildBootup } from "./support/bootup.ts";
import { SWITCH } from "./support/files.ts";
import { GROWING_PATCH, soundText } from "./support/invented.ts";
import { buildByml, Packs } from "./support/packs.ts";
import { sarc } from "./support/sarc.ts";
import { restbl, rstb, sizeIn } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

const BOTW_TABLE = "ResourceSizeTable.product.srsizetable";

function rounded(path: string): number {
  return Math.ceil(statSync(path).size / 32) * 32;
}

test("a download that has grown warns, asks for the table, and raises it", async ({
  site,
  files,
}) => {
  await site.drop([files.build("SLink2DB.sbslnk"), files.write("more.txt", GROWING_PATCH)]);
  await site.dialogButton("Apply").click();
  await expect(site.messages).toContainText("Applied");
  const bare = await site.downloadAs(/Uncompressed/);
  await expect(site.dialog).toContainText(
    "The game may crash unless its resource size table is raised",
  );
  await site.dialogButton("Download as mod (.zip)…").click();
  await expect(site.dialog).toContainText("The mod needs Pack/Bootup.pack");
  const ofSwitch = sarc({
    [BOOTUP_SOUNDS]: readFileSync(files.build("S.sbslnk", soundText(), SWITCH)),
  });
  await site.drop([files.write("Bootup.pack", ofSwitch)], site.dialog);
  await expect(site.dialog).toContainText("for another platform");
  await site.dialogButton("Close").click();
  await site.pick([buildBootup(files)], site.dialogButton("Choose Bootup.pack…"));
  await expect(site.dialog).toContainText(`System/Resource/${BOTW_TABLE}`);

  await site.drop([files.write("Sizes.rsizetable", restbl({}))], site.dialog);
  await expect(site.dialog).toContainText("the size table is that of Tears of the Kingdom");
  await expect(site.dialogButton("Download")).toBeDisabled();

  const table = rstb({ "SLink2/SLink2DB.bslnk": 100, "Other/File.byml": 7 });
  await site.drop([files.write(BOTW_TABLE, table)], site.dialog);
  await expect(site.dialog).toContainText("Raised from 100 to");
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(basename(zip)).toBe("SLink2DB-mod.zip");
  const members = files.unzip(zip);
  const paths = ["content/Pack/Bootup.pack", `content/System/Resource/${BOTW_TABLE}`, "rules.txt"];
  expect(Object.keys(members)).toEqual(paths);
  const [pack = "", raised = ""] = Object.values(members);
  expect(sizeIn(readFileSync(raised), "SLink2/SLink2DB.bslnk")).toBe(rounded(bare) + 288);
  expect(sizeIn(readFileSync(raised), "Other/File.byml")).toBe(7);

  expect(files.textOf(`${pack}//${BOOTUP_SOUNDS}`)).toBe(files.textOf(await site.download()));
  await expect(site.messages).toContainText("The game may crash");
  await expect(site.dialog).toBeHidden();
});

test("the zip has every edited file, at the paths as corrected", async ({ site, files }) => {
  const table = files.write("Sizes.rsizetable", restbl({ "Sound/Mine.bslnk": 1 }));
  await site.drop([table, files.build("Untouched.bslnk", soundText(), SWITCH)]);
  for (const name of ["One.bslnk", "Two.bslnk"]) {
    await site.open(files.build(name, soundText(), SWITCH));
    await site.showUser("Bell");
    await site.retype("Volume = ", "0.25");
  }
  await site.button("Download as").click();
  await site.page.getByRole("menuitem", { name: /^Mod/ }).click();
  await expect(site.dialog).toContainText("The table had no entry");

  const path = site.dialog.getByLabel("Path of Two.bslnk");
  await path.fill("romfs/../../Mine.bslnk");
  await expect(site.dialog).toContainText("cannot lead out of the mod");
  await expect(site.dialogButton("Download")).toBeDisabled();
  await path.fill("romfs\\Sound\\Mine.bslnk");
  await site.dialog.getByLabel("Path of One.bslnk").fill("romfs/Sound/One.bwav");
  await expect(site.dialog).toContainText("Skipped. The game loads it without an entry");

  const members = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  expect(Object.keys(members)).toEqual([
    "romfs/Sound/Mine.bslnk",
    "romfs/Sound/One.bwav",
    "romfs/System/Resource/Sizes.rsizetable",
  ]);
  const [mine = "", , raised = ""] = Object.values(members);
  expect(files.get(mine, "Bell/Ring1:Volume")).toBe("0.25");
  expect(sizeIn(readFileSync(raised), "Sound/Mine.bslnk")).toBe(rounded(mine) + 256);
  await expect(site.files.getByLabel("not downloaded yet")).toHaveCount(0);
});

test("a file whose folder is unknown gets into no zip until it is given", async ({
  site,
  files,
}) => {
  await site.pick([buildByml(files, "Kettle.byml", "Cups: 4")]);
  await new Packs(site).retype("Cups: ", "6");
  await site.button("Download as").click();
  await site.page.getByRole("menuitem", { name: /^Mod/ }).click();
  await expect(site.dialog).toContainText("Type the folder");
  await expect(site.dialogButton(/^Download/)).toBeDisabled();
  await site.dialog.getByLabel("Path of Kettle.byml").fill("romfs/Tea/Kettle.byml");
  const zip = await site.download(() => site.dialogButton(/^Download/).click());
  expect(Object.keys(files.unzip(zip))).toEqual(["romfs/Tea/Kettle.byml"]);
});

test("no path leads out of the zip, or onto another file", () => {
  const accepted = (typed: string): boolean => !faultOfZipPath(toZipPath(typed), ["romfs/Taken"]);
  const outside = [
    "../a",
    "romfs\\..\\..\\a",
    "romfs/.. /a",
    "/a/b",
    "\\\\pc\\a",
    "C:\\a\\b",
    "c:a/b",
  ];
  const unusable = ["", "a", "romfs/", "romfs//a", "romfs/a:b", "ROMFS/taken", "romfs/Taken/a"];
  expect([...outside, ...unusable].filter(accepted)).toEqual([]);
  expect([" romfs\\a..b\\音.zs ", "Mod/content/Taken"].every(accepted)).toBe(true);
});

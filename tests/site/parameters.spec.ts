import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./support/axe.ts";
import { type Files, SWITCH } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { buildByml, byml, membersOf, Packs, writeFolder, yamlOf, zstd } from "./support/packs.ts";
import { sarc } from "./support/sarc.ts";
import { restbl, sizeIn } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

const SCHEMA = join(import.meta.dirname, "../param/lamp.schema.json");
const PACK = "Pack/Actor/Desk.pack.zs";
const LAMP = "Lamp/Desk.demo__Lamp.bgyml";
const SOUNDS = "SLink2/slink2.Product.110.bslnk.zs";
const SIZES = "System/Resource/ResourceSizeTable.Product.110.rsizetable.zs";
const ACTOR_INFO = "RSDB/ActorInfo.Product.110.rstbl.byml.zs";

/** The desk lamp inherits its range, and its sound user, which the database knows only by hash. */
function game(files: Files): Record<string, Buffer> {
  const pack = (members: Record<string, string>): Buffer => {
    const built = Object.entries(members).map(([name, yaml]) => [name, byml(files, yaml)]);
    return zstd(sarc(Object.fromEntries(built)));
  };
  const rows = ["Desk", "Wall"].map((actor) => `- {__RowId: ${actor}, SLinkUserName: Lamps}`);
  const sounds = soundText([`0x${crc32("Lamps").toString(16)}`, "Bell"]);
  return {
    [PACK]: pack({
      "Actor/Desk.engine__actor__ActorParam.bgyml":
        "$parent: Work/Actor/Light.engine__actor__ActorParam.gyml",
      "SLink/Light.engine__component__SLinkParam.bgyml": "UserName: Lamps",
      [LAMP]: "$parent: Work/Lamp/Base.demo__Lamp.gyml\nMain: {Tint: Red}",
    }),
    "Pack/ResidentCommon.pack.zs": pack({
      "Actor/Light.engine__actor__ActorParam.bgyml":
        "Components: {SLinkRef: '?SLink/Light.engine__component__SLinkParam.bgyml'}",
      "Lamp/Base.demo__Lamp.bgyml": "{Range: 5.0, Main: {Watts: 60}}",
    }),
    [SOUNDS]: zstd(readFileSync(files.build("sounds.bslnk", sounds, SWITCH))),
    [ACTOR_INFO]: zstd(readFileSync(buildByml(files, "rows.byml", rows.join("\n")))),
    "System/RegionLangMask.txt": Buffer.from("Only a game has this."),
    [SIZES]: zstd(restbl({ "Pack/Actor/Desk.pack": 100 })),
  };
}

/** The filter finds the members of a pack once it has been read. */
async function openPack(packs: Packs): Promise<void> {
  await packs.find("Desk.pack");
  await expect(packs.tree.page().getByText("A pack of 3 members")).toBeVisible();
}

function panelOf(page: Page) {
  const panel = page.getByRole("tabpanel", { name: "Effective values" });
  return { panel, row: (name: string) => panel.getByRole("listitem", { name, exact: true }) };
}

test("an inherited value is overridden, the actor leads to its sounds, and the mod has both", async ({
  site,
  page,
  files,
}) => {
  const original = game(files);
  const packs = new Packs(site);
  const { panel, row } = panelOf(page);
  await packs.pickFolder(writeFolder(files, "romfs", original));
  await openPack(packs);
  await packs.find("Desk.demo__Lamp");

  await expect(row("Range")).toContainText("5.0");
  await expect(row("Main.Watts")).toContainText("assumed");
  await site.button("Range is set in Base").click();
  await expect(packs.editor).toContainText("Watts: 60");
  await expect(row("Range")).toContainText("this file");
  await packs.find("Desk.demo__Lamp");
  await expect(packs.editor).toContainText("Tint: Red");

  await site.button("Override Range here").click();
  await expect(packs.editor).toContainText("Range: 5.0");
  await site.expectSelected("5.0");
  await page.keyboard.type("8.5");
  await expect(row("Range")).toContainText("8.5");
  await expect(row("Range")).toContainText("this file");
  await expect(panel).toContainText("Inherits from Base");
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await page.getByRole("tab", { name: "Actor", exact: true }).click();
  await site.button("Open the SLink user Lamps").click();
  await expect(site.currentTab).toContainText("Lamps");
  await page.getByRole("tab", { name: "Actors" }).click();
  await expect(page.getByRole("list", { name: "Actors" })).toHaveText("DeskWall");
  await site.retype("Volume = ", "0.125");

  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Mod/ }).click();
  const mod = files.unzip(await site.download(() => site.dialogButton(/^Download/).click()));
  expect(Object.keys(mod).sort()).toEqual([PACK, SOUNDS, SIZES].map((path) => `romfs/${path}`));

  const unpacked = (path: string): Buffer =>
    zstd(readFileSync(mod[`romfs/${path}`] ?? ""), undefined, "-d");
  expect(yamlOf(files, `${mod[`romfs/${PACK}`]}//${LAMP}`)).toBe(
    "$parent: Work/Lamp/Base.demo__Lamp.gyml\nMain: {Tint: Red}\nRange: 8.5\n",
  );
  const before = membersOf(zstd(original[PACK] ?? Buffer.of(), undefined, "-d"));
  expect({ ...membersOf(unpacked(PACK)), [LAMP]: before[LAMP] }).toEqual(before);
  const sounds = files.write("sounds.bslnk.zs", original[SOUNDS] ?? "");
  expect(files.changedLines(sounds, mod[`romfs/${SOUNDS}`] ?? "")).toEqual(["Volume = 0.125"]);
  expect(sizeIn(unpacked(SIZES), "Pack/Actor/Desk.pack")).toBeGreaterThan(unpacked(PACK).length);
});

test("a schema is remembered, and gives defaults, fixes, completion and hover", async ({
  site,
  page,
  files,
}) => {
  const packs = new Packs(site);
  const { panel, row } = panelOf(page);
  await site.pick([SCHEMA]);
  await expect(site.messages).toContainText("is in use and remembered");
  await page.reload();
  await packs.pickFolder(writeFolder(files, "romfs", game(files)));
  await openPack(packs);
  await packs.find("Desk.demo__Lamp");
  await expect(row("IsLit")).toContainText("default");
  await expect(row("Main.Watts")).not.toContainText("assumed");

  await packs.editor.press("ControlOrMeta+End");
  await page.keyboard.type("Ran");
  await page.getByRole("option", { name: /^Range/ }).click();
  await expect(packs.editor).toContainText("Range: 5.0");
  await expect.poll(() => page.evaluate("getSelection().toString()")).toBe("5.0");
  await packs.retype("Range: ", "!s 1");
  await expect(site.problems).toContainText("Range takes a float");
  await panel.getByRole("button", { name: "Change to 1.0" }).click();
  await expect(packs.editor).toContainText("Range: 1.0");
  await expect(site.problems).not.toContainText("Range takes a float");

  await packs.retype("Range: 1.0", "\nLabel: ?Gone.x.bgyml");
  await expect(site.problems).toContainText("No open pack or folder has this file");

  await site.endWorker();
  await packs.editor.getByText("Range", { exact: true }).hover();
  await expect(page.getByText("Overrides 5.0 from Base")).toBeVisible();
  await expect(page.getByText("Default: 1.0")).toBeVisible();

  await page.mouse.move(0, 0);
  await packs.editor.getByText("Work/Lamp/Base").click({ modifiers: ["ControlOrMeta"] });
  await expect(packs.editor).toContainText("Watts: 60");
});

test("a UserName that no database has is warned of, and ActorInfo can follow it", async ({
  site,
  page,
  files,
}) => {
  const packs = new Packs(site);
  await packs.pickFolder(writeFolder(files, "romfs", game(files)));
  await openPack(packs);
  await packs.find("SLinkParam");
  await panelOf(page).panel.getByRole("button", { name: "Open the SLink user Lamps" }).click();
  await expect(site.currentTab).toContainText("Lamps");
  await page.getByRole("tab", { name: "Actors" }).click();
  await page.getByRole("list", { name: "Actors" }).getByText("Desk").click();
  await expect(page.getByText("A pack of 3 members")).toBeVisible();

  await packs.find("SLinkParam");
  await packs.retype("UserName: ", "Gong");
  await expect(site.problems).toContainText("no user “Gong”");
  await page.getByRole("tab", { name: "Actor", exact: true }).click();
  await site.button("Update ActorInfo").click();
  await expect(packs.editor).toContainText("{SLinkUserName: Gong, __RowId: Desk}");
});

test("a whole number typed over an inherited float is stored as a float, with no schema", async ({
  site,
  page,
  files,
}) => {
  const packs = new Packs(site);
  await packs.pickFolder(writeFolder(files, "romfs", game(files)));
  await openPack(packs);
  await packs.find("Desk.demo__Lamp");
  await site.button("Override Range here").click();
  await site.expectSelected("5.0");
  await page.keyboard.type("60");
  const pack = await site.downloadAs(/^Packed like/);
  expect(yamlOf(files, `${pack}//${LAMP}`)).toContain("Range: 60.0\n");
});

test("a whole number is a float after another pack was in view, and with a new worker", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  await packs.pickFolder(writeFolder(files, "romfs", game(files)));
  await openPack(packs);
  await packs.find("Desk.demo__Lamp");
  await site.button("Override Range here").click();
  await site.expectSelected("5.0");
  await site.page.keyboard.type("60");
  await site.button("Main.Watts is set in Base").click();
  await expect(packs.editor).toContainText("Watts: 60");
  await site.endWorker();
  await site.button("Download").click();
  const mod = files.unzip(await site.download(() => site.dialogButton(/^Download/).click()));
  expect(yamlOf(files, `${mod[`romfs/${PACK}`]}//${LAMP}`)).toContain("Range: 60.0\n");
});

test("an added YAML file takes its types from its parents, edited ones too", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  await packs.pickFolder(writeFolder(files, "romfs", game(files)));
  await openPack(packs);
  await packs.find("Desk.demo__Lamp");
  await site.button("Override Range here").click();
  await site.expectSelected("5.0");
  await site.page.keyboard.type("60");

  const yaml = "$parent: Work/Lamp/Desk.demo__Lamp.gyml\nMain: {Watts: 40}\nRange: 7\n";
  const small = files.write("Small.demo__Lamp.bgyml.yml", yaml);
  await site.pick([small], site.button("Add files to the pack"));
  await site.dialog.getByRole("combobox", { name: "Version" }).selectOption("7");
  await site.dialog.getByRole("combobox", { name: "Byte order" }).selectOption("little");
  await site.dialogButton("Open").click();
  await site.dialogButton("Add").click();
  await expect(packs.editor).toContainText("Watts: 40}");
  const pack = await site.downloadAs(/^Packed like/);
  expect(yamlOf(files, `${pack}//Lamp/Small.demo__Lamp.bgyml`)).toBe(yaml.replace("7", "7.0"));
});

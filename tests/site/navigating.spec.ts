import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { Assist } from "./support/assist.ts";
import { expectAccessible } from "./support/axe.ts";
import { buildByml, byml, Packs, writeFolder, yamlOf } from "./support/packs.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

async function openGame(site: Site): Promise<void> {
  await site.button(/example game/i).click();
  await expect(site.currentTab).toContainText("BrewParam");
}

function finder(page: Page) {
  const panel = page.getByRole("region", { name: "Find in files" });
  const box = panel.getByRole("textbox");
  async function find(text: string): Promise<void> {
    await page.keyboard.press("ControlOrMeta+Shift+G");
    await box.fill(text);
    await box.press("Enter");
  }
  return { panel, box, find, hits: panel.getByRole("option"), status: panel.getByRole("status") };
}

test("Go to reaches actors, members, files and users that are not open", async ({ site, page }) => {
  const { editor } = new Packs(site);
  await openGame(site);
  await site.goTo("harbourcat", /^HarbourCat actor/);
  await expect(site.currentTab).toHaveText("HarbourCat · ActorParam");
  await site.goTo("armorparam", /^Armor_Oilskin · ArmorParam/);
  await expect(site.currentTab).toHaveText("Armor_Oilskin · ArmorParam");
  await site.goTo("lighthouse modelinfo", /ModelInfo/);
  await expect(site.currentTab).toHaveText("Lighthouse · ModelInfo");
  await site.goTo("bonfire", /^Bonfire user in Effects/);
  await site.expectEditing("Bonfire");
  await site.goTo("teapot", /^Teapot user in Sounds/);
  await site.expectEditing("Teapot");
  await site.goTo("bonfire", /esetb/);
  await expect(editor).toContainText("Esets");

  await site.goTo("teapot", /^Teapot user in Effects/);
  await expect(site.tabs.getByRole("listitem").filter({ hasText: /^Teapot[ES]/ })).toHaveText([
    "TeapotSLink2",
    "TeapotELink2",
  ]);
  await page.keyboard.press("ControlOrMeta+p");
  await new Assist(site).pick("Animal.engine__actor");
  await expect(site.currentTab).toHaveText("Animal · ActorParam");
});

test("a search sees edits, and each kind of hit opens at its place", async ({ site, page }) => {
  const { find, hits, status } = finder(page);
  await openGame(site);
  await new Packs(site).retype("Cups: ", "4\nBlend: Smoky Ceylon");
  await find("smoky");
  await expect(status).toHaveText("1 place in 1 file");
  await expect(hits).toContainText(["/Blend = Smoky Ceylon"]);

  for (const [text, hit, line] of [
    ["Teapot_Whistle", "Whistle:RuntimeAssetName", 'RuntimeAssetName = "Teapot_Whistle"'],
    ["smell of fish", "USen", "smell of fish"],
    ["Fireside", "ActorInfo", "ModelProjectName: Fireside"],
    ["harbour grey", "BrewParam", "Harbour Grey"],
  ] as const) {
    await find(text);
    await hits.filter({ hasText: hit }).first().click();
    await expect(page.locator(".cm-activeLine")).toContainText(line);
    await expect
      .poll(async () => `${await page.evaluate("getSelection().toString()")}`.toLowerCase())
      .toBe(text.toLowerCase());
  }
  await expectAccessible(page);
  await find("no such thing");
  await expect(status).toHaveText("Not found");
});

test("hits come while a search runs, it can be cancelled, and damage is told", async ({
  site,
  page,
  files,
}) => {
  const { panel, find, hits, status } = finder(page);
  await page.evaluate(
    (bytes) => {
      const file = (name: string, content?: number[]) => ({
        kind: "file",
        name,
        getFile: () =>
          content
            ? Promise.resolve(new File([new Uint8Array(content)], name))
            : new Promise(() => {}),
      });
      const folder = (name: string, children: object[]) => ({
        kind: "directory",
        name,
        values: () => children,
      });
      const top = folder("romfs", [
        folder("Banc", [file("A.byml", bytes), file("B.byml", [1, 2, 3]), file("Slow.byml")]),
        folder("System", [file("RegionLangMask.txt", [65])]),
      ]);
      Object.assign(window, { showDirectoryPicker: async () => top });
    },
    [...byml(files, "Name: Needle")],
  );
  await (await site.otherWay("Open folder")).click();
  await expect(new Packs(site).row("Banc")).toBeVisible();
  await find("needle");
  await expect(hits).toContainText(["/Name = Needle", "Not searched"]);
  await expect(panel).toContainText("2 of 4 files");
  await panel.getByRole("button", { name: "Cancel" }).click();
  await expect(status).toHaveText("Cancelled · 1 place in 1 file · 1 warning");
});

test("references are listed for a name, a file and a user, and followed", async ({
  site,
  page,
}) => {
  const packs = new Packs(site);
  const { hits, box } = finder(page);
  await openGame(site);
  await page.keyboard.press("F1");
  await new Assist(site).pick("Find references in all files");
  await box.fill("Teapot.example__component__BrewParam.bgyml");
  await box.press("Enter");
  await hits.filter({ hasText: "/Components/BrewRef" }).click();
  await expect(site.currentTab).toHaveText("Teapot · ActorParam");

  await site.goTo("rsdb/actorinfo", /^ActorInfo/);
  await site.select("Bonfire", packs.editor);
  await page.keyboard.press("Shift+F12");
  await expect(hits).toHaveCount(6);
  await expect(hits.filter({ hasText: "Embers" })).toContainText("ELink user");
  await packs.editor.press("F12");
  await site.expectEditing("Bonfire");

  await site.users.filter({ hasText: "Lighthouse" }).click({ button: "right" });
  await page.getByRole("menuitem", { name: "Find references" }).click();
  await expect(box).toHaveValue("Lighthouse");
  await hits.filter({ hasText: "/Gyaml" }).first().click();
  await site.expectSelected("Lighthouse");
  await packs.editor.press("F12");
  await site.dialog.getByRole("option", { name: "Lighthouse actor" }).click();
  await expect(site.currentTab).toHaveText("Lighthouse · ActorParam");
});

test("the example's tables are listed by row, and a flag is found by its name", async ({
  site,
  page,
}) => {
  const { editor } = new Packs(site);
  const filter = page.getByRole("searchbox", { name: "Filter rows" });
  await openGame(site);
  for (const [table, typed, shown] of [
    ["rsdb/tag", "teapot", /^\s*Teapot: \[Fragile, Hot\]$/],
    ["gamedatalist", "IsGet.Teapot", /^\s*- [^\n-]*0xea9a9d09[^-]*$/i],
    ["rsdb/actorinfo", "poker", /^- [^-]*Weapon_Poker[^-]*$/],
  ] as const) {
    await site.goTo(table, /\.byml/);
    await expect(site.currentTab).toContainText(new RegExp(table.replace("rsdb/", ""), "i"));
    await filter.fill(typed);
    await filter.press("Enter");
    await expect(editor).toHaveText(shown);
  }
  await expectAccessible(page);
  await site.button("The whole table").click();
  await expect(editor).toContainText("Armor_Oilskin");
});

test("a big table opens at one row, whose edits stay in it and reach the mod", async ({
  site,
  page,
  files,
}) => {
  const { keyboard } = page;
  const packs = new Packs(site);
  const name = "ActorInfo.Product.100.rstbl.byml";
  const row = (n: number): string => `- {__RowId: Cup${1000 + n}, Price: ${n}, Tags: [A]}\n`;
  const table = buildByml(files, name, Array.from({ length: 900 }, (_, n) => row(n)).join(""));
  await packs.pickFolder(
    writeFolder(files, "romfs", {
      [`RSDB/${name}`]: readFileSync(table),
      "System/RegionLangMask.txt": Buffer.from("A game"),
    }),
  );
  await packs.find("ActorInfo");
  const rows = page.getByRole("listbox", { name: "Rows" }).getByRole("option");
  await expect(packs.editor).toHaveText(/^- Price: 0[^-]*Cup1000$/);

  await keyboard.press("ControlOrMeta+Shift+O");
  await keyboard.type("cup1777");
  await keyboard.press("Enter");
  await expect(packs.editor).toHaveText(/^- Price: 777[^-]*$/);
  for (const key of ["ControlOrMeta+Home", "Backspace", "ControlOrMeta+End", "Delete"])
    await keyboard.press(key);
  await expect(site.unsavedDot).toHaveCount(0);
  await keyboard.press("ControlOrMeta+a");
  await keyboard.insertText(`- {__RowId: Cup1777, Price: 5}\n- {__RowId: Cup1777b, Price: 6}`);
  await expect(rows).toHaveText(["Cup1777", "Cup1777b"]);

  await page.getByRole("searchbox", { name: "Filter rows" }).fill("Cup1003");
  await rows.click();
  await expect(packs.editor).toHaveText(/^- Price: 3[^-]*$/);
  await keyboard.press("ControlOrMeta+z");
  await expect(packs.editor).toContainText("Price: 777");
  await keyboard.press("ControlOrMeta+y");

  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Mod/ }).click();
  const zip = files.unzip(await site.download(() => site.dialogButton(/^Download/).click()));
  const text = yamlOf(files, zip[`romfs/RSDB/${name}`] ?? "");
  expect(text.match(/__RowId/g)).toHaveLength(901);
  expect(text).toContain("{Price: 5, __RowId: Cup1777}");
});

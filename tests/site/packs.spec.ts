import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { faultOfZipPath } from "../../site/src/base/zip-path.ts";
import { expectAccessible } from "./support/axe.ts";
import { buildBootup } from "./support/bootup.ts";
import { SWITCH, sameBytes } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { byml, membersOf, Packs, yamlOf, zstd } from "./support/packs.ts";
import { EXAMPLES } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { expect, test } from "./support/test.ts";

test("members are edited, added, renamed, replaced, extracted and removed", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const dictionary = files.dictionary();
  const members = {
    "Actor/Kettle.bgyml": byml(files, "Cups: 4"),
    "Actor/Pot.bgyml": byml(files, "Cups: 2"),
    "AI/Boil.ainb": Buffer.from("boil"),
    "AI/Pour.ainb": Buffer.from("pour"),
    "AI/Stir.ainb": Buffer.from("stir"),
  };
  const original = files.write("Kettle.pack.zs", zstd(sarc(members), dictionary));
  await site.declineSizeWarnings();
  await site.drop([original]);
  await site.pick([dictionary], site.button("Choose ZsDic.pack.zs…"));
  await expect(site.topBar).toContainText("Pack · 5 members");
  expect(sameBytes(await site.download(), original)).toBe(true);

  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  await packs.show("Pot.bgyml");
  await expect(packs.editor).toContainText("Cups: 2");
  await packs.retype("Cups: ", "3");
  await packs.act("Pot.bgyml", "Revert");
  await expect(packs.editor).toContainText("Cups: 2");

  await packs.show("Boil.ainb");
  await site.page.keyboard.press("F2");
  const name = site.dialog.getByLabel("Name in the pack");
  await name.fill("AI/Pour.ainb");
  await expect(site.dialog).toContainText("Another member has this name");
  await name.fill("../Boil.ainb");
  await expect(site.dialogButton("Rename")).toBeDisabled();
  await name.fill("AI\\Simmer.ainb");
  await name.press("Enter");
  await expect(packs.row("Simmer.ainb")).toContainText("renamed");

  await packs.show("Pour.ainb");
  await site.pick([files.write("other.bin", "pour slowly")], site.button("Replace…"));
  await expect(site.messages).toContainText("Replaced Pour.ainb");
  const extracted = await site.download(() => site.button("Extract").click());
  expect([basename(extracted), readFileSync(extracted, "utf8")]).toEqual([
    "Pour.ainb",
    "pour slowly",
  ]);

  await site.pick([files.write("Rest.ainb", "rest")], site.button("Add files to the pack"));
  await expect(name).toHaveValue("AI/Rest.ainb");
  await site.dialogButton("Add").click();
  await expect(packs.row("Rest.ainb")).toHaveAttribute("aria-selected", "true");
  await packs.act("Kettle.bgyml", /^Remove/);
  await packs.act("Kettle.bgyml", "Restore");
  await packs.show("Stir.ainb");
  await site.page.keyboard.press("Delete");
  await expect(packs.row("Stir.ainb")).toContainText("removed");

  const edited = await site.download();
  expect(membersOf(zstd(readFileSync(edited), dictionary, "-d"))).toEqual({
    "Actor/Kettle.bgyml": byml(files, "Cups: 6"),
    "Actor/Pot.bgyml": members["Actor/Pot.bgyml"],
    "AI/Simmer.ainb": Buffer.from("boil"),
    "AI/Pour.ainb": Buffer.from("pour slowly"),
    "AI/Rest.ainb": Buffer.from("rest"),
  });
  expect(() => zstd(readFileSync(edited), undefined, "-d")).toThrow(/Dictionary mismatch/);
  await expect(site.unsavedDot).toBeHidden();

  await site.more(/^Revert all/);
  await site.dialogButton("Revert").click();
  await expect(packs.row("Boil.ainb")).toBeVisible();
  await expect(site.unsavedDot).toBeVisible();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("edits to two databases and a BYML in a nested pack make one download", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const effectText = readFileSync(join(EXAMPLES, "effects.txt"), "utf8");
  const pack = sarc({
    "E.belnk": readFileSync(files.build("E.belnk", effectText, SWITCH)),
    "S.sbslnk": readFileSync(files.build("S.sbslnk", soundText(), SWITCH)),
    "Inner.sarc": sarc({ "Kettle.bgyml": byml(files, "Cups: 4") }),
  });
  await site.declineSizeWarnings();
  await site.drop([files.write("Boot.pack", pack)]);
  await site.dialogButton(/^S\.sbslnk/).click();
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.button("Close S.sbslnk").click();
  await expect(site.messages).toContainText("stay in Boot.pack");

  await packs.row("Inner.sarc").click();
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "!u -1");
  await packs.row("E.belnk").click();
  await site.showUser("Teapot");
  await site.retype("RuntimeAssetName = ", '"Mist"');
  await site.button("Download").click();
  await site.dialogButton("Go to the first error").click();
  await site.expectSelected("-1");
  await packs.retype("Cups: ", "6");

  await site.files.getByRole("button", { name: /^E\.belnk/ }).click();
  const edited = await site.download();
  expect(basename(edited)).toBe("Boot.pack");
  expect(files.get(`${edited}//S.sbslnk`, "Bell/Ring1:Volume")).toBe("0.25");
  expect(files.textOf(`${edited}//E.belnk`)).toContain('RuntimeAssetName = "Mist"');
  expect(yamlOf(files, `${edited}//Inner.sarc//Kettle.bgyml`)).toContain("Cups: 6");
  await expect(site.files.getByLabel("not downloaded yet")).toHaveCount(0);
});

test("a pack of 10,000 members works by keyboard, and its names stay text and in the zip", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const markup = "<img src=x onerror=alert(1)>.bgyml";
  const content = byml(files, "Cups: 4");
  const many = Array.from({ length: 10_000 }, (_, index) => [`Many/${index}.bin`, Buffer.alloc(1)]);
  const odd = ["../up.bin", "/root.bin", "Odd/..\\..\\up.bin", "Odd/C:drive", markup];
  const pack = sarc(Object.fromEntries([...many, ...odd.map((name) => [name, content])]));
  await site.open(files.write("Big.pack", pack));
  await expect(packs.filter).toBeFocused();

  const { keyboard } = site.page;
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight"]) {
    await keyboard.press(key);
  }
  await expect(packs.row("0.bin")).toHaveAttribute("aria-setsize", "10000");
  await expect.poll(() => packs.rows.count()).toBeLessThan(100);
  await keyboard.press("End");
  await expect(packs.row("9999.bin")).toBeVisible();
  await keyboard.press("Enter");
  await expect(site.currentTab).toHaveText(markup);
  await packs.retype("Cups: ", "!u -1");
  await expect(site.problems).toContainText(`${markup}, line`);
  await keyboard.press("ControlOrMeta+z");
  await keyboard.press("ControlOrMeta+Shift+E");
  await keyboard.type("many 999");
  await expect(site.page.getByText("19 found")).toBeVisible();
  await expect(site.page.locator('img[src="x"]')).toHaveCount(0);

  const zip = await site.download(() => site.more(/^Extract all/));
  const paths = Object.keys(
    unzipSync(readFileSync(zip), { filter: (file) => file.originalSize > 1 }),
  );
  expect(paths).toHaveLength(odd.length);
  for (const path of paths) {
    expect(faultOfZipPath(path, [])).toBeUndefined();
    expect(path).toMatch(/^Big\.pack\/[^\\]+$/);
  }
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the example folder opens, and axe finds nothing in the ${colorScheme} theme`, async ({
    site,
  }) => {
    const packs = new Packs(site);
    await site.page.emulateMedia({ colorScheme });
    await site.button(/^Example game/).click();
    await expect(packs.editor).toContainText("Harbour Grey");
    await packs.retype("Cups: ", "!u -1");
    await packs.act("Crockery.engine__actor__ActorParam.bgyml", /^Remove/);
    await expect(site.problems).toContainText("1 error");
    await packs.row("Teapot.pack.zs").click({ button: "right" });
    await expectAccessible(site.page);

    await site.page.keyboard.press("Escape");
    await packs.find("Teapot.engine__component__SLink");
    await expect(packs.editor).toBeFocused();
    await packs.act("Teapot · SLinkParam", /^Rename/);
    await site.dialog.getByLabel("Name in the pack").clear();
    await expectAccessible(site.page);
  });
}

test("saving a pack's database over the opened file saves its other members too", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  const pack = sarc({
    "S.bslnk": readFileSync(files.build("S.bslnk", soundText(), SWITCH)),
    "Kettle.bgyml": byml(files, "Cups: 4"),
  });
  const handle = await page.evaluateHandle(
    async (bytes) => {
      const top = await navigator.storage.getDirectory();
      const handle = await top.getFileHandle("Boot.pack", { create: true });
      const writer = await handle.createWritable();
      await writer.write(new Uint8Array(bytes));
      await writer.close();
      Object.assign(DataTransferItem.prototype, { getAsFileSystemHandle: async () => handle });
      return handle;
    },
    [...pack],
  );
  await site.declineSizeWarnings();
  await site.drop([files.write("Boot.pack", pack)]);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.files.getByRole("button", { name: /^Boot\.pack/ }).click();
  await packs.show("Kettle.bgyml");
  const chooser = page.waitForEvent("filechooser");
  await packs.act("Kettle.bgyml", /^Replace/);
  await (await chooser).setFiles(files.write("mine.yml", "Cups: 6\n"));
  await expect(packs.editor).toContainText("Cups: 6");

  await site.files.getByRole("button", { name: /^S\.bslnk/ }).click();
  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Save over/ }).click();
  await site.dialogButton("Save").click();
  await expect(site.messages).toContainText("Saved Boot.pack");
  const bytes = await handle.evaluate(async (handle) => [
    ...new Uint8Array(await (await handle.getFile()).arrayBuffer()),
  ]);
  const saved = files.write("Boot.pack", new Uint8Array(bytes));
  expect(files.get(`${saved}//S.bslnk`, "Bell/Ring1:Volume")).toBe("0.25");
  expect(yamlOf(files, `${saved}//Kettle.bgyml`)).toContain("Cups: 6");
});

test("a member is replaced only by what the game can read in its place", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  await site.pick([buildBootup(files)]);
  await site.files.getByRole("button", { name: /^Bootup/ }).click();
  async function replaceWith(path: string): Promise<void> {
    const chooser = page.waitForEvent("filechooser");
    await packs.act("SLink2DB.sbslnk", /^Replace/);
    await (await chooser).setFiles(path);
  }
  await packs.filter.fill("SLink2DB");
  for (const [path, reason] of [
    [files.write("mine.txt", soundText()), "this is not one"],
    [files.build("mine.bslnk"), "Wii U, uncompressed"],
    [files.build("mine.sbslnk", soundText(), SWITCH), "Switch, Yaz0"],
  ] as const) {
    await replaceWith(path);
    await expect(site.dialog).toContainText(reason);
    await site.dialogButton("Close").click();
  }
  await replaceWith(files.build("mine.sbslnk", soundText(["Harp"])));
  await expect(site.users).toHaveText(["Harp"]);
});

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expectAccessible } from "./support/axe.ts";
import { openOverGame, steps } from "./support/example-game.ts";
import { patchText } from "./support/invented.ts";
import { byml, membersOf, Packs, writeFolder } from "./support/packs.ts";
import { EXAMPLES, XLINK } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { expect, test } from "./support/test.ts";

const POUCH = "romfs/RSDB/PouchActorInfo.Product.100.rstbl.byml.zs";
const SOUNDS = "romfs/SLink2/slink2.Product.100.bslnk.zs";
const BREW = "Component/Brew/Crockery.example__component__BrewParam.bgyml";
const CROCKERY = `romfs/Pack/Actor/Teacup.pack.zs/${BREW}.patch.yml`;
const WEAPON =
  "romfs/Pack/Actor/Weapon_Poker.pack.zs/Component/WeaponParam/Weapon_Poker.game__component__WeaponParam.bgyml.patch.yml";

const SOURCE = {
  [`${POUCH}.patch.yml`]: steps(
    "# Dearer since the storm",
    "- {set: /Teapot/SellingPrice, to: 20, was: 12}",
    "- {set: /Teacup/SellingPrice, to: 3, was: 2}",
  ),
  [WEAPON]: steps("- {set: /BaseAttack, to: 50}  # for the last fight"),
  [`${SOUNDS}.patch.txt`]: `# Too shrill\n${patchText("  Edit Teapot/Whistle { Volume = 0.125 }")}`,
};

const get = (file: string | undefined, path: string): string =>
  `${execFileSync(XLINK, ["get", `${file}`, path])}`.trim();

test("a mod's changes to the game are listed, marked, and reverted at each level", async ({
  site,
  files,
  page,
}) => {
  const packs = await openOverGame(site, files, SOURCE);
  const row = (text: string) => site.changeRows.filter({ hasText: text });
  await site.showChanges(4);
  await expect(packs.row("RSDB").getByRole("img", { name: "2 changes to the game" })).toBeVisible();

  await row("/Teapot/SellingPrice").click();
  await expect(site.changes.getByRole("group", { name: "The game" })).toContainText("12");
  await expect(site.changes.getByRole("group", { name: "The mod" })).toContainText("20");
  await site.button("Go to").click();
  await expect(page.locator(".cm-activeLine")).toContainText("SellingPrice: 20");
  await expect(page.locator(".cm-lineNumbers .line-set")).toHaveCount(2);
  await expectAccessible(page);
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.insertText("# mine\n");
  await site.button("Revert").click();
  await expect(site.changeRows).toHaveCount(3);
  await expect(packs.editor).toContainText("SellingPrice: 12");
  await expect(packs.editor).toContainText("# mine");

  await row("Whistle:Volume").click();
  await site.button("Go to").click();
  await expect(page.locator(".cm-activeLine")).toHaveText("Volume = 0.125");
  await expect(page.locator(".cm-lineNumbers .line-set")).toHaveCount(1);
  const patch = await site.download(() => site.button("Download as patch").click());
  expect(readFileSync(patch, "utf8")).toContain("Volume = 0.125");
  await site.button("Revert").click();
  await expect(site.changeRows).toHaveCount(2);

  const place = site.changes.getByRole("combobox");
  await place.selectOption(WEAPON.replace(/^romfs\/|\.patch\.yml/g, "").replace(".zs/", ".zs//"));
  await site.button("Revert this member").click();
  await expect(site.changeRows).toHaveText([/Teacup/]);
  await place.selectOption(POUCH.replace("romfs/", ""));
  await site.button("Revert this file").click();
  await site.showChanges(0);
  for (const left of [1, 2, 3, 4]) {
    await site.button("Undo").click();
    await expect(site.changeRows).toHaveCount(left);
  }
});

test("an edit that a table repeats is fixed in one step", async ({ site, files, page }) => {
  const packs = await openOverGame(site, files);
  await packs.find("Weapon_Poker.pack");
  await packs.find("Weapon_Poker WeaponParam");
  await packs.retype("BaseAttack: ", "50");
  const fix = site.problems.getByRole("button", { name: /^Set EquipmentPerformance/ });
  await expect(fix).toBeVisible();
  await expectAccessible(page);
  await site.button("Download").click();
  await expect(site.dialog).toContainText("update the row");
  await site.dialogButton(/^Go to the problems/).click();
  await fix.click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  expect(
    get(files.unzip(await site.downloadMod())[POUCH], "/Weapon_Poker/EquipmentPerformance"),
  ).toBe("50");

  await site.showChanges(2);
  await site.button("Undo").click();
  await site.button("Update the row").click();
  await site.showChanges(2);
});

test("a problem leads to its place, and all copies of a member can be changed", async ({
  site,
  files,
}) => {
  const packs = await openOverGame(site, files, { [CROCKERY]: steps("- {set: /Cups, to: 7}") });
  await site.problems.getByRole("button", { name: /old copy/ }).click();
  await expect(packs.editor).toContainText("Cups: 7");
  await expect(site.problems).not.toContainText("--");
  await site.button("Change all copies").click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  const zip = files.unzip(await site.downloadMod());
  expect(get(`${zip["romfs/Pack/Actor/Teapot.pack.zs"]}//${BREW}`, "/Cups")).toBe("7");

  await packs.editor.focus();
  await packs.retype("Cups: ", "9");
  await site.button("Make all copies alike…").click();
  await site.dialogButton(/^The one in Teacup/).click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  const again = await site.downloadMod();
  const cupsIn = (actor: string): string =>
    files.get(`${again}/romfs/Pack/Actor/${actor}.pack.zs//${BREW}`, "/Cups");
  expect(["Teacup", "Teapot"].map(cupsIn)).toEqual(["9", "9"]);
});

test("a mod with an error opens, and can be downloaded in spite of it", async ({ site, files }) => {
  await openOverGame(site, files, {
    [WEAPON]: steps("- {set: /$parent, to: Work/Gone.game__component__WeaponParam.gyml}"),
  });
  await expect(site.problems.getByRole("status")).toContainText("1 error");
  await site.button("Download").click();
  await expect(site.dialog).toContainText("cannot be built");
  await expect(site.dialog).not.toContainText("--force");
  await site.dialog.getByLabel(/in spite of/).check();
  const zip = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  expect(Object.keys(zip)).toContain("romfs/Pack/Actor/Weapon_Poker.pack.zs");
});

test("a clone is previewed, made as one step, and can be cloned in turn", async ({
  site,
  files,
  page,
}) => {
  const packs = await openOverGame(site, files);
  const name = site.dialog.getByLabel("New name");
  await site.more(/Clone an actor/);
  await expect(site.dialog.getByLabel("Actor to copy")).toHaveValue("Teapot");
  await name.fill("Teacup");
  await name.press("Enter");
  await expect(site.dialog.getByRole("alert")).toContainText("Teacup");
  await name.fill("Kettle");
  await site.dialog.getByLabel("Its own sounds").check();
  await site.dialogButton("Preview").click();
  await expect(site.dialog).toContainText("UI/Tex/Icon/Kettle.bntx.zs");
  await expect(site.dialog).toContainText("Pack/Actor/Kettle.pack.zs");
  await expectAccessible(page);
  await site.dialogButton("Clone").click();
  await expect(site.currentTab).toContainText("Kettle · ActorParam");
  await site.button("Undo").click();
  await site.showChanges(0);
  await site.button("Redo").click();

  // A file that is open takes the second clone into its text.
  await packs.find("RSDB/PouchActorInfo");
  await expect(packs.editor).toContainText("Kettle");
  await site.more(/Clone an actor/);
  await site.dialog.getByLabel("Actor to copy").fill("Kettle");
  await name.fill("Samovar");
  await site.dialogButton("Preview").click();
  await site.dialogButton("Clone").click();
  await expect(site.currentTab).toContainText("Samovar · ActorParam");
  const zip = files.unzip(await site.downloadMod());
  expect(["Kettle", "Samovar"].map((row) => get(zip[POUCH], `/${row}/SellingPrice`))).toEqual([
    "12",
    "12",
  ]);
  expect(get(zip[SOUNDS], "Kettle/Whistle:Volume")).toBe(get(zip[SOUNDS], "Teapot/Whistle:Volume"));
});

test("a source keeps its comments, whether or not a file was edited", async ({ site, files }) => {
  const packs = await openOverGame(site, files, SOURCE);
  await packs.find("RSDB/PouchActorInfo");
  await site.select("40", packs.editor);
  await site.page.keyboard.insertText("45");
  const zip = files.unzip(await site.downloadAs(/^Source/));
  const textOf = (path: string): string => readFileSync(zip[path] ?? "", "utf8");
  for (const path of [WEAPON, `${SOUNDS}.patch.txt`]) expect(textOf(path)).toBe(SOURCE[path]);
  expect(textOf(`${POUCH}.patch.yml`)).toMatch(/to: 45/);
  expect(textOf(`${POUCH}.patch.yml`)).toContain("# Dearer since the storm");
});

test("comments typed in the page reach the source and the link", async ({ site, files, page }) => {
  const packs = await openOverGame(site, files, SOURCE);
  await packs.find("RSDB/PouchActorInfo");
  await site.select("40", packs.editor);
  await page.keyboard.insertText("45");
  // The first goes only to where the line wraps.
  for (const key of ["End", "End"]) await page.keyboard.press(key);
  await page.keyboard.insertText("  # after the flood");
  await site.goTo("teapot brewparam", /^Teapot · BrewParam/);
  await expect(site.currentTab).toContainText("BrewParam");
  await packs.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("\n# try more cups");
  await site.goTo("bonfire", /^Bonfire user in Effects/);
  await site.expectEditing("Bonfire");
  await site.select("(0.0, 2.0)");
  await page.keyboard.insertText("(0.0, 4.0)");
  await page.keyboard.press("End");
  await page.keyboard.insertText(" # twice as tall");
  await expect(
    site.users.filter({ has: page.getByRole("img", { name: /to the game$/ }) }),
  ).toHaveText(["Bonfire"]);

  const zip = files.unzip(await site.downloadAs(/^Source/));
  const textOf = (path: string): string => readFileSync(zip[path] ?? "", "utf8");
  expect(textOf(`${POUCH}.patch.yml`)).toMatch(/# after the flood\n.*to: 45/);
  expect(textOf(`${POUCH}.patch.yml`)).toContain("# Dearer since the storm");
  expect(textOf("romfs/ELink2/elink2.Product.100.belnk.zs.patch.txt")).toMatch(
    /# twice as tall\n.*4\.0/,
  );
  // Its file has not changed, and so has no patch.
  expect(textOf("comments.txt")).toMatch(/Teapot.*BrewParam.bgyml\n# try more cups/);
  await expect(site.unsavedDot).toBeHidden();

  await site.more(/^Share/);
  await site.dialog.getByLabel("What to share").selectOption({ label: "The whole mod: Tea" });
  const link = site.dialog.getByRole("textbox", { name: "What to paste" });
  await expect(link).toHaveValue(/#link=2\./);
  const reader = await page.context().newPage();
  await reader.goto(await link.inputValue());
  for (const comment of ["after the flood", "twice as tall", "try more cups", "Too shrill"])
    await expect(reader.getByRole("dialog")).toContainText(comment);
});

test("only the copies of the member that is asked for are changed", async ({ site, files }) => {
  const member = (text: string) =>
    sarc({ "A.bgyml": byml(files, text), "B.bgyml": byml(files, text) });
  const packs = new Packs(site);
  const [one, two] = ["romfs/Pack/One.pack", "romfs/Pack/Two.pack"];
  const stock = { [one]: member("Cups: 4"), [two]: member("Cups: 4") };
  await packs.dropFolder(writeFolder(files, "game", stock));
  await packs.dropFolder(writeFolder(files, "mod", { [one]: member("Cups: 6") }));
  await site.dialogButton(/^A mod of the game/).click();
  const rows = site.problems.getByRole("listitem").filter({ hasText: "old copy" });
  await rows
    .filter({ hasText: "B.bgyml" })
    .getByRole("button", { name: "Change all copies", exact: true })
    .click();
  await expect(rows).toHaveText([/A\.bgyml/]);
  await site.button("Download").click();
  const zip = await site.download(() => site.dialogButton(/^Download/).click());
  expect(["A", "B"].map((name) => files.get(`${zip}/${two}//${name}.bgyml`, "/Cups"))).toEqual([
    "4",
    "6",
  ]);
});

test("a pack that is alone is copied with its edits", async ({ site, files }) => {
  const packs = new Packs(site);
  await site.open(files.write("Tea.pack", sarc({ "Kettle.bgyml": byml(files, "Cups: 4") })));
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  await site.more(/^Make a copy/);
  await site.dialogButton("Copy").click();
  await site.expectActive("Tea_Copy.pack");
  expect(files.get(`${await site.download()}//Kettle.bgyml`, "/Cups")).toBe("6");
});

test("a long job says how far it is, and can be cancelled", async ({ site, files, page }) => {
  await openOverGame(site, files, SOURCE);
  await expect(site.problems).toContainText("has been checked");
  // The job stands still at its first report.
  for (const worker of page.workers())
    await worker.evaluate(`{
      const post = postMessage;
      let isHeld = false;
      self.postMessage = (message) => {
        if (!isHeld) post(message);
        isHeld ||= message.kind === "progress";
      };
    }`);
  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Source/ }).click();
  await expect(page.locator(".progress")).toContainText(/ing: \d of \d/);
  await site.button("Cancel").click();
  await expect(page.locator(".progress")).toBeEmpty();
  expect(Object.keys(files.unzip(await site.downloadAs(/^Source/)))).toContain(WEAPON);
});

test("a file in the wrong folder is moved to where the game reads it", async ({
  site,
  files,
  page,
}) => {
  const cat = readFileSync(join(EXAMPLES, "game/Sound/Resource/Cat.bars"), "utf8");
  await openOverGame(site, files, { "romfs/Sound/resource/Cat.bars": `${cat}more` });
  await page.setViewportSize({ width: 390, height: 760 });
  const move = site.problems.getByRole("button", { name: /^(Move|Rename)/ });
  await expect(move).toBeVisible();
  await move.click();
  await expect(site.problems.getByRole("status")).toHaveText("None");
  expect(
    Object.keys(files.unzip(await site.downloadMod())).filter((path) => /Cat/.test(path)),
  ).toEqual(["romfs/Sound/Resource/Cat.bars.zs"]);
});

test("a pack that is alone is compared with itself as it was opened", async ({ site, files }) => {
  const packs = new Packs(site);
  const members = { "Kettle.bgyml": byml(files, "Cups: 4"), "Old.bin": Buffer.from("old") };
  await site.open(files.write("Tea.pack", sarc(members)));
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  await packs.act("Old.bin", /^Remove/);
  await site.showChanges(2);
  await expect(site.changeRows).toHaveText([/Cups4 → 6/, /RemovedOld.bin/]);
  for (const left of [1, 0]) {
    await site.button("Revert").click();
    await expect(site.changeRows).toHaveCount(left);
  }
  expect(membersOf(readFileSync(await site.download()))).toEqual(members);
});

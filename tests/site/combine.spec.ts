import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { BOOTUP_SOUNDS, buildBootup } from "./support/bootup.ts";
import { SWITCH, sameBytes } from "./support/files.ts";
import { GROWING_PATCH, patchText, soundText } from "./support/invented.ts";
import { buildByml, membersOf, Packs } from "./support/packs.ts";
import { EXAMPLES } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { rstb } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

const BELL = "Bell/Ring1:Volume";
const DRUM = "Drum/Ring1:Volume";

test("two mods with one conflict are settled with a click", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  const first = files.set(files.set(original, BELL, "0.25"), "Drum/Ring1:Volume", "0.125");
  const second = files.set(files.set(original, BELL, "0.75"), "Flute/Ring1:Volume", "2.0");
  await site.declineSizeWarnings();
  await site.button(/^Combine mods Give/).click();
  await site.drop([original, first, second], site.dialog);
  await site.markOriginal();
  await expect(site.dialog).toContainText("1 conflict to settle");
  await expect(site.dialogButton("Download")).toBeDisabled();
  await expect(site.changeRows.filter({ hasText: "Flute" })).toContainText("Mod 2");

  const sides = site.dialog.getByRole("group", { name: BELL }).getByRole("button");
  await expect(sides).toHaveText([/Mod 1.*0\.25/, /Mod 2.*0\.75/]);
  await site.endWorker();
  await sides.last().click();
  const combined = await site.download();
  expect(basename(combined)).toBe("Sounds.sbslnk");
  expect(files.changedLines(original, combined).sort()).toEqual([
    "Volume = 0.125",
    "Volume = 0.75",
    "Volume = 2.0",
  ]);
  expect(sameBytes(combined, files.merge(original, [first, second], "last"))).toBe(true);

  await site.dialogButton("Prefer Mod 1").click();
  await expect(sides.first()).toHaveAttribute("aria-pressed", "true");
  expect(files.get(await site.download(), BELL)).toBe("0.25");
  await site.dialogButton("Close").click();
  await expect(site.button("Choose files…")).toBeVisible();
});

test("the original can be corrected, and the result opened in the editor", async ({
  site,
  files,
}) => {
  const original = files.build("Stock.sbslnk");
  const binary = files.build("Mod.sbslnk", soundText(["Bell", "Drum"]));
  const text = files.write("mine.txt", soundText(["Bell", "Drum", "Flute", "Harp"]));
  const patch = files.write("soft.txt", patchText("  Edit Drum/Ring1 { Volume = 0.25 }"));
  await site.start("Combine mods");
  await site.pick([patch, text, binary, original], site.button("Add zips or files…"));
  await site.dialog.getByLabel("Mod.sbslnk is the original").check();
  await site.dialog.getByLabel("Stock.sbslnk is the original").check();
  await expect(site.changeRows.filter({ hasText: "Mod.sbslnk" })).toHaveText([/Removed.*Flute/]);

  await site.dialogButton("Open in the editor").click();
  await expect(site.files).toHaveText(["Stock.sbslnk"]);
  await expect(site.users).toHaveText(["Bell", "Drum", "Harp"]);
  await expect(site.unsavedDot).toBeVisible();
  await site.showChanges(2);
  await expect(site.changeRows).toHaveText([/Drum\/Ring1:Volume/, /Renamed.*Flute.*Harp/]);
  await site.button("Undo").click();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("a mod that cannot be used says why, and holds the download back", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.start("Combine mods");
  await site.dialogButton("Use Sounds.sbslnk as the original").click();
  const good = files.write("good.txt", patchText("  Edit Drum/Ring1 { Volume = 0.25 }"));
  const lost = files.write("lost.txt", patchText("  Remove Tuba"));
  const typo = files.write("typo.txt", soundText().replace("Volume = 0.5", "Volme = 0.5"));
  await site.drop([good, lost, typo], site.dialog);
  await expect(site.dialog.getByRole("alert")).toHaveText([/Tuba.*Line 4/, /Volme.*Line \d+/]);
  await expect(site.dialogButton("Download")).toBeDisabled();

  await site.dialogButton("Remove lost.txt").click();
  await site.dialogButton("Remove typo.txt").click();
  await expect(site.dialog).toContainText("No conflicts");
  await site.dialogButton("Start over").click();
  await site.dialogButton("Discard").click();
  await expect(site.dialog).not.toContainText("good.txt");
  await site.dialogButton("Close").click();
  await expect(site.files).toHaveCount(1);
  await site.showChanges(0);
});

test("a combination that has grown is downloaded as a mod", async ({ site, files }) => {
  const table = files.write("Sizes.rsizetable", rstb({ "SLink2/SLink2DB.bslnk": 1 }));
  await site.start("Combine mods");
  await site.drop(
    [files.build("Sounds.sbslnk"), files.write("more.txt", GROWING_PATCH), table],
    site.dialog,
  );
  const loose = await site.download();
  await expect(site.dialog.last()).toContainText("The game may crash");
  await site.dialogButton("Download as mod (.zip)…").click();
  await site.pick([buildBootup(files)], site.button("Choose Bootup.pack…"));
  await expect(site.dialog.last()).toContainText("Raised from 1 to");

  const zip = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  expect(Object.keys(zip)).toEqual([
    "content/Pack/Bootup.pack",
    "content/System/Resource/Sizes.rsizetable",
    "rules.txt",
  ]);
  expect(files.textOf(`${zip["content/Pack/Bootup.pack"]}//${BOOTUP_SOUNDS}`)).toBe(
    files.textOf(loose),
  );
});

test("no mod is taken for the original", async ({ site, files }) => {
  const original = files.build("Stock.sbslnk");
  const first = files.set(original, BELL, "0.25");
  const second = files.set(original, DRUM, "0.75");
  await site.start("Combine mods");
  await site.drop([first, second], site.dialog);
  await expect(site.dialog).toContainText("Mark the original.");
  await expect(site.dialogButton("Download")).toBeDisabled();

  await site.markOriginal(0);
  await expect(site.dialog).toContainText("Add another mod.");
  await expect(site.dialogButton("Download")).toBeDisabled();

  await site.drop([original], site.dialog);
  await site.markOriginal(2);
  await expect(site.dialog).toContainText("No conflicts.");
  const changed = files.changedLines(original, await site.download());
  expect(changed.sort()).toEqual(["Volume = 0.25", "Volume = 0.75"]);
});

test("the files and choices outlast Escape, and one more mod", async ({ site, files, page }) => {
  const original = files.build("Stock.sbslnk");
  const mods = ["0.25", "0.75"].map((volume) => files.set(original, BELL, volume));
  await site.start("Combine mods");
  await site.drop([original, ...mods], site.dialog);
  await site.markOriginal();
  await site.dialogButton("Prefer Mod 2").click();
  await page.keyboard.press("Escape");
  await expect(site.dialog).toBeHidden();
  page.once("dialog", (dialog) => dialog.dismiss());
  await Promise.all([page.waitForEvent("dialog"), page.evaluate("location.reload()")]);

  await site.start("Combine mods");
  await site.drop([files.set(original, DRUM, "0.125")], site.dialog);
  await expect(site.changeRows.filter({ hasText: "Drum" })).toBeVisible();
  await expect(site.dialog).toContainText("Every conflict is settled.");
  const changed = files.changedLines(original, await site.download());
  expect(changed.sort()).toEqual(["Volume = 0.125", "Volume = 0.75"]);
});

test("of packs, every member is combined", async ({ site, files }) => {
  const stock = files.build("S.bslnk", soundText(), SWITCH);
  const pack = (name: string, sounds: string, others: Record<string, string>): string => {
    const members = Object.entries(others).map(([name, text]) => [name, Buffer.from(text)]);
    const databases = { "S.bslnk": readFileSync(sounds), "T.bslnk": readFileSync(stock) };
    return files.write(name, sarc({ ...databases, ...Object.fromEntries(members) }));
  };
  await site.declineSizeWarnings();
  await site.start("Combine mods");
  await site.drop(
    [
      pack("Boot.pack", stock, { a: "stock", b: "stock" }),
      pack("One.pack", files.set(stock, BELL, "0.25"), { a: "one", b: "stock" }),
      pack("Two.pack", files.set(stock, DRUM, "0.75"), { a: "stock", c: "two" }),
      pack("Rival.pack", stock, { a: "rival", b: "stock" }),
    ],
    site.dialog,
  );
  await site.markOriginal();
  await expect(site.dialog).toContainText("1 conflict to settle");
  await expect(
    site.dialog.getByRole("group", { name: "a", exact: true }).getByRole("button"),
  ).toHaveText([/One\.pack/, /Rival\.pack/]);
  await expect(site.dialogButton("Download")).toBeDisabled();

  await site.dialogButton("Prefer One.pack").click();
  const combined = await site.download();
  expect(membersOf(readFileSync(combined))).toEqual({
    "S.bslnk": expect.any(Buffer),
    "T.bslnk": readFileSync(stock),
    a: Buffer.from("one"),
    c: Buffer.from("two"),
  });
  const volumes = [BELL, DRUM].map((path) => files.get(`${combined}//S.bslnk`, path));
  expect(volumes).toEqual(["0.25", "0.75"]);
});

test("BYML files are combined with YAML and patches, and an order can settle all", async ({
  site,
  files,
}) => {
  const original = buildByml(files, "Tea.byml", "Cups: 4\nPots: 1\nSpoons: 2\n");
  await site.declineSizeWarnings();
  await site.start("Combine mods");
  await site.drop(
    [
      original,
      buildByml(files, "Tea.byml", "Cups: 6\nPots: 2\nSpoons: 2\n"),
      files.write("Mine.yml", "Cups: 8\nPots: 1\nSpoons: 2\n"),
      files.write("Old.patch.yml", "BymlPatch: 1\nSteps:\n- {set: /Spoons, to: 9, was: 3}\n"),
    ],
    site.dialog,
  );
  await site.markOriginal();
  await expect(site.dialog.getByRole("alert")).toHaveText([/Spoons/]);
  const values = async (): Promise<string[]> => {
    const combined = await site.download();
    return ["/Cups", "/Pots", "/Spoons"].map((path) => files.get(combined, path));
  };
  const order = site.dialog.getByLabel("Where mods disagree");
  await order.selectOption("first");
  expect(await values()).toEqual(["6", "2", "2"]);
  await order.selectOption("last");
  expect(await values()).toEqual(["8", "2", "9"]);
  await site.dialog.getByRole("group", { name: "/Cups" }).getByRole("button").first().click();
  expect(await values()).toEqual(["6", "2", "9"]);
  await order.selectOption("first");
  await order.selectOption("last");
  expect(await values()).toEqual(["8", "2", "9"]);

  await site.dialogButton("Open in the editor").click();
  await expect(new Packs(site).editor).toContainText("Spoons: 9");
  await site.showChanges(3);
});

test("a patch that does not say which of a pack's databases it is for is asked about", async ({
  site,
  files,
}) => {
  const text = patchText("  Edit Drum/Ring1 { Volume = 0.25 }").replace(/ *ModuleType.*\n/, "");
  await site.declineSizeWarnings();
  await site.start("Combine mods");
  const effects = readFileSync(join(EXAMPLES, "effects.txt"), "utf8");
  const members = {
    "E.belnk": readFileSync(files.build("E.belnk", effects, SWITCH)),
    "S.bslnk": readFileSync(files.build("S.bslnk", soundText(), SWITCH)),
  };
  const pack = files.write("Boot.pack", sarc(members));
  await site.drop([pack, files.write("soft.txt", text)], site.dialog);
  await site.dialogButton(/Sounds$/).click();
  expect(files.get(`${await site.download()}//S.bslnk`, DRUM)).toBe("0.25");
});

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { BOOTUP_SOUNDS } from "./support/bootup.ts";
import { SWITCH, sameBytes, WII_U } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { membersOf, Packs } from "./support/packs.ts";
import { sarc } from "./support/sarc.ts";
import { expect, test } from "./support/test.ts";

/** Another game's sounds, with a parameter that ours lack. */
const ECHOING = soundText(["Cave"], 2)
  .replace("Volume = 1.0", "Volume = 1.0\n    Echo = 0.0")
  .replace("Volume = 0.5", "Volume = 0.5\n          Echo = 3.0");

test("a file is converted to another platform, with its edits", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  await site.open(original);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.more(/Convert/);
  await site.dialogButton("Switch").click();
  await expect(site.dialog).toContainText("Everything had a place");
  const converted = await site.download(() => site.dialogButton("Download").click());
  expect(files.changedLines(original, converted)).toEqual(["Volume = 0.25"]);
  await site.drop([converted]);
  await expect(site.topBar).toContainText("Sounds · version 28 · Switch");
});

test("converting to another game lists what has no place in it", async ({ site, files }) => {
  await site.open(files.build("Theirs.bslnk", ECHOING, SWITCH));
  await site.more(/Convert/);
  await site.drop([files.build("Sounds.sbslnk")], site.dialog);
  await expect(site.dialog.getByRole("group", { name: "What had no place" })).toContainText("Echo");
  const converted = await site.download(() => site.dialogButton("Download").click());
  expect(files.textOf(converted)).not.toContain("Echo");
  expect(files.get(converted, "Cave/Ring1:Volume")).toBe("0.5");
  await expect(site.files).toHaveCount(1);
});

test("a pack that cannot be converted whole is converted into the other platform's own", async ({
  site,
  files,
}) => {
  const pack = (platform: string, options: string[]): string => {
    const sounds = readFileSync(files.build("Sounds.sbslnk", soundText(), options));
    return files.write(
      "Bootup.pack",
      sarc(
        { [BOOTUP_SOUNDS]: sounds, "Model.bfres": Buffer.from(platform) },
        options === WII_U ? "big" : "little",
      ),
    );
  };
  await site.pick([pack("FRES of Wii U", WII_U)]);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.more(/Convert/);
  await site.dialogButton("Switch").click();
  await expect(site.dialog.getByRole("alert")).toContainText("Model.bfres");

  const theirs = pack("FRES of Switch", ["-g", "UKing", "-p", "NX"]);
  await site.pick([theirs], site.dialogButton("Choose the Switch pack…"));
  const converted = await site.download(() => site.dialogButton("Download").click());
  expect(basename(converted)).toBe("Bootup.pack");
  expect(`${membersOf(readFileSync(converted))["Model.bfres"]}`).toBe("FRES of Switch");
  expect(files.get(`${converted}//${BOOTUP_SOUNDS}`, "Bell/Ring1:Volume")).toBe("0.25");
  await site.drop([converted]);
  await expect(site.topBar).toContainText("Sounds · version 28 · Switch");
});

test("a pack is converted whole, with the edits to each member", async ({ site, files }) => {
  const sounds = readFileSync(files.build("Sounds.sbslnk"));
  await site.pick([
    files.write("Two.pack", sarc({ "A.sbslnk": sounds, "B.sbslnk": sounds }, "big")),
  ]);
  await site.dialogButton(/^A\.sbslnk/).click();
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.files.getByRole("button", { name: /^Two\.pack/ }).click();
  await new Packs(site).row("B.sbslnk").click();
  await expect(site.files).toHaveCount(3);
  await site.more(/Convert/);
  await site.dialogButton("Switch").click();
  const converted = await site.download(() => site.dialogButton("Download").click());
  expect(basename(converted)).toBe("Two.pack");
  expect(files.get(`${converted}//A.sbslnk`, "Bell/Ring1:Volume")).toBe("0.25");
  await site.drop([converted]);
  await site.dialogButton(/^A\.sbslnk/).click();
  await expect(site.topBar).toContainText("Sounds · version 28 · Switch");
});

test("converting to another game is offered only with that game's file", async ({
  site,
  files,
}) => {
  await site.open(files.build("Theirs.bslnk", ECHOING, SWITCH));
  await site.more(/Convert/);
  await expect(site.dialogButton("Choose that file…")).toBeVisible();
  await expect(site.dialog.getByRole("combobox")).toHaveCount(0);
});

test("a user is copied from another game, with warnings, as one step", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  await site.open(original);
  await site.more(/Copy/);
  await site.drop([files.build("Theirs.bslnk", ECHOING, SWITCH)], site.dialog);
  await expect(site.dialog.locator('option[value="Cave"]')).toHaveCount(1);
  await site.dialog.getByLabel("User or call table").fill("Cove");
  await site.dialog.getByLabel("New name").fill("Grotto");
  await site.dialogButton("Preview").click();
  await expect(site.dialog.getByRole("alert")).toContainText("Cove");

  await site.dialog.getByLabel("User or call table").fill("Cave");
  await site.page.keyboard.press("Enter");
  await expect(site.dialog.getByRole("group", { name: "Warnings" })).toContainText("Echo");
  await site.dialogButton("Copy").click();
  await expect(site.currentTab).toContainText("Grotto");
  await expect(site.users).toHaveText(["Bell", "Drum", "Flute", "Grotto"]);
  await expect(site.files).toHaveCount(1);
  await site.button("Undo").click();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("a call table is copied from an open file into a chosen user", async ({ site, files }) => {
  await site.open(files.build("Theirs.bslnk", ECHOING, SWITCH));
  await site.open(files.build("Sounds.sbslnk"));
  await site.more(/Copy/);
  await site.dialogButton(/^Theirs.bslnk/).click();
  await site.dialog.getByLabel("User or call table").fill("Cave/Ring2");
  await site.dialog.getByLabel("Destination").fill("Drum");
  await site.dialogButton("Preview").click();
  await expect(site.changeRows).toHaveText([/Added.*Drum\/Ring2/]);
  await site.dialogButton("Copy").click();
  await expect(site.currentTab).toContainText("Drum");
  expect(files.get(await site.download(), "Drum/Ring2:Volume")).toBe("0.5");
});

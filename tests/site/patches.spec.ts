import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SWITCH, sameBytes } from "./support/files.ts";
import { MIXED_PATCH, patchText, soundText } from "./support/invented.ts";
import { EXAMPLES } from "./support/paths.ts";
import { expect, test } from "./support/test.ts";

test("a patch that adds and removes users is one step, also for a new worker", async ({
  site,
  files,
}) => {
  const original = files.build("Sounds.sbslnk");
  const patch = files.write("mod.patch.txt", MIXED_PATCH);
  await site.open(original);
  await site.showUser("Flute");
  await site.drop([patch]);
  await expect(site.changeRows.filter({ hasText: "Drum/Ring1:Volume" })).toBeVisible();
  await site.dialogButton("Apply").click();
  await expect(site.messages).toContainText("Applied");
  await site.filter.clear();
  await expect(site.users).toHaveText(["Bell", "Drum", "Gong"]);
  await expect(site.tabs).not.toContainText("Flute");
  await site.users.getByText("Gong").click();
  await expect(site.editor).toContainText("Gong {");

  await site.endWorker();
  await site.button("Undo").click();
  await expect(site.users).toHaveText(["Bell", "Drum", "Flute"]);
  await expect(site.tabs).not.toContainText("Gong");
  await expect(site.button("Undo")).toBeDisabled();
  await expect(site.unsavedDot).toBeHidden();

  await site.endWorker();
  expect(sameBytes(await site.download(), original)).toBe(true);
  await site.button("Redo").click();
  await expect(site.users).toHaveText(["Bell", "Drum", "Gong"]);
  await site.endWorker();
  expect(sameBytes(await site.download(), files.apply(original, patch))).toBe(true);
});

test("an EditAll over 700 users gives its count, and is one step", async ({ site, files }) => {
  const users = Array.from({ length: 700 }, (_, index) => `Bell${index}`);
  await site.open(files.build("Sounds.bslnk", soundText(users, 2)));
  const steps = '  EditAll */** where RuntimeAssetName == "Ding" { Volume = 0.0 }';
  await site.pick([files.write("hush.txt", patchText(steps))]);
  await expect(site.dialog).toContainText("The EditAll on line 4 reaches 1,400 places");
  await site.dialogButton("Apply").click();
  await site.showChanges(1400);
  await site.button("Undo").click();
  await site.showChanges(0);
  await expect(site.button("Undo")).toBeDisabled();
});

test("a patch is tried on what was just typed, and refused with its place", async ({
  site,
  files,
}) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Drum");
  await site.retype("Volume = ", "0.75");
  await site.drop([files.write("mod.patch.txt", MIXED_PATCH)]);
  await expect(site.dialog).toContainText("mod.patch.txt does not apply to Sounds.sbslnk");
  await expect(site.dialog).toContainText("Line 6");
  await site.dialogButton("Close").click();
  await site.filter.clear();
  await expect(site.users).toHaveText(["Bell", "Drum", "Flute"]);
  await site.showChanges(1);
});

test("a patch waits for a database of its module", async ({ site, files }) => {
  await site.drop([files.write("mod.patch.txt", MIXED_PATCH)]);
  await expect(site.dialog).toContainText("Open the game’s sound database");
  await site.dialogButton("Keep it for later").click();

  const effects = readFileSync(join(EXAMPLES, "effects.txt"), "utf8");
  await site.open(files.build("Effects.belnk", effects, SWITCH));
  await site.drop([files.build("Sounds.sbslnk")]);
  await expect(site.dialog).toContainText("Apply mod.patch.txt to Sounds.sbslnk?");
  await site.dialogButton("Cancel").click();
  await site.showChanges(0);
});

test("a patch that changes ParamDefines can use what it declares", async ({ site, files }) => {
  const wider = soundText()
    .replace("Volume = 1.0", "Volume = 1.0\n  }\n  CustomAssetParams {\n    Pitch = 1.0")
    .replace("Volume = 0.5", "Pitch = 2.0");
  const original = files.build("Sounds.bslnk");
  await site.drop([original, files.write("wider.txt", wider)]);
  await site.button(/Use Sounds.bslnk/).click();
  await site.expectActive("wider.txt");
  const patch = await site.downloadAs(/^Patch/);

  await site.button("Close wider.txt").click();
  await site.drop([patch]);
  await site.dialogButton("Apply").click();
  await expect(site.messages).toContainText("Applied");
  await expect(site.problems).toContainText(/^Problems1 hinthint: CustomAssetParams differs/);
  expect(files.get(await site.download(), "Bell/Ring1:Pitch")).toBe("2.0");
});

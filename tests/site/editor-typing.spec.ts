// What is typed into the inspector reaches the file, or the user is told that it did not.
import { readFileSync } from "node:fs";
import { Assist, buildExample } from "./support/assist.ts";
import type { Files } from "./support/files.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

const BELL = "Bell/Ring1:Volume";

async function inspectBell(site: Site, files: Files): Promise<Assist> {
  const assist = new Assist(site);
  await site.declineSizeWarnings();
  await site.open(files.build("Sounds.sbslnk"));
  await assist.goTo("Bell/Ring1");
  await expect(assist.field("Volume")).toHaveValue("0.5");
  return assist;
}

test("a value that was typed without Enter is in every download", async ({ site, files, page }) => {
  const assist = await inspectBell(site, files);
  await assist.field("Volume").fill("0.875");
  const byKeys = await site.download(() => page.keyboard.press("ControlOrMeta+s"));
  expect(files.get(byKeys, BELL)).toBe("0.875");

  await assist.field("Volume").fill("0.75");
  expect(files.get(await site.download(), BELL)).toBe("0.75");
  await assist.field("Volume").fill("0.25");
  expect(readFileSync(await site.downloadAs(/^Patch/), "utf8")).toContain("Volume = 0.25");

  await site.download();
  await assist.field("Volume").fill("0.125");
  page.once("dialog", (dialog) => dialog.dismiss());
  await Promise.all([page.waitForEvent("dialog"), page.evaluate("location.reload()")]);
  await expect(site.editor).toContainText("Volume = 0.125");
});

test("a refused value holds a download back, and never goes unsaid", async ({
  site,
  files,
  page,
}) => {
  const assist = await inspectBell(site, files);
  let downloads = 0;
  page.on("download", () => downloads++);
  await assist.field("Volume").fill("0,7");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(site.dialog).toContainText("Volume was not changed. A number cannot have a comma");
  await site.dialogButton("Correct it").click();
  await expect(assist.field("Volume")).toBeFocused();
  await expect(assist.field("Volume")).toHaveValue("0,7");
  await site.button("Download").click();
  const without = await site.download(() => site.dialogButton("Go on without it").click());
  expect([files.get(without, BELL), downloads]).toEqual(["0.5", 1]);
  await expect(assist.field("Volume")).toHaveValue("0.5");

  for (const elsewhere of [site.users.last(), page.getByRole("tab", { name: "File" })]) {
    await assist.goTo("Bell/Ring1");
    await assist.field("Volume").fill("0,7");
    await elsewhere.click();
    const message = site.messages.locator(".toast", { hasText: "Volume was not changed" });
    await message.getByRole("button", { name: "Dismiss" }).click();
  }
});

test("Brightness shows what was typed, and its arrows keep the hue", async ({ site, files }) => {
  const assist = new Assist(site);
  const brightness = assist.field("Brightness");
  const channels = ["Red", "Green", "Blue"].map((name) => assist.field(name));
  const expectColour = async (...values: string[]): Promise<void> => {
    for (const [index, channel] of channels.entries()) {
      await expect(channel).toHaveValue(values[index] ?? "");
    }
  };
  await site.open(buildExample(files, "effects"));
  await assist.goTo("Lighthouse/Beam");
  await assist.inspector.locator("[type=color]").fill("#cc6633");
  await expectColour("0.8", "0.4", "0.2");
  await expect(brightness).toHaveValue("0.8");
  await brightness.press("ArrowDown");
  await expectColour("0.7", "0.35", "0.175");

  for (const colour of [
    ["4.0", "2.0", "1.0"],
    ["0.5", "0.25", "0.125"],
    ["0.1", "0.05", "0.025"],
  ]) {
    const typed = String(Number(colour[0]));
    await brightness.fill(typed);
    await brightness.press("Enter");
    await expectColour(...colour);
    await expect(brightness).toHaveValue(typed);
  }
  await brightness.press("ArrowDown");
  await assist.field("Opacity").fill("1");
  await assist.field("Opacity").press("ArrowDown");
  await expect(assist.field("Alpha")).toHaveValue("0.9");
  await expectColour("0.1", "0.05", "0.025");
});

import { Assist, buildExample } from "./support/assist.ts";
import { expect, test } from "./support/test.ts";

test("an effect is recoloured, and its other fields are set, in the inspector", async ({
  site,
  files,
}) => {
  const assist = new Assist(site);
  const { inspector } = assist;
  await site.open(buildExample(files, "effects"));
  await assist.goTo("Lighthouse/Beam");
  await expect(inspector.getByRole("heading", { level: 2 })).toHaveText("Beam");
  await expect(assist.field("Red")).toHaveValue("");
  await expect(assist.field("Red")).toHaveAttribute("placeholder", "1.0");

  await inspector.locator("[type=color]").fill("#ff3300");
  await expect(assist.field("Green")).toHaveValue("0.2");
  await assist.field("Brightness").fill("2.5");
  await assist.field("Brightness").press("Enter");
  await expect(site.editor).toContainText("Red = 2.5");
  await expect(assist.field("Red")).toHaveValue("2.5");
  await expect(inspector.locator("[type=color]")).toHaveValue("#ff3300");
  await expect(assist.field("Brightness")).toBeFocused();
  await assist.field("Opacity").fill("0.75");

  await assist.field("Set Delay").click();
  await expect(site.editor).toContainText("Delay = 0.0");
  await expect(assist.field("Delay")).toBeFocused();
  await assist.field("Unset CastsLight").click();
  await assist.field("Bits of BitFlag").getByRole("checkbox").first().check();
  await assist.field("ClipType").selectOption("0x1");
  await assist.field("Bone").fill('灯 "<b>');
  await assist.field("Scale").fill("big");
  await assist.field("Scale").press("Enter");
  await expect(inspector.getByRole("alert").filter({ hasText: /./ })).toContainText("big");
  await assist.field("Scale").press("Escape");
  await expect(site.problems).toContainText("None");

  const text = files.get(await site.download(), "Lighthouse/Lamp/Beam");
  expect(/Asset \{(.*?)\}/s.exec(text)?.[1]?.trim().split(/\n\s*/)).toEqual([
    'RuntimeAssetName = "Lighthouse_Beam"',
    "Delay = 0.0",
    "ClipType = 0x1",
    'Bone = "灯 \\"<b>"',
    "Red = 2.5",
    "Green = 0.5",
    "Blue = 0.0",
    "Alpha = 0.75",
    "BitFlag = 0b11",
  ]);
});

test("randoms and curves are plotted, and edited through their plots", async ({ site, files }) => {
  const { page } = site;
  const assist = new Assist(site);
  await site.open(buildExample(files, "sounds"));
  await assist.goTo("Teapot/Whistle");
  await assist.field("Max of Pitch").fill("2.05");
  await assist.field("Max of Pitch").press("Enter");
  await expect(assist.inspector.getByRole("img", { name: /0.95 to 2.05.* 1.5\.$/ })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(assist.field("Max of Pitch")).toHaveValue("1.05");
  await page.keyboard.press("ControlOrMeta+y");
  await expect(assist.field("Max of Pitch")).toHaveValue("2.05");
  await assist.field("More for Pitch").click();
  await assist.menu("Make it fixed");
  await expect(site.editor).toContainText("Pitch = 1.5");
  await expect(assist.field("Pitch")).toHaveValue("1.5");
  await assist.field("More for Volume").click();
  await assist.menu("Make it random");
  await expect(assist.field("Min of Volume")).toBeVisible();

  await assist.goTo("/Simmer");
  const curve = assist.inspector.getByRole("img", { name: /Heat changes/ });
  await expect(curve).toHaveAccessibleName(/0 at 40, 0.4 at 90, 1 at 100/);
  await curve.locator("circle").nth(1).hover();
  await page.mouse.down();
  const box = await curve.locator("circle").nth(2).boundingBox();
  await page.mouse.move((box?.x ?? 0) + 40, (box?.y ?? 0) + (box?.height ?? 0) / 2);
  await page.mouse.up();
  await expect(curve).toHaveAccessibleName(/0 at 40, (1|0.99|1.01) at 100, 1 at 100/);
  await site.button("Undo").click();
  await expect(curve).toHaveAccessibleName(/0 at 40, 0.4 at 90, 1 at 100/);
});

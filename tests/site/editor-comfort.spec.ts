import type { Locator } from "@playwright/test";
import { Assist, buildExample } from "./support/assist.ts";
import { hashOf, soundText } from "./support/invented.ts";
import { buildByml, Packs } from "./support/packs.ts";
import { expect, test } from "./support/test.ts";

const overflowOf = (element: Locator): Promise<number> =>
  element.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);

test("any suggestion for a new slot or property gives a whole trigger", async ({ site, files }) => {
  const assist = new Assist(site);
  await site.open(buildExample(files, "sounds"));
  await assist.goTo("Teapot");
  for (const place of ["new action slot", "new property"]) {
    await assist.run("New trigger");
    await assist.pick(place);
    const options = assist.suggestions.getByRole("option");
    await expect(options.first()).toContainText(/Action slot|Watched property/);
    const before = (await site.editor.textContent()) ?? "";
    await options.nth(place === "new property" ? 1 : 0).click();
    await expect(assist.line).toContainText("{");
    await expect(site.editor).not.toHaveText(before);
    await site.page.keyboard.press("Escape");
  }
});

test("Tab keeps a typed name, and a new call table is in view", async ({ site, page, files }) => {
  const assist = new Assist(site);
  await site.open(buildExample(files, "sounds"));
  await assist.goTo("Teapot");
  await assist.run("New call table");
  await assist.accept("Asset");
  await expect(site.editor.getByText('""').last()).toBeInViewport();
  await page.keyboard.press("Tab");
  await page.keyboard.type("Whistle");
  await expect(assist.suggestions).toContainText("Teapot_Whistle");
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await expect(assist.suggestions).toHaveCount(0);
  await expect(assist.line).toHaveText(/^ {8}RuntimeAssetName = "Whistle"$/);
});

test("undo in the replacement's field takes back the replacement", async ({
  site,
  page,
  files,
}) => {
  await site.open(files.build("S.bslnk", soundText()));
  await site.showUser("Bell");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("Ding");
  await page.getByLabel("Replace with").fill("Dong");
  await page.keyboard.press("Enter");
  await expect(site.editor).toContainText("Dong");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(site.editor).toContainText("Ding");

  await page.keyboard.press("ControlOrMeta+Shift+F");
  await page.getByRole("textbox", { name: "Search all users" }).fill("Ding");
  await page.getByLabel("Replace in all users with").fill("Dang");
  await page.keyboard.press("Enter");
  await site.dialogButton("Replace").press("Enter");
  await expect(site.editor).toContainText("Dang");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(site.editor).toContainText("Ding");
});

test("a names list names a user that has been edited", async ({ site, files }) => {
  await site.open(files.build("S.bslnk", soundText([hashOf("Gong")])));
  await site.showUser(hashOf("Gong"));
  await site.retype("Volume = ", "0.25");
  await site.filter.clear();
  await site.drop([files.write("names.txt", "Gong\n")]);
  await expect(site.messages).toContainText("named 1 user");
  await expect(site.users).toHaveText(["Gong"]);
  await expect(site.editor).toContainText("Gong {");
  await expect(site.editor).toContainText("Volume = 0.25");
});

test("long names show their ends, and long lines wrap", async ({ site, page, files }) => {
  const long = "SiteBossBow_TornadeSwing_Upper_01";
  const user = `${long}_${long}_Z`;
  await site.open(files.build("S.bslnk", soundText([user]).replace("Ding", long)));
  await site.showUser(user);
  const label = site.users.locator(".label");
  const [outer, inner] = [await label.boundingBox(), await label.locator("bdi").boundingBox()];
  expect(inner?.width).toBeGreaterThan(outer?.width ?? 0);
  expect((inner?.x ?? 0) + (inner?.width ?? 0)).toBeCloseTo(
    (outer?.x ?? 0) + (outer?.width ?? 0),
    0,
  );
  await site.select(long.slice(-12, -1).concat('1"'));
  const field = new Assist(site).field("RuntimeAssetName");
  await expect(field).toHaveValue(long);
  expect(await overflowOf(field)).toBe(0);

  const pairs = Array.from({ length: 8 }, (_, n) => `Ref${n}: ${long}`);
  await site.open(buildByml(files, "A.byml", `Components: {${pairs.join(", ")}}`));
  await expect(new Packs(site).editor).toContainText("Ref7");
  expect(await overflowOf(page.locator(".cm-scroller"))).toBe(0);
});

test("a clone is in view in the list, and an old warning goes", async ({ site, page, files }) => {
  const assist = new Assist(site);
  const names = Array.from({ length: 200 }, (_, n) => `Bell${100 + n}`);
  await page.clock.install();
  await site.open(files.build("S.bslnk", soundText(names)));
  await site.showUser("Bell150");
  await assist.run("Clone user");
  await assist.name("Zither");
  await expect(site.users.filter({ hasText: "Zither" })).toBeInViewport();

  await site.retype("Volume = ", "= {");
  await assist.run("Format this page");
  const warning = site.messages.locator(".warning");
  await expect(warning).toHaveCount(1);
  await page.clock.fastForward(60_000);
  await expect(warning).toHaveCount(1);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(warning).toHaveCount(0);
});

test("a value keeps its size as it changes its form", async ({ site, page, files }) => {
  const assist = new Assist(site);
  const change = async (field: string, item: string): Promise<void> => {
    await assist.field(`More for ${field}`).click();
    await assist.menu(item);
  };
  await site.open(buildExample(files, "sounds"));
  await assist.goTo("Teapot/Whistle");
  await change("Pitch", "Make it follow a property");
  await expect(assist.field("Points of Pitch")).toHaveValue(/0\.95.*1\.05/);
  await change("Pitch", "Make it random");
  await expect(assist.field("Max of Pitch")).toHaveValue("1.05");

  await assist.goTo("/Simmer");
  const curve = assist.inspector.getByRole("img", { name: /Heat changes/ });
  await curve.locator("circle").nth(1).hover();
  await page.mouse.down();
  const box = await curve.locator("circle").nth(1).boundingBox();
  await page.mouse.move((box?.x ?? 0) + (box?.width ?? 0) / 2, (box?.y ?? 0) + 200);
  await page.mouse.up();
  await expect(curve).toHaveAccessibleName(/0 at 40, 0 at [\d.]+, 1 at 100/);
  await change("Volume", "Make it fixed");
  await expect(assist.field("Volume")).toHaveValue("1.0");
});

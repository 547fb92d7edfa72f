import { Assist, buildExample } from "./support/assist.ts";
import { expectAccessible } from "./support/axe.ts";
import { soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

test("completion, help and quick fixes find their places after Japanese text", async ({
  site,
  files,
}) => {
  const { page } = site;
  const { keyboard } = page;
  const assist = new Assist(site);
  await site.open(buildExample(files, "sounds"));
  await assist.goTo("Teapot/Whistle");
  await site.select("Teapot_Whistle");
  const browser = await page.context().newCDPSession(page);
  for (const text of ["f", "ふ", "ふえ"]) {
    const end = text.length;
    await browser.send("Input.imeSetComposition", { text, selectionStart: end, selectionEnd: end });
    // The inspector catching up must not end the composition.
    await expect(assist.field("RuntimeAssetName")).toHaveValue(text);
  }
  await keyboard.insertText("笛🎵");
  await keyboard.press("End");
  await keyboard.type(" Bon");
  await expect(assist.suggestions.getByRole("option").first()).toContainText("Bone");
  await assist.accept("Bone");
  await assist.accept("Spout");
  await keyboard.press("End");
  await keyboard.type(" Dellay = 2");
  await expect(assist.line).toHaveText(/ "笛🎵" Bone = "Spout" Dellay = 2$/);

  await keyboard.press("ControlOrMeta+.");
  await assist.menu(/Delay/);
  await expect(assist.line).toHaveText(/ "笛🎵" Bone = "Spout" Delay = 2$/);
  await expect(site.problems).toContainText("None");
  await site.button("Undo").click();
  await site.problems.getByRole("button", { name: /^Change.*Delay/ }).click();
  await expect(site.problems).toContainText("None");
  await site.button("Undo").click();
  await page.locator(".cm-lintRange-error").hover();
  await page.locator(".cm-diagnosticAction").first().click();
  await expect(site.problems).toContainText("None");

  await assist.line.getByText("Bone").hover();
  await expect(page.getByRole("tooltip")).toContainText("Bone: ");
  await site.select("Delay");
  await page.mouse.move(0, 0);
  await keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("tooltip")).toContainText("Delay: ");
  await keyboard.press("Escape");
  await expect(page.getByRole("tooltip")).toBeHidden();

  await keyboard.press("Shift+Alt+F");
  await expect(site.editor.locator(".cm-line", { hasText: /^ *Bone = "Spout"$/ })).toHaveCount(2);
  expect(files.get(await site.download(), "Teapot/Whistle:Delay")).toBe("2.0");
});

test("a Random of three sounds goes on an action trigger, from snippets", async ({
  site,
  files,
}) => {
  const { keyboard } = site.page;
  const assist = new Assist(site);
  const sounds = ["Teapot_Whistle", "Teapot_Simmer", "Teapot_Whistle"];
  await site.open(buildExample(files, "sounds"));
  await site.showUser("Teapot");
  await assist.addRandomOfThree("Rattle", sounds);
  await assist.run("New trigger");
  await assist.pick("action slot");
  await assist.accept("Action slot");
  for (const [index, blank] of ["Lid", "Lift", "12"].entries()) {
    if (index > 0) await keyboard.press("Tab");
    await keyboard.type(blank);
  }
  await assist.run("New trigger");
  await assist.pick("On the action Lift");
  await assist.accept("OnLeave");
  await expect(site.problems).toContainText("None");

  const built = await site.download();
  const table = files.get(built, "Teapot/Rattle");
  expect(table).toContain("Execute = Random {");
  expect(table.match(/(?<=RuntimeAssetName = ")\w+/g)).toEqual(sounds);
  expect(files.get(built, "Teapot/@ActionSlots/Lid/Lift")).toMatch(
    /Start = 12.*Asset = Rattle\[.*OnLeave.*Asset = Rattle\[/s,
  );
});

test("the opened file's own oddities are listed when asked for", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk", soundText(["Bell"], 2).replace("Ring2", "Ring1")));
  await expect(site.problems).toContainText("None");
  await site.problems.getByRole("checkbox").check();
  await expect(site.problems).toContainText("1 warning");
  await site.endWorker();
  await site.showUser("Bell");
  await site.retype("Volume = ", "loud");
  await expect(site.problems).toContainText("1 error");
  await site.button("Undo").click();
  await expect(site.problems).toContainText("1 warning");
  await site.problems.getByRole("checkbox").uncheck();
  await expect(site.problems).toContainText("None");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the editor's help, ${colorScheme}`, async ({ site, files }) => {
    const { page } = site;
    const { keyboard } = page;
    const assist = new Assist(site);
    async function audit(showing = site.dialog): Promise<void> {
      await expect(showing).toBeVisible();
      await expectAccessible(page);
    }
    await page.emulateMedia({ colorScheme });
    await site.open(buildExample(files, "effects"));
    await assist.goTo("Lighthouse/Beam");
    await site.retype("CastsLight", "s = true");
    await expect(site.problems.getByRole("button", { name: /^Change/ })).toBeVisible();
    await site.select("BitFlag");
    await keyboard.press("ControlOrMeta+k");
    await audit(page.getByRole("tooltip"));
    await assist.goTo("Teapot/Steam");
    await site.select("Bone");
    await keyboard.press("Home");
    await keyboard.press("Enter");
    await keyboard.press("ArrowUp");
    await keyboard.press("Control+Space");
    await audit(assist.suggestions);

    await keyboard.press("ControlOrMeta+Shift+F");
    await keyboard.type("Scale");
    await expect(assist.results.first()).toBeVisible();
    await site.button("Editor actions").click();
    await audit(page.getByRole("menu"));
    await assist.menu("All commands");
    await audit();
    await assist.pick("Delete several");
    await audit(site.dialog.getByRole("checkbox"));
    await keyboard.press("Escape");
    await site.button("Replace all…").click();
    await audit();
    await keyboard.press("Escape");
    await assist.run("New user");
    await assist.name("Teapot");
    await audit(site.dialog.getByRole("alert").filter({ hasText: "Teapot" }));
  });
}

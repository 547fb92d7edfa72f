import { Assist, buildExample } from "./support/assist.ts";
import { sameBytes } from "./support/files.ts";
import { hashOf, soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

test("a user is cloned, and half of its call tables go with their triggers", async ({
  site,
  files,
}) => {
  const assist = new Assist(site);
  const original = buildExample(files, "sounds");
  await site.declineSizeWarnings();
  await site.open(original);
  await site.users.getByText("Teapot").click({ button: "right" });
  await assist.menu("Clone Teapot");
  await assist.name("HarbourCat");
  await expect(site.dialog.getByRole("alert")).toContainText("HarbourCat");
  await assist.name("Kettle");
  await expect(site.currentTab).toContainText("Kettle");

  await site.button("Call table actions").click();
  await assist.menu("Delete several");
  await site.dialog.getByRole("checkbox", { name: "Whistle" }).check();
  await site.dialogButton("Delete").click();
  await expect(site.messages).toContainText("1 trigger");
  const built = await site.download();
  expect(files.get(built, "Kettle")).not.toContain("Whistle");
  expect(files.get(built, "Kettle")).toContain("Asset = Simmer[");
  expect(files.get(built, "Teapot")).toBe(files.get(original, "Teapot"));

  await site.button("Undo").click();
  await site.button("Undo").click();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("users and call tables are made, renamed and deleted by keyboard", async ({ site, files }) => {
  const { keyboard } = site.page;
  const assist = new Assist(site);
  await site.open(buildExample(files, "sounds"));
  await site.showUser("Teapot");
  await site.select("Whistle[");
  await keyboard.press("F2");
  await assist.name("<i>笛</i>");
  await expect(assist.outline.getByText("<i>笛</i>")).not.toHaveCount(0);
  await expect(site.editor).not.toContainText("Whistle[");
  await assist.goTo("/Simmer");
  await assist.run("Duplicate call table");
  await expect(assist.outline.getByRole("treeitem", { name: /Teapot_Simmer/ })).toHaveCount(2);
  await expect(assist.crumbs.last()).not.toHaveText("Simmer");
  await assist.goTo("/Simmer");
  await assist.outline.press("Shift+F10");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await keyboard.press(key);
  await expect(site.editor).not.toContainText("Simmer[0x00000002]");

  await assist.run("Rename user");
  await assist.name("<img src=x>");
  await expect(site.currentTab).toContainText("<img src=x>");
  await expect(assist.crumbs.first()).toHaveText("<img src=x>");
  await assist.run("New user");
  await assist.name("Empty");
  await expect(site.currentTab).toContainText("Empty");
  await assist.goTo("Gulls");
  await site.filter.clear();
  await expect(site.users.getByText("Gulls")).toHaveCount(1);
  await site.editor.focus();
  await assist.run("Delete user");
  await expect(site.tabs).not.toContainText("Gulls");
  await expect(site.users.getByText("Gulls")).toHaveCount(0);
  await expect(site.editor).toBeFocused();
  await expect(site.page.locator("main i, main img")).toHaveCount(0);

  const built = await site.download();
  const text = files.textOf(built);
  expect(text).toContain('Asset = "<i>笛</i>"[0x00000001]');
  expect(text.match(/"Teapot_Simmer"/g)).toHaveLength(1);
  expect(text).toContain("\n  Empty {");
  expect(text).not.toContain("Gull");
});

test("one sound is silenced everywhere, as one step of undo", async ({ site, files }) => {
  const assist = new Assist(site);
  const text = soundText(undefined, 2)
    .replace("Ding", "DingDong")
    .replace('RuntimeAssetName = ""', 'AssetName = ""  $&')
    .replaceAll('RuntimeAssetName = "Ding"', 'AssetName = "Ding"\n$&');
  const original = files.build("Sounds.bslnk", text);
  await site.declineSizeWarnings();
  await site.open(original);
  await assist.goTo("Flute/Ring2");
  await assist.field("More for RuntimeAssetName").click();
  await assist.menu("Find in all users");
  await expect(assist.search).toContainText("5 places in 3 pages");
  await assist.results.filter({ hasText: "Drum" }).last().click();
  await expect(assist.crumbs).toHaveText(["Drum", "AssetCallTables", "Ring2"]);

  await assist.search.getByLabel("Replace in all users with").fill('""');
  await site.page.keyboard.press("Enter");
  await expect(site.dialog.locator("del")).toHaveText(Array(5).fill('"Ding"'));
  await site.dialogButton("Replace").click();
  await expect(assist.search).toContainText("Not found");
  const changed = files.changedLines(original, await site.download());
  expect(changed).toEqual(Array(5).fill('RuntimeAssetName = ""'));

  await site.button("Undo").click();
  await expect(assist.search).toContainText("5 places in 3 pages");
  await expect(site.button("Undo")).toBeDisabled();
});

test("definitions, references, the outline, and back and forward", async ({ site, files }) => {
  const { keyboard } = site.page;
  const assist = new Assist(site);
  await site.open(buildExample(files, "effects"));
  await assist.goTo("Ghost", hashOf("Ghost"));
  await expect(site.currentTab).toHaveText(hashOf("Ghost"));
  await site.showUser("HarbourCat");
  await site.select("Dust[");
  await keyboard.press("F12");
  await expect(assist.crumbs).toHaveText(["HarbourCat", "AssetCallTables", "Paw", "Dust"]);
  await expect(assist.outline.getByRole("treeitem", { selected: true })).toContainText("Cat_Dust");
  await keyboard.press("Alt+ArrowLeft");
  await expect(assist.line).toContainText("Asset = Dust[");
  await keyboard.press("Alt+ArrowRight");
  await expect(assist.line).toHaveText(/^ *Dust\[/);
  await keyboard.press("Shift+F12");
  await expect(assist.results).toHaveCount(4);
  await expect(assist.search.getByRole("listbox")).toBeFocused();
  await keyboard.press("Enter");
  await expect(assist.line).toContainText("Asset = Dust[");
  await expect(assist.crumbs.nth(1)).not.toHaveText("AssetCallTables");

  await site.editor
    .getByText("Paw", { exact: true })
    .first()
    .click({ modifiers: ["ControlOrMeta"] });
  await expect(assist.crumbs.last()).toHaveText("Paw");
  await expect(assist.line).toHaveText(/^ *Paw\[/);
  await assist.outline.focus();
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowDown", "Enter"])
    await keyboard.press(key);
  await expect(assist.crumbs.last()).toHaveText("DreamOfFish");
  await assist.crumbs.getByText("Thought").click();
  await expect(assist.line).toHaveText(/^ *Thought\[/);
});

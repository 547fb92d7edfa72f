import { expectAccessible } from "./support/axe.ts";
import { patchText, soundText } from "./support/invented.ts";
import { codeOf } from "./support/links.ts";
import { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

// Made by the first release. Wikis hold such links, so this must open for ever.
const VERSION_1 =
  "1.eJylUMlqwzAQ_ZVBvRpj1xRKIIWW9lZKiLscmlBEPI1FtBRLahyM_71jyYlzyK1CaPRme2-mY5LrredbZDPWSqF3LGGaqwG-Iv8xjrAylZeDp3yOCb_YWGE0mxVFwir8FhothRe84eoxQuigPFiH6t5adCEy-JZeO6EwOF-IBuawYisG8G6kDzBPM4CFcJt6BD30ROmwdUTxYIT8zNosnDxbQ7fSAFfwZj2X8gAc9rWwTmICXFegzT5YV6OmmK0bgbt0KHlqcePdQLikBKNiI4CCGOd38BG7TFT5-phxXhvmmAJweb64yK-xJ817Sj9NnaW3R28fP6PJo54yKJ_kXP9fTmx5rmba-s0lMfTQZf0fYw6qtw.370";

async function follow({ page }: Site, code: string): Promise<void> {
  await page.evaluate((hash) => location.assign(hash), `#link=${code}`);
}

async function share(site: Site, what: RegExp): Promise<string> {
  await site.more(/^Share/);
  const choice = site.dialog.getByRole("combobox", { name: "What to share" });
  await choice.selectOption(await choice.getByRole("option", { name: what }).textContent());
  const output = site.dialog.getByRole("textbox", { name: "What to paste" });
  await expect(output).toHaveValue(/#link=1\./);
  const link = await output.inputValue();
  await expectAccessible(site.page);
  await site.dialogButton("Close").click();
  return link;
}

test("a link of version 1 is checked, and shows what plays, with no file", async ({
  site,
  server,
}) => {
  await site.page.goto("about:blank");
  await site.page.goto(`${server.url}#link=${VERSION_1}).`);
  await expect(site.dialog).toContainText("Sounds · version 33");
  await expect(site.dialog).toContainText("No problems");
  const plays = site.dialog.getByRole("group", { name: "What plays" });
  await expect(plays).toContainText("Teapot_Shriek");
  await expect(plays).toContainText("25%");
  for (const colorScheme of ["light", "dark"] as const) {
    await site.page.emulateMedia({ colorScheme });
    await expectAccessible(site.page);
  }

  await site.dialog.getByRole("textbox", { name: "XLink snippet" }).press("ControlOrMeta+a");
  await site.page.keyboard.type("Volume = true");
  await expect(site.dialog.getByRole("list", { name: "Problems" })).toContainText("a number");
  await site.dialogButton("Reset").click();
  await expect(site.dialog).toContainText("No problems");
});

test("a call table and a patch go from one person's file, by link, into another's", async ({
  site,
  files,
  context,
}) => {
  const original = files.build("Sounds.bslnk");
  await site.open(original);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25  # softer");
  const table = await share(site, /^Bell\/Ring1$/);
  const patch = await share(site, /^A patch with your 1 change$/);

  const reader = new Site(await context.newPage(), files);
  await reader.page.goto(patch);
  await expect(reader.dialog).toContainText("Volume = 0.25 was 0.5");
  await reader.dialogButton("Apply to my file").click();
  await reader.pick([original], reader.dialogButton("Choose the database…"));
  await reader.dialogButton("Apply").click();
  await expect(reader.dialog).toBeHidden();
  expect(files.changedLines(original, await reader.download())).toEqual(["Volume = 0.25"]);
  await reader.dialogButton("Not now").click();

  await reader.page.goto(table);
  await expect(reader.dialog).toContainText("Sounds · version 28");
  await expect(reader.dialog).toContainText("# softer");
  await expect(reader.dialog).not.toContainText("Drum");
  await reader.dialogButton("Add to my file").click();
  await reader.dialogButton(/^Use Sounds.bslnk/).click();
  await reader.page.getByRole("textbox", { name: "New name" }).fill("Soft");
  await reader.dialogButton("Preview").click();
  const preview = reader.page.getByRole("dialog", { name: /^Copy Bell\/Ring1 into/ });
  await preview.getByRole("button", { name: "Copy" }).click();
  await expect(reader.dialog).toBeHidden();
  expect(files.get(await reader.download(), "Bell/Soft:Volume")).toBe("0.25");
});

test("the selected lines of a YAML file become a link", async ({ site, files }) => {
  await site.pick([
    files.write("Bell.bgyml.yml", "Bell:\n  Pitch: 1.5\n  Notes: [1, 2]\nDrum: 1\n"),
  ]);
  await site.dialog.getByRole("combobox", { name: "Version" }).selectOption("7");
  await site.dialog.getByRole("combobox", { name: "Byte order" }).selectOption("little");
  await site.dialogButton("Open").click();
  const editor = site.page.getByRole("textbox", { name: "YAML text" });
  for (const key of ["ControlOrMeta+Home", "ArrowDown", "Shift+ArrowDown", "Shift+End"]) {
    await editor.press(key);
  }
  await site.page.goto(await share(site, /^The selected lines$/));
  await expect(site.dialog.locator(".cm-line")).toHaveText(["Pitch: 1.5", "Notes: [1, 2]", ""]);
  await expect(site.dialog).toContainText("No problems");
});

test("a link that cannot be opened says why, and markup in one stays text", async ({ site }) => {
  const good = codeOf({ text: "Volume = 0.5" });
  const flipped = good.replace(/(?<=^.{12})./, (letter) => (letter === "A" ? "B" : "A"));
  const bad: [string, RegExp][] = [
    [good.slice(0, 20), /damaged: part of it is missing/],
    ["", /damaged/],
    [flipped, /damaged: some of it has been changed/],
    [codeOf("null"), /damaged/],
    [codeOf({ text: 5 }), /“text” must be a string/],
    [`3.${good.slice(2)}`, /from a later Linkwright: it is of version 3/],
    [`1.${"A".repeat(70_000)}.70000`, /too long: it has 70,008 characters/],
    [codeOf({ text: " ".repeat(40_000_000) }), /too large: the limit is 1 MB/],
  ];
  for (const [code, message] of bad) {
    await follow(site, code);
    await expect(site.dialog).toContainText(message);
    await site.dialogButton("Close").click();
  }

  const markup = "<img src=x onerror=alert(1)>";
  const quoted = JSON.stringify(markup);
  const snippets = [
    { name: markup, text: `${quoted}[1] { Execute = Asset { RuntimeAssetName = ${quoted} } }` },
    { name: markup, text: patchText(`  Remove ${quoted}`) },
    { name: markup, language: "yaml", text: `${markup}: [` },
  ];
  for (const snippet of snippets) {
    await follow(site, codeOf(snippet));
    await expect(site.dialog.getByText(markup, { exact: true }).first()).toBeVisible();
    await expect(site.dialog.locator("img")).toHaveCount(0);
    if (snippet.language) await expect(site.dialog).toContainText("1 error");
    await site.dialogButton("Close").click();
  }
});

test("a parameter typed into a shared call table reaches the file, or is refused", async ({
  site,
  files,
  page,
}) => {
  const text = soundText().replace("Volume = 1.0", "Volume = 1.0\n    Pitch = 1.0");
  await site.open(files.build("Sounds.sbslnk", text));
  await site.showUser("Bell");
  const link = await share(site, /^Bell\/Ring1$/);
  await page.goto(link);
  const snippet = site.dialog.getByRole("textbox", { name: "XLink snippet" });
  async function add(line: string): Promise<void> {
    await snippet.press("ControlOrMeta+a");
    await snippet.press("Backspace");
    await page.keyboard.insertText(
      `Soft[0x7] { Execute = Asset {\n  RuntimeAssetName = "Ding"\n  ${line}\n} }`,
    );
    await expect(site.dialog).toContainText("no definition of");
    await site.dialogButton("Add to my file").click();
    await site.dialogButton(/^Use Sounds/).click();
  }
  for (const [line, reason] of [
    ["Pich = 2", /no parameter .Pich.*Pitch/],
    ['Pitch = "high"', /number/],
  ] as const) {
    await add(line);
    await expect(page.getByRole("dialog", { name: /^Cannot add/ })).toContainText(reason);
    await site.dialogButton("Close").click();
  }
  await add("Pitch = 2");
  await page
    .getByRole("dialog", { name: /^Copy Bell/ })
    .getByRole("button", { name: "Copy" })
    .click();
  await expect(site.dialog).toBeHidden();
  expect(files.get(await site.download(), "Bell/Soft:Pitch")).toBe("2.0");
});

test("the edits to a shared snippet go only if the reader says so", async ({ site, page }) => {
  await follow(site, VERSION_1);
  await expect(site.dialog).toContainText("No problems");
  const snippet = site.dialog.getByRole("textbox", { name: "XLink snippet" });
  await snippet.press("ControlOrMeta+End");
  await page.keyboard.type(" # mine");
  await site.dialogButton("Reset").click();
  await expect(snippet).not.toContainText("# mine");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(snippet).toContainText("# mine");

  await page.keyboard.press("Escape");
  await site.dialogButton("Keep editing").click();
  await expect(snippet).toContainText("# mine");
  await site.dialogButton("Close").click();
  await site.dialogButton("Discard edits").click();
  await expect(site.dialog).toBeHidden();
});

test("a shared user or call table can replace the reader's own", async ({ site, files, page }) => {
  await site.button(/^Sounds example/).click();
  await site.expectEditing("Teapot");
  const original = await site.download();
  await site.declineSizeWarnings();
  await site.retype("Volume = 0.8", "75");
  await site.more(/^Share/);
  await expect(site.dialog.locator("option:checked").first()).toHaveText(/^A patch with your 1/);
  await site.dialogButton("Close").click();
  const links = [await share(site, /^Teapot$/), await share(site, /^Teapot\/Whistle$/)];
  for (const link of links) {
    await site.button("Undo").click();
    await page.goto(link);
    await site.dialogButton("Add to my file").click();
    await site.dialogButton(/^Use sounds/).click();
    await site.dialogButton("Replace mine…").click();
    await expect(site.dialog.last()).toContainText("1 change");
    await site.dialogButton("Replace").click();
    await expect(site.dialog).toBeHidden();
    expect(files.changedLines(original, await site.download())).toEqual(["Volume = 0.875"]);
  }
});

test("a snippet's missing brace is told by the snippet's own lines", async ({ site }) => {
  const open = "A[1] {\n  Execute = Asset {\n    Volume = 0.5\n";
  for (const [text, place] of [
    [`${open}}\n`, "before line 4"],
    [`${open}  }\n`, "at the end"],
  ]) {
    await follow(site, codeOf({ text }));
    await expect(site.dialog).toContainText(`is missing ${place}`);
    await site.dialogButton("Close").click();
  }
});

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { magic, sameBytes, WII_U } from "./support/files.ts";
import { buildByml, Packs, yamlOf } from "./support/packs.ts";
import { expect, test } from "./support/test.ts";

const KETTLE = "Cups: 4\nLeaves:\n  - {Minutes: 2.5, Name: Grey}\nName: Kettle\n";

test("a BYML is edited as YAML, refused with an error, and downloaded as it was packed", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const original = buildByml(files, "Kettle.sbyml", KETTLE, WII_U);
  await site.open(original);
  await expect(site.topBar).toContainText("BYML · version 2 · big-endian");
  expect(sameBytes(await site.download(), original)).toBe(true);

  await packs.editor.focus();
  await packs.retype("Cups: ", "!u -1");
  await expect(site.page.locator(".cm-lintRange-error")).toContainText("-1");
  await expect(site.problems).toContainText("Kettle.sbyml, line 1");
  await site.page.keyboard.press("ControlOrMeta+End");
  await site.page.keyboard.press("ControlOrMeta+s");
  await site.dialogButton("Go to the first error").click();
  await site.expectSelected("-1");

  await site.page.keyboard.press("ControlOrMeta+z");
  await expect(site.unsavedDot).toBeHidden();
  await packs.retype("Cups: ", "6");
  await site.endWorker();
  await site.button("Close Kettle.sbyml").click();
  await site.dialogButton("Keep editing").click();

  const edited = await site.download();
  expect([basename(edited), magic(edited)]).toEqual(["Kettle.sbyml", "Yaz0"]);
  const expected = yamlOf(files, original).replace("Cups: 4", "Cups: 6");
  expect(yamlOf(files, edited)).toBe(expected);
  await expect(site.unsavedDot).toBeHidden();
  const bare = await site.downloadAs(/Uncompressed/);
  expect([basename(bare), magic(bare)]).toEqual(["Kettle.byml", "BY\0\x02"]);
  expect(readFileSync(await site.downloadAs(/^YAML/), "utf8")).toBe(expected);

  await site.button("Close Kettle.sbyml").click();
  await expect(site.button("Choose files…")).toBeFocused();
});

test("a YAML file asks for its original, or for a version and a byte order", async ({
  site,
  files,
}) => {
  const original = buildByml(files, "Kettle.sbyml", KETTLE, WII_U);
  const fromNotepad = Buffer.from(`\ufeff${KETTLE.replaceAll("\n", "\r\n")}`, "utf16le");
  await site.drop([files.write("mine.yml", fromNotepad), original]);
  await site.dialogButton(/^Use Kettle.sbyml/).click();
  await site.expectActive("mine.yml");
  const built = await site.download();
  expect(basename(built)).toBe("Kettle.sbyml");
  expect(sameBytes(built, original)).toBe(true);

  await site.drop([files.write("Pot.bgyml.yml", KETTLE)]);
  await site.dialogButton("Open").click();
  await site.dialog.getByLabel("Version").selectOption("4");
  await site.dialog.getByLabel("Byte order").selectOption("little");
  await site.dialogButton("Open").click();
  await site.expectActive("Pot.bgyml.yml");
  const fresh = await site.download();
  expect([basename(fresh), magic(fresh)]).toEqual(["Pot.bgyml", "YB\x04\0"]);
  expect(yamlOf(files, fresh)).toBe(yamlOf(files, original));
});

test("lists fold under their key, and a new line is indented as YAML needs", async ({
  site,
  files,
}) => {
  const { editor } = new Packs(site);
  const { keyboard } = site.page;
  await site.open(buildByml(files, "Kettle.byml", KETTLE));
  await expect(editor).toBeFocused();
  await keyboard.press("ArrowDown");
  await keyboard.press("ControlOrMeta+Shift+BracketLeft");
  await expect(editor).not.toContainText("Grey");
  await expect(editor).toContainText("Name: Kettle");

  await keyboard.press("ControlOrMeta+End");
  await keyboard.type("Spout:\nBends:\n- Angle: 1\nSide: left # or right");
  await expect(site.messages).toContainText("cannot hold comments");
  expect(readFileSync(await site.downloadAs(/^YAML/), "utf8")).toContain(
    "Spout:\n  Bends:\n    - Angle: 1\n      Side: left # or right",
  );
});

test("a text that builds a compressed file says so", async ({ site, files }) => {
  await site.pick([files.write("Bell.sbyml.yml", "Pitch: 1.5\n")]);
  await site.dialog.getByRole("combobox", { name: "Version" }).selectOption("2");
  await site.dialog.getByRole("combobox", { name: "Byte order" }).selectOption("big");
  await site.dialogButton("Open").click();
  await site.page.getByRole("tab", { name: "File" }).click();
  await expect(site.details).toContainText("PackingYaz0");
  expect(readFileSync(await site.download()).toString("latin1", 0, 4)).toBe("Yaz0");
});

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { magic, SWITCH, sameBytes } from "./support/files.ts";
import { firstScreenFiles } from "./support/first-screen.ts";
import { soundText, userText } from "./support/invented.ts";
import { EXAMPLES } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { expect, test } from "./support/test.ts";

test("the first screen waits for neither the editor nor the core, which follow it", async ({
  site,
}) => {
  await expect.poll(() => site.page.workers().length).toBe(1);
  const loaded = await site.page.evaluate(firstScreenFiles);
  const scripts = loaded.filter((url) => url.endsWith(".js"));
  const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
  expect(texts.join("")).toContain("Loading the editor");
  expect(texts.join("")).not.toContain("cm-content");
  expect(texts.join("").length).toBeLessThan(50_000);
  expect(loaded.filter((url) => url.endsWith(".wasm"))).toEqual([]);
});

test("a text asks for its game, and assumes none", async ({ site, files }) => {
  await site.drop([files.write("mine.txt", soundText())]);
  await expect(site.dialog).toContainText("Which game is mine.txt for?");
  await site.dialog.getByRole("button", { name: "Open", exact: true }).click();
  await expect(site.dialog).toBeVisible();

  await site.dialog.getByLabel("Game").selectOption("UKing");
  await site.dialog.getByLabel("Platform").selectOption("Cafe");
  await site.dialog.getByRole("button", { name: "Open", exact: true }).click();
  await expect(site.topBar).toContainText("Sounds · version 28 · Wii U");
  expect(sameBytes(await site.downloadAs(/Uncompressed/), files.build("Sounds.bslnk"))).toBe(true);
});

test("a text dropped before its binary is offered it as the base", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  const text = files.write(
    "mine.txt",
    files.textOf(original).replace("Volume = 0.5", "Volume = 2.0"),
  );
  await site.drop([text, original]);
  await site.button(/Use Sounds.sbslnk/).click();
  await site.expectActive("mine.txt");
  await site.button("Close Sounds.sbslnk").click();

  const built = await site.downloadAs(/original/);
  expect(magic(built)).toBe("Yaz0");
  expect(files.changedLines(original, built)).toEqual(["Volume = 2.0"]);
});

test("a fragment asks for its original, and deletes no user", async ({ site, files }) => {
  const fragment = files.write("harp.txt", `Users {\n${userText("Harp")}}\n`);
  await site.drop([fragment]);
  await expect(site.dialog).toContainText("Which database does harp.txt add to?");
  await site.drop([fragment], site.dialog);
  await expect(site.dialog).toContainText("harp.txt cannot be the original");
  await site.button("Close").click();

  await site.pick([files.build("Sounds.sbslnk")], site.button("Choose the original file…"));
  await expect(site.users).toHaveText(["Bell", "Drum", "Flute", "Harp"]);
  await expect(site.files).toHaveCount(1);
});

test("an archive with two databases asks which, and is downloaded whole", async ({
  site,
  files,
}) => {
  const effectText = readFileSync(join(EXAMPLES, "effects.txt"), "utf8");
  const effects = readFileSync(files.build("E.belnk", effectText, SWITCH));
  const sounds = readFileSync(files.build("S.bslnk", soundText(), SWITCH));
  await site.drop([files.write("Boot.pack", sarc({ "E.belnk": effects, "S.bslnk": sounds }))]);
  await site.button(/S\.bslnk/).click();
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");

  const pack = await site.download();
  expect([basename(pack), magic(pack)]).toEqual(["Boot.pack", "SARC"]);
  expect(readFileSync(pack).includes(effects)).toBe(true);
  expect(files.textOf(`${pack}//S.bslnk`)).toContain("Volume = 0.25");
});

test("a damaged file is refused with its place, and the next one opens", async ({
  site,
  files,
}) => {
  const good = files.build("Sounds.bslnk");
  await site.drop([files.write("Cut.bslnk", readFileSync(good).subarray(0, 200)), good]);
  await expect(site.dialog).toContainText("Cannot open Cut.bslnk");
  await expect(site.dialog).toContainText("At byte 0x");
  await site.button("Close").click();
  await expect(site.files).toHaveText(["Sounds.bslnk"]);
});

test("a text with a mistake opens, and lists it", async ({ site, files }) => {
  const original = files.build("Sounds.sbslnk");
  const text = soundText(["Bell"]).replace("Volume = 0.5", "Volme = 0.5");
  await site.drop([original, files.write("mine.txt", text)]);
  await site.button(/Use Sounds.sbslnk/).click();
  await site.problems.getByRole("button", { name: /^error: .Volme/ }).click();
  await expect(site.page.locator(".cm-lintRange-error")).toHaveText("Volme");
});

test("several files stay open, each with its own tabs and history", async ({ site, files }) => {
  await site.open(files.build("One.bslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.drop([files.build("Two.bslnk", soundText(["Gong"]))], site.editor);
  await expect(site.users).toHaveText(["Gong"]);
  await expect(site.button("Undo")).toBeDisabled();

  await site.button(/^One.bslnk/).click();
  await expect(site.editor).toContainText("Volume = 0.25");
  await expect(site.button("Undo")).toBeEnabled();
});

test("markup in the names of users and files stays text", async ({ site, files }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const name = `${markup}.bslnk`;
  await site.open(files.build(name, soundText([JSON.stringify(markup)])));
  await expect(site.users).toHaveText([markup]);
  await site.showUser(markup);
  await site.retype("Volume = ", "loud");
  await expect(site.problems).toContainText(`${markup}, line`);
  await site.button(`Close ${name}`).click();
  await expect(site.dialog).toContainText(name);
  await expect(site.page.locator('img[src="x"]')).toHaveCount(0);
});

import { magic, SWITCH } from "./support/files.ts";
import { hashOf, soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

const HASHED = soundText(["Bell", hashOf("Gong"), hashOf("Harp")]);

test("a dictionary is asked for by name, remembered, and can be forgotten", async ({
  site,
  files,
}) => {
  const dictionary = files.dictionary();
  const original = files.build("Sounds.bslnk.zs", soundText(), [...SWITCH, "--dict", dictionary]);
  await site.drop([original]);
  await expect(site.dialog).toContainText("Pack/ZsDic.pack.zs");
  await site.drop([files.write("notes.txt", "not a dictionary")], site.dialog);
  await expect(site.dialog.getByRole("alert")).toContainText("notes.txt will not do");
  await site.drop([dictionary], site.dialog);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  const edited = await site.download();
  expect(magic(edited)).toBe("\x28\xb5\x2f\xfd");
  expect(files.changedLines(original, edited, ["--dict", dictionary])).toEqual(["Volume = 0.25"]);

  await site.page.reload();
  await site.open(original);
  await site.start("Remembered");
  await site.button("Forget zs.zsdic").click();
  await expect(site.dialog).toContainText("Nothing is remembered");

  await site.page.reload();
  await site.drop([original]);
  await expect(site.dialog).toContainText("Pack/ZsDic.pack.zs");
});

test("a database, its dictionary and its names can be dropped together", async ({
  site,
  files,
}) => {
  const dictionary = files.dictionary();
  const database = files.build("Sounds.bslnk.zs", HASHED, [...SWITCH, "--dict", dictionary]);
  await site.drop([files.write("names.txt", "Gong\r\nHarp\r\n"), database, dictionary]);
  await expect(site.users).toHaveText(["Bell", "Gong", "Harp"]);
});

test("a download as .zs asks for the dictionary", async ({ site, files }) => {
  const dictionary = files.dictionary();
  const original = files.build("Sounds.bslnk", soundText(), SWITCH);
  await site.open(original);
  await site.button("Download as").click();
  await site.page.getByRole("menuitem", { name: /Zstandard/ }).click();
  const packed = await site.download(() => site.drop([dictionary], site.dialog));
  expect(files.changedLines(original, packed, ["--dict", dictionary])).toEqual([]);
});

test("a names list names users at once, keeps edits, and is remembered", async ({
  site,
  files,
}) => {
  const database = files.build("Sounds.bslnk", HASHED);
  await site.open(database);
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.showUser(hashOf("Gong"));
  await site.filter.clear();

  await site.drop([files.write("names.txt", "Gong\nTuba\n")]);
  await expect(site.messages).toContainText("names.txt named 1 user");
  await expect(site.users).toHaveText(["Bell", "Gong", hashOf("Harp")]);
  await expect(site.currentTab).toHaveText("Gong");
  await expect(site.editor).toContainText("Gong {");
  expect(files.changedLines(database, await site.download())).toEqual(["Volume = 0.25"]);

  await site.page.reload();
  await site.open(database);
  await expect(site.users).toHaveText(["Bell", "Gong", hashOf("Harp")]);
});

test("a text that names nobody says so, and is not kept unasked", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk", HASHED));
  await site.drop([files.write("shopping.txt", "Milk\nEggs\n")]);
  await expect(site.dialog).toContainText("shopping.txt names no user");
  await site.button("Don’t remember it").click();
  await site.start("Remembered");
  await expect(site.dialog).toContainText("Nothing is remembered");
});

for (const [state, error, broken] of [
  ["blocked", "SecurityError", "open"],
  ["full", "QuotaExceededError", "put"],
] as const) {
  test(`storage that is ${state} is said, and nothing else fails`, async ({ site, files }) => {
    await site.page.evaluate(
      ([error, broken]) => {
        const owner = broken === "open" ? IDBFactory : IDBObjectStore;
        Reflect.set(owner.prototype, broken, () => {
          throw new DOMException("refused", error);
        });
      },
      [error, broken] as const,
    );
    await site.drop([files.build("Sounds.bslnk", HASHED), files.write("names.txt", "Gong\nHarp")]);
    await expect(site.users).toHaveText(["Bell", "Gong", "Harp"]);
    await expect(site.messages).toContainText(`storage is ${state}`);
  });
}

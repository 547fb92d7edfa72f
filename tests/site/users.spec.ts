import { hashOf, soundText } from "./support/invented.ts";
import { expect, test } from "./support/test.ts";

test("users are sorted by name with hashes last, and filtered in any case", async ({
  site,
  files,
}) => {
  const hash = hashOf("Gong");
  await site.open(files.build("Sounds.bslnk", soundText(["Zither", hash, "bell", "Cowbell"])));
  await expect(site.users).toHaveText(["bell", "Cowbell", "Zither", hash]);
  await site.filter.fill("BELL");
  await expect(site.users).toHaveText(["bell", "Cowbell"]);
});

test("a user held only by hash is found from its name", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk", soundText(["GongStand", hashOf("Gong")])));
  await site.filter.fill("Gong");
  await expect(site.users).toHaveText(["Gongmatched by hash", "GongStand"]);
  await site.filter.press("Enter");
  await expect(site.currentTab).toHaveText(hashOf("Gong"));
});

test("15,000 users are listed a screenful at a time, and reached by keyboard", async ({
  site,
  files,
}) => {
  const names = Array.from({ length: 15_000 }, (_, n) => `Bell${String(n).padStart(5, "0")}`);
  await site.open(files.build("Many.bslnk", soundText(names)));
  await expect(site.users.first()).toHaveAttribute("aria-setsize", "15000");
  await expect.poll(() => site.users.count()).toBeLessThan(100);

  await expect(site.filter).toBeFocused();
  for (const key of ["ArrowDown", "End", "ArrowUp", "Enter"]) await site.page.keyboard.press(key);
  await expect(site.currentTab).toHaveText("Bell14998");
  await expect(site.editor).toBeFocused();

  await site.page.keyboard.press("ControlOrMeta+Shift+E");
  await site.page.keyboard.type("l0777");
  await expect(site.users).toHaveText(names.slice(7770, 7780));
});

test("a user renamed in its text moves in the list", async ({ site, files }) => {
  await site.open(files.build("Sounds.bslnk"));
  await site.users.getByText("Bell").click();
  await site.expectEditing("Bell");
  await site.select("Bell");
  await site.page.keyboard.type("Xylophone");
  await expect(site.users).toHaveText(["Drum", "Flute", "Xylophone"]);
  await expect(site.currentTab).toHaveText("Xylophone");
});

test("ParamDefines is a page with a caution, and a change to it rechecks every user", async ({
  site,
  files,
}) => {
  await site.open(files.build("Sounds.bslnk"));
  await site.button(/^ParamDefines/).click();
  await site.expectEditing("ParamDefines");
  await expect(site.page.getByText("For experts: every user")).toBeVisible();
  await site.select("Volume");
  await site.page.keyboard.type("Loudness");
  // One in each user, and one for a definition that the game expects.
  await expect(site.problems).toContainText("4 errors");
  await expect(site.users.getByRole("img", { name: "1 error" })).toHaveCount(3);

  await site.problems.getByRole("button", { name: /Flute, line/ }).click();
  await site.expectEditing("Flute");
  await expect(site.page.locator(".cm-lintRange-error")).toHaveText("Volume");
  await site.page.keyboard.press("ControlOrMeta+z");
  await expect(site.problems).toContainText("None");
});

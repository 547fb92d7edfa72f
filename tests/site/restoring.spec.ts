import { readFileSync } from "node:fs";
import { expectAccessible } from "./support/axe.ts";
import { type Files, SWITCH } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { buildByml, byml, Packs, writeFolder } from "./support/packs.ts";
import { sarc } from "./support/sarc.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

function packOf(files: Files): Buffer {
  const sounds = readFileSync(files.build("S.bslnk", soundText(), SWITCH));
  return sarc({ "S.bslnk": sounds, "Kettle.bgyml": byml(files, "Cups: 4") });
}

async function editBell(site: Site, value: string): Promise<void> {
  await site.showUser("Bell");
  await site.retype("Volume = ", value);
}

/** Each opens a file and types a value into it, followed by `more`. */
const KINDS: Record<string, (site: Site, files: Files, more: string) => Promise<void>> = {
  "a database": async (site, files, more) => {
    await site.open(files.build("Sounds.sbslnk"));
    await editBell(site, `0.25${more}`);
  },
  "a database in a pack": async (site, files, more) => {
    await site.pick([files.write("Boot.pack", packOf(files))]);
    await editBell(site, `0.25${more}`);
  },
  "a BYML file": async (site, files, more) => {
    await site.pick([buildByml(files, "Kettle.byml", "Volume: 0.5\nDeep: {A: [1]}")]);
    await new Packs(site).retype("Volume: ", `0.25${more}`);
  },
};

/** A database of a pack comes back with no user in view. */
async function restoredText(site: Site, kind: string) {
  await site.button(/^Restore /).click();
  if (kind === "a BYML file") return new Packs(site).editor;
  await site.showUser("Bell");
  return site.editor;
}

for (const [kind, edit] of Object.entries(KINDS)) {
  test(`undo does not drop the restored edits of ${kind}`, async ({ site, files }) => {
    await edit(site, files, "");
    await site.reload();
    const text = await restoredText(site, kind);
    await expect(text).toContainText("0.25");
    await text.press("ControlOrMeta+z");
    await expect(site.button("Undo")).toBeDisabled();
    await site.reload();
    await expect(await restoredText(site, kind)).toContainText("0.25");
  });

  test(`the comments of ${kind} are kept until its text is downloaded`, async ({ site, files }) => {
    await site.declineSizeWarnings();
    await edit(site, files, " # softer");
    await site.download();
    await expect(site.unsavedDot).toBeHidden();
    await site.files
      .getByRole("button", { name: /^Close/ })
      .first()
      .click();
    await expect(site.dialog).toContainText("It has comments");
    await site.dialogButton("Keep editing").click();
    await site.reload();
    await expect(site.page.getByText(/^Your comments/).filter({ visible: true })).toBeVisible();
    await expect(await restoredText(site, kind)).toContainText("0.25 # softer");

    await site.downloadAs(/^(Text|YAML)/);
    await site.files
      .getByRole("button", { name: /^Close/ })
      .first()
      .click();
    await expect(site.button("Choose files…")).toBeVisible();
    await expect(site.button(/^Restore /)).toBeHidden();
  });
}

test("each of several files can be restored, and opening one offers its edits", async ({
  site,
  files,
  page,
}) => {
  const originals = ["A", "B", "C"].map((name) => files.build(`${name}.sbslnk`));
  for (const original of originals) {
    await site.open(original);
    await editBell(site, "0.25");
  }
  await site.reload();
  await site.button("Restore A.sbslnk").click();
  await expect(site.files).toHaveCount(1);
  await expectAccessible(page);
  await site.button("Restore B.sbslnk").click();
  await expect(site.files).toHaveCount(2);

  await site.pick(originals.slice(2));
  await expect(site.dialog).toContainText("C.sbslnk has edits");
  await site.dialogButton("Restore the edits").click();
  await site.expectActive("C.sbslnk");
  await expect(site.editor).toContainText("Volume = 0.25");
  await expect(site.button(/^Restore /)).toBeHidden();
  await site.reload();
  await expect(site.button(/^Restore /)).toHaveCount(3);

  await site.pick([files.build("A.sbslnk", soundText(["Harp"]))]);
  await expect(site.dialog).toContainText("with other content");
  await site.dialogButton("Go on without them").click();
  await expect(site.users).toHaveText(["Harp"]);
  await expect(site.button(/^Restore /)).toHaveCount(3);
});

test("opening a folder offers its edits, which go back into it", async ({ site, files }) => {
  const packs = new Packs(site);
  const game = writeFolder(files, "romfs", {
    "Pack/Boot.pack": packOf(files),
    "Other.bin": Buffer.of(1),
  });
  await packs.pickFolder(game);
  await packs.find("Boot");
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  await site.reload();

  await packs.pickFolder(game);
  await site.dialogButton("Restore the edits").click();
  await expect(packs.editor).toContainText("Cups: 6");
  await expect(packs.row("Other.bin")).toBeVisible();
  await expect(site.files).toHaveText(["romfs"]);
  await expect(site.button(/^Restore /)).toBeHidden();
  await site.reload();
  await expect(site.button(/^Restore /)).toHaveCount(1);
});

test("the browser is asked to keep its storage once there are edits in it", async ({
  site,
  files,
  page,
}) => {
  let asked = 0;
  await page.exposeFunction("notePersist", () => ++asked > 0);
  await page.evaluate("void (navigator.storage.persist = notePersist)");
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  expect(asked).toBe(0);
  await site.retype("Volume = ", "0.25");
  await expect.poll(() => asked).toBe(1);
});

test("the offer names only the edits that were not downloaded", async ({ site, page }) => {
  const packs = new Packs(site);
  async function addKey(): Promise<void> {
    await expect(packs.editor).toBeFocused();
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("\nMine: 7\n");
  }
  await site.button(/^Example game/).click();
  await addKey();
  await site.button("Download").click();
  await site.download(() => site.dialogButton("Download").click());
  await packs.find("Puddlewick_Dynamic");
  await expect(site.currentTab).toContainText("Puddlewick");
  await addKey();
  const other = await page.context().newPage();
  await expect(async () => {
    await other.goto(page.url());
    await expect(other.locator("#drafts")).toContainText(/Dynamic.bcett.byml.zs ·/, {
      timeout: 2000,
    });
  }).toPass();
});

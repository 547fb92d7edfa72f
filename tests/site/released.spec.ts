// What release 0.1.0 wrote must open whole, for ever. Never write these fixtures again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { soundText } from "./support/invented.ts";
import { byml, membersOf, Packs, yamlOf } from "./support/packs.ts";
import { RELEASED } from "./support/paths.ts";
import type { Site } from "./support/site.ts";
import { expect, test } from "./support/test.ts";

const read = (name: string): string => readFileSync(join(RELEASED, name), "utf8");
const LINKS: Record<string, string> = JSON.parse(read("links.json"));
const KETTLE = "Cups: 6\nSpout:\n  Length: 1.5\n  Notes: [1, 2]\n  Deep: {A: [1]}\n";

/** Makes the browser's store as that release left it, its version included, and opens the site. */
async function visitWith(page: Page, dump: string): Promise<void> {
  const home = page.url();
  await page.goto(`${home}help/`);
  await page.evaluate(async (json) => {
    const { name, version, stores } = JSON.parse(json, (_, value) =>
      value?.base64 ? Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)) : value,
    );
    indexedDB.deleteDatabase(name);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const store of Object.keys(stores)) {
        const made = opening.result.createObjectStore(store, { keyPath: stores[store].keyPath });
        for (const record of stores[store].records) made.put(record);
      }
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    opening.result.close();
  }, read(dump));
  await page.goto(home);
}

async function follow({ page }: Site, link: string): Promise<void> {
  await page.goto(`${page.url()}${LINKS[link]}`);
}

test("the link of a user opens, and goes into a file", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk", soundText(["Drum"])));
  await follow(site, "user");
  await expect(site.dialog).toContainText(/Sounds · version 28.*No problems/);
  await expect(site.dialog).toContainText("Volume = 0.75  # louder, 大きく");
  await site.dialogButton("Add to my file").click();
  await site.dialogButton(/^Use Sounds/).click();
  await site.page
    .getByRole("dialog", { name: /^Copy Bell/ })
    .getByText("Copy", { exact: true })
    .click();
  await expect(site.dialog).toBeHidden();
  const result = await site.download();
  const volumes = ["Ring1", "Ring2"].map((table) => files.get(result, `Bell/${table}:Volume`));
  expect(volumes).toEqual(["0.75", "0.5"]);
});

test("the link of a call table opens", async ({ site }) => {
  await follow(site, "callTable");
  await expect(site.dialog).toContainText(/Bell.*Sounds · version 28.*No problems/);
  await expect(site.dialog.locator(".cm-line")).toHaveText([
    "Ring1[0x00000001] {",
    "EmitCount = 1",
    "Oneshot = false",
    "NoPause = false",
    "UserFlags = 0b0",
    "Execute = Asset {",
    'RuntimeAssetName = "Ding"',
    "Volume = 0.75  # louder, 大きく",
    "}",
    "}",
  ]);
  await expect(site.dialogButton("Add to my file")).toBeVisible();
});

test("the link of a patch applies", async ({ site, files }) => {
  await site.open(files.build("Sounds.sbslnk", soundText(undefined, 2)));
  await follow(site, "patch");
  await site.dialogButton("Apply to my file").click();
  await site.dialogButton(/^Use Sounds/).click();
  await site.dialogButton("Apply").click();
  await expect(site.users).toHaveText(["Bell", "Drum", "Gong"]);
  const result = await site.download();
  const volumes = ["Bell", "Drum", "Gong"].map((user) => files.get(result, `${user}/Ring1:Volume`));
  expect(volumes).toEqual(["0.75", "0.25", "0.5"]);
});

test("the links of a YAML file, and of its selected lines, open", async ({ site }) => {
  const lines = site.dialog.locator(".cm-line");
  await follow(site, "yaml");
  await expect(site.dialog).toContainText(/Kettle.bgyml.*YAML.*No problems/);
  await expect(lines).toHaveText([
    /Cups: 6 {2}# for guests/,
    /Spout/,
    /Deep/,
    /A: \[1\]/,
    /1\.5/,
    /\[1, 2\]/,
    "",
  ]);
  await site.dialogButton("Close").click();
  await expect(site.page).not.toHaveURL(/#/);
  await follow(site, "yamlLines");
  await expect(lines).toHaveText(["Cups: 6  # for guests", ""]);
});

test("the draft of a database comes back whole", async ({ site, page, files }) => {
  await visitWith(page, "drafts/database.json");
  await site.button("Restore Sounds.sbslnk").click();
  await site.expectEditing("Gong");
  await expect(site.editor).toContainText("Volume = 0.1x");
  await site.retype("Volume = ", "0.125");
  await expect(site.users).toHaveText(["Bell", "Drum", "Gong"]);
  await site.showUser("Bell");
  await expect(site.editor).toContainText("# louder, 大きく");
  const result = await site.download();
  const volumes = ["Bell", "Drum", "Gong"].map((user) => files.get(result, `${user}/Ring1:Volume`));
  expect(volumes).toEqual(["0.75", "0.25", "0.125"]);
  expect(files.get(result, "Gong/Ring2:Volume")).toBe("0.5");
});

test("the draft of a folder comes back whole", async ({ site, page, files }) => {
  await visitWith(page, "drafts/folder.json");
  await site.button("Restore romfs").click();
  await expect(site.messages).toContainText("Your edited files are back");
  const packs = new Packs(site);
  await site.files.getByRole("button", { name: /^romfs/ }).click();
  await packs.find("Kettle");
  await expect(packs.editor).toContainText("Cups: 6  # for guests");
  await site.button("Download").click();
  const zip = files.unzip(await site.download(() => site.dialogButton(/^Download/).click()));
  expect(Object.keys(zip).sort()).toEqual(["romfs/Pack/Boot.pack", "romfs/Tray.byml"]);
  const pack = zip["romfs/Pack/Boot.pack"] ?? "";
  expect(membersOf(readFileSync(pack))).toEqual({
    "Kettle.bgyml": byml(files, KETTLE),
    "Moved.bin": Buffer.from("spare"),
    "Old_Copy.bin": Buffer.from("old"),
    "Plain.bin": Buffer.from("plain"),
    "S.bslnk": expect.any(Buffer),
  });
  expect(files.get(`${pack}//S.bslnk`, "Bell/Ring1:Volume")).toBe("0.25");
  expect(yamlOf(files, zip["romfs/Tray.byml"] ?? "")).toContain("Saucers: 3");
});

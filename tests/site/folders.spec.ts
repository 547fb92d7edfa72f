import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { SWITCH } from "./support/files.ts";
import { soundText } from "./support/invented.ts";
import { byml, membersOf, Packs, writeFolder, yamlOf, zstd } from "./support/packs.ts";
import { CORPUS } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import { restbl, sizeIn } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

const TABLE = "System/Resource/ResourceSizeTable.Product.121.rsizetable.zs";

function rounded(bytes: Buffer): number {
  return Math.ceil(bytes.length / 32) * 32;
}

test("a mod lies over the game, and the changed files make a zip with the folder's table", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const dictionary = files.dictionary();
  const actor = (yaml: string, other = "Stock.bgyml"): Buffer =>
    zstd(sarc({ "Actor/Own.bgyml": byml(files, yaml), [other]: byml(files, "{}") }), dictionary);
  const game = writeFolder(files, "Game", {
    "romfs/Pack/ZsDic.pack.zs": zstd(sarc({ "zs.zsdic": readFileSync(dictionary) })),
    "romfs/Pack/Actor/Kettle.pack.zs": actor("Cups: 4"),
    "romfs/Pack/Actor/Pot.pack.zs": actor("Cups: 2"),
    "romfs/Pack/Actor/Urn.pack.zs": actor("Cups: 40"),
    "romfs/SLink2/sounds.bslnk": readFileSync(files.build("S.bslnk", soundText(), SWITCH)),
    [`romfs/${TABLE}`]: zstd(restbl({ "Pack/Actor/Kettle.pack": 1, "Other.byml": 7 })),
  });
  const mod = writeFolder(files, "Mod", {
    "Pack/Actor/Kettle.pack.zs": actor("Cups: 5", "Modded.bgyml"),
  });
  await site.page.evaluate(`{
    const { arrayBuffer } = Blob.prototype;
    window.filesRead = new Set();
    Blob.prototype.arrayBuffer = function () {
      if (this.name) filesRead.add(this.name);
      return arrayBuffer.call(this);
    };
  }`);

  await packs.dropFolder(game);
  await expect(packs.rows).toHaveText(["Pack", "SLink2", "System"]);
  await packs.find("kettle");
  await packs.show("Own.bgyml");
  await expect(packs.editor).toContainText("Cups: 4");
  await packs.pickFolder(mod);
  await site.dialogButton(/^A mod over it/).click();
  await site.expectActive("Mod over Game");
  await expect(packs.row("Kettle.pack.zs")).toContainText("mod");
  await packs.row("Kettle.pack.zs").click();
  await packs.show("Own.bgyml");
  await expect(packs.editor).toContainText("Cups: 5");
  await packs.retype("Cups: ", "6");
  await packs.find("pot");
  await expect(site.page.getByText("A pack of 2 members.")).toBeVisible();
  await packs.find("pot own");
  await packs.retype("Cups: ", "3");
  await packs.find("sounds");
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");

  await site.files.getByRole("button", { name: /^Mod over Game/ }).click();
  await site.button("Download").click();
  await expect(site.dialog).toContainText("Raised from 1 to");
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(basename(zip)).toBe("Mod.zip");
  const members = files.unzip(zip);
  const paths = [
    "Pack/Actor/Kettle.pack.zs",
    "Pack/Actor/Pot.pack.zs",
    "SLink2/sounds.bslnk",
    TABLE,
  ];
  expect(Object.keys(members)).toEqual(paths.map((path) => `romfs/${path}`));
  const [pack = "", , sounds = "", table = ""] = Object.values(members);
  expect(yamlOf(files, `${pack}//Actor/Own.bgyml`, ["--dict", dictionary])).toContain("Cups: 6");
  expect(files.get(sounds, "Bell/Ring1:Volume")).toBe("0.25");
  const sizes = zstd(readFileSync(table), undefined, "-d");
  const bare = zstd(readFileSync(pack), dictionary, "-d");
  expect(sizeIn(sizes, "Pack/Actor/Kettle.pack")).toBe(rounded(bare) + 384);
  expect(sizeIn(sizes, "Actor/Own.bgyml")).toBe((rounded(byml(files, "Cups: 6")) + 2000) * 8);
  expect(sizeIn(sizes, "SLink2/sounds.bslnk")).toBe(rounded(readFileSync(sounds)) + 256);
  // The game's table covers the game's packs, but not the mod's.
  expect(sizeIn(sizes, "Stock.bgyml")).toBeUndefined();
  expect(sizeIn(sizes, "Modded.bgyml")).toBe((rounded(byml(files, "{}")) + 2000) * 8);
  expect(sizeIn(sizes, "Other.byml")).toBe(7);
  await expect(site.files.getByLabel("not downloaded yet")).toHaveCount(0);
  const read = await site.page.evaluate("[...filesRead]");
  expect(read).toContain("Pot.pack.zs");
  expect(read).not.toContain("Urn.pack.zs");
});

test("a folder from the browser's picker opens, and closing it with edits asks first", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  await site.page.evaluate(
    async (bytes) => {
      const create = { create: true };
      const top = await (await navigator.storage.getDirectory()).getDirectoryHandle(
        "romfs",
        create,
      );
      const folder = await top.getDirectoryHandle("Tea", create);
      const writer = await (await folder.getFileHandle("Kettle.bgyml", create)).createWritable();
      await writer.write(new Uint8Array(bytes));
      await writer.close();
      Object.assign(window, { showDirectoryPicker: async () => top });
    },
    [...byml(files, "Cups: 4")],
  );
  await site.button("Choose a folder…").click();
  await site.button("Download").click();
  await site.dialogButton(/^romfs is the game/).click();
  await site.dialogButton("Cancel").click();
  await site.button("Download").click();
  await expect(site.messages).toContainText("No file has changed yet");
  await packs.row("Tea").click();
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  expect(yamlOf(files, await site.downloadAs(/^Packed like/))).toContain("Cups: 6");

  await packs.editor.focus();
  await packs.retype("Cups: ", "7");
  await site.button("Close romfs").click();
  await site.dialogButton("Discard edits").click();
  await expect(site.button("Choose files…")).toBeVisible();
});

test("a real actor's sound user is changed in a mod over the game", async ({ site, files }) => {
  test.skip(!existsSync(CORPUS), "the real game files are not here");
  const packs = new Packs(site);
  const path = "Pack/Actor/Weapon_Sword_070.pack.zs";
  await packs.dropFolder(join(CORPUS, "totk/other-mod"));
  await site.expectActive("other-mod");
  await packs.dropFolder(join(CORPUS, "totk/romfs"));
  await site.dialogButton(/^The game under it/).click();
  await site.expectActive("other-mod over romfs");
  await packs.find("Weapon_Sword_070.pack");
  await expect(site.page.getByText(/^A pack of \d+ members/)).toBeVisible();
  await packs.find("Weapon_Sword_070.pack SLinkParam");
  await packs.retype("UserName: ", "Weapon_Sword_001");
  await site.button("Download").click();
  await expect(site.dialog).toContainText("This is the table of Tears of the Kingdom");
  const zip = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  expect(Object.keys(zip)).toEqual(
    [path, "Pack/ResidentCommon.pack.zs", TABLE].map((one) => `romfs/${one}`),
  );

  const dictionaries = readFileSync(join(CORPUS, "totk/romfs/Pack/ZsDic.pack.zs"));
  const packed = membersOf(zstd(dictionaries, undefined, "-d"))["pack.zsdic"];
  const dictionary = files.write("pack.zsdic", packed ?? "");
  const [before = {}, after = {}] = [
    join(CORPUS, "totk/other-mod", path),
    zip[`romfs/${path}`],
  ].map((pack = "") => membersOf(zstd(readFileSync(pack), dictionary, "-d")));
  expect(Object.keys(after)).toEqual(Object.keys(before));
  const changed = Object.entries(after).filter(([name, bytes]) => !before[name]?.equals(bytes));
  expect(changed.map(([, bytes]) => yamlOf(files, files.write("a.bgyml", bytes)))).toEqual([
    "{UserName: Weapon_Sword_001}\n",
  ]);
});

test("a reload offers a folder's edits back without the folder, which can go under them", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  const long = Array.from({ length: 20_000 }, (_, index) => `Leaf${index}: ${index}\n`).join("");
  const game = writeFolder(files, "romfs", {
    "Pack/Boot.pack": sarc({
      "Kettle.bgyml": byml(files, `Cups: 4\n${long}`),
      "Old.bin": Buffer.from("old"),
      "Spare.bin": Buffer.from("spare"),
      "S.bslnk": readFileSync(files.build("S.bslnk", soundText(), SWITCH)),
    }),
    [TABLE]: zstd(restbl({})),
  });
  await packs.dropFolder(game);
  await packs.find("Boot");
  await packs.row("S.bslnk").click();
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
  await site.files.getByRole("button", { name: /^romfs/ }).click();
  await packs.act("Old.bin", /^Copy/);
  await site.dialogButton("Copy").click();
  await expect(packs.row("Old_Copy.bin")).toHaveAttribute("aria-selected", "true");
  await packs.act("Old.bin", /^Remove/);
  await packs.act("Spare.bin", /^Rename/);
  await site.dialog.getByLabel("Name in the pack").fill("Old.bin");
  await site.dialogButton("Rename").click();
  await packs.show("Kettle.bgyml");
  await packs.retype("Cups: ", "!u -6");
  await expect(site.problems).toContainText("1 error");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([page.reload(), asked]);

  const offer = page.getByRole("list", { name: "Edits that you have not downloaded" });
  await expect(offer.getByRole("listitem")).toHaveCount(1);
  await site.button(/^Restore/).click();
  await expect(site.problems).toContainText("1 error");
  await packs.retype("Cups: ", "6");
  await packs.dropFolder(game);
  await site.dialogButton(/^The game under it/).click();
  await expect(packs.row("System")).toBeVisible();
  await site.button("Download").click();
  await expect(site.dialog).toContainText("This is the table of Tears of the Kingdom");
  const zip = files.unzip(await site.download(() => site.dialogButton("Download").click()));
  const pack = zip["romfs/Pack/Boot.pack"] ?? "";
  expect(membersOf(readFileSync(pack))).toEqual({
    "Kettle.bgyml": byml(files, `Cups: 6\n${long}`),
    "Old.bin": Buffer.from("spare"),
    "Old_Copy.bin": Buffer.from("old"),
    "S.bslnk": expect.any(Buffer),
  });
  expect(files.get(`${pack}//S.bslnk`, "Bell/Ring1:Volume")).toBe("0.25");
});

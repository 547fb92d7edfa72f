import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { expectAccessible } from "./support/axe.ts";
import { BOOTUP_SOUNDS, buildBootup } from "./support/bootup.ts";
import { type Files, SWITCH, sameBytes, WII_U } from "./support/files.ts";
import { patchText, soundText } from "./support/invented.ts";
import { buildByml, byml, membersOf, Packs, writeFolder, yamlOf, zstd } from "./support/packs.ts";
import { EXAMPLES, XLINK } from "./support/paths.ts";
import { sarc } from "./support/sarc.ts";
import type { Site } from "./support/site.ts";
import { restbl, rstb, sizeIn } from "./support/size-table.ts";
import { expect, test } from "./support/test.ts";

const TABLE = "System/Resource/ResourceSizeTable.Product.121.rsizetable.zs";
const SOUNDS = "SLink2/slink2.Product.110.bslnk";
const SIGN = { "System/RegionLangMask.txt": Buffer.from("Only a game has this.") };
const BELL = "Bell/Ring1:Volume";

const sounds = (files: Files): Buffer => readFileSync(files.build("S.bslnk", soundText(), SWITCH));

/** Gives the files of the mod's zip. */
async function downloadMod(site: Site, files: Files): Promise<Record<string, string>> {
  await site.button("Download as").click();
  await site.page.getByRole("menuitem", { name: /^Mod/ }).click();
  return files.unzip(await site.download(() => site.dialogButton(/^Download/).click()));
}

async function editBell(site: Site): Promise<void> {
  await site.showUser("Bell");
  await site.retype("Volume = ", "0.25");
}

/** The browser's private file system stands in for the disk, as no test can work the picker. */
async function offerFolder(
  site: Site,
  name: string,
  content: Record<string, Buffer>,
): Promise<void> {
  const files = Object.entries(content).map(([path, bytes]) => [path, [...bytes]] as const);
  await site.page.evaluate(
    async ([name, files]) => {
      const create = { create: true };
      const top = await (await navigator.storage.getDirectory()).getDirectoryHandle(name, create);
      for (const [path, bytes] of files) {
        let folder = top;
        for (const step of path.split("/").slice(0, -1))
          folder = await folder.getDirectoryHandle(step, create);
        const writer = await (
          await folder.getFileHandle(path.replace(/.*\//, ""), create)
        ).createWritable();
        await writer.write(new Uint8Array(bytes));
        await writer.close();
      }
      Object.assign(window, { showDirectoryPicker: async () => top });
    },
    [name, files] as const,
  );
}

async function readOffered(site: Site, path: string): Promise<Buffer> {
  const bytes = await site.page.evaluate(async (path) => {
    let folder = await navigator.storage.getDirectory();
    for (const step of path.split("/").slice(0, -1)) folder = await folder.getDirectoryHandle(step);
    const file = await (await folder.getFileHandle(path.replace(/.*\//, ""))).getFile();
    return [...new Uint8Array(await file.arrayBuffer())];
  }, path);
  return Buffer.from(bytes);
}

test("messages and tags of the example game go into a mod, whose source opens again", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  const messages = page.getByRole("textbox", { name: "Text", exact: true });
  await site.button(/^Example game/).click();
  await expect(packs.editor).toBeFocused();
  await site.start("Start a mod");
  await site.dialog.getByRole("textbox").fill("Quiet harbour");
  await site.dialogButton("Start").click();
  await site.expectActive("Quiet harbour over Example game");

  await packs.find("USen");
  await packs.show("PouchContent.msbt");
  await site.select("It keeps out the rain", messages);
  await page.keyboard.insertText("Raincoat");
  await packs.find("RSDB/Tag.");
  await site.select("Waterproof", packs.editor);
  await expect(packs.editor).not.toContainText("BitTable");

  await site.button("Download").click();
  await expect(site.dialog).toContainText("atmosphere/contents/0100F2C0115B6000");
  await expectAccessible(page);
  const zip = await site.download(() => site.dialogButton("Download").click());
  expect(basename(zip)).toBe("Quiet harbour.zip");
  const pack = files.unzip(zip)["romfs/Mals/USen.Product.100.sarc.zs"];
  const found = execFileSync(XLINK, ["find", `${pack}//ActorMsg/PouchContent.msbt`, "Raincoat"]);
  expect(`${found}`).toContain("Raincoat");

  const source = await site.downloadAs(/^Source/);
  expect(Object.keys(files.unzip(source)).filter((path) => !/patch/.test(path))).toEqual([
    "linkwright.json",
  ]);
  await site.reload();
  await site.button(/^Example game/).click();
  await expect(packs.editor).toBeFocused();
  await site.pick([source]);
  await site.dialogButton(/^A mod over it/).click();
  await site.expectActive("Quiet harbour-source over Example game");
  await packs.find("USen");
  await packs.show("PouchContent.msbt");
  await expect(messages).toContainText("Raincoat");
});

test("the game is opened once, without its files, and a mod is saved into its folder", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  const many = Object.fromEntries(
    Array.from({ length: 60 }, (_, n) => [`Model/${n}.bin`, Buffer.of(n)]),
  );
  await offerFolder(site, "Game", {
    ...SIGN,
    ...many,
    [SOUNDS]: sounds(files),
    [TABLE]: zstd(restbl({})),
  });
  await page.evaluate(`{
    const { getFile } = FileSystemFileHandle.prototype;
    window.fetched = 0;
    FileSystemFileHandle.prototype.getFile = function () { fetched += 1; return getFile.call(this); };
  }`);
  await site.button("Choose a folder…").click();
  await expect(packs.row("Model")).toBeVisible();
  expect(await page.evaluate("fetched")).toBe(0);

  await site.reload();
  await expect(site.button(/^Start a mod/)).toContainText("remembers: Game");
  await offerFolder(site, "Mine", { "romfs/Model/own.bin": Buffer.from("own") });
  await site.button("Choose a folder…").click();
  await site.expectActive("Mine over Game");
  await packs.find("slink2.");
  await editBell(site);
  await site.button("Download as").click();
  await page.getByRole("menuitem", { name: /^Save into/ }).click();
  await site.dialogButton("Save").click();
  await expect(site.unsavedDot).toBeHidden();
  const saved = async () =>
    files.get(files.write("S.bslnk", await readOffered(site, `Mine/romfs/${SOUNDS}`)), BELL);
  expect(await saved()).toBe("0.25");
  expect(
    sizeIn(zstd(await readOffered(site, `Mine/romfs/${TABLE}`), undefined, "-d"), SOUNDS),
  ).toBeGreaterThan(0);
  expect(await readOffered(site, `Game/${SOUNDS}`)).toEqual(sounds(files));

  // What is undone leaves the folder too.
  await site.button("Undo").click();
  await site.button("Save").click();
  await expect(site.unsavedDot).toBeHidden();
  await expect(saved()).rejects.toThrow(/could not be found/);
});

test("a new mod is saved into a folder that is picked, but never the game's", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  await offerFolder(site, "Game", { ...SIGN, [SOUNDS]: sounds(files), [TABLE]: zstd(restbl({})) });
  await site.start("Start a mod");
  await site.dialog.getByRole("textbox").fill("Quiet");
  await site.dialogButton("Start").click();
  await site.expectActive("Quiet over Game");
  await packs.find("slink2.");
  await editBell(site);
  async function save(): Promise<void> {
    await site.button("Download as").click();
    await page.getByRole("menuitem", { name: /^Save into/ }).click();
    await site.dialogButton("Pick the folder…").click();
  }
  await save();
  await expect(site.dialog).toContainText("The game is there");
  await site.dialogButton("Close").click();

  await offerFolder(site, "Empty", {});
  await save();
  await expect(site.unsavedDot).toBeHidden();
  const saved = async () =>
    files.get(files.write("S.bslnk", await readOffered(site, `Empty/romfs/${SOUNDS}`)), BELL);
  expect(await saved()).toBe("0.25");
  await site.retype("Volume = ", "0.125");
  await page.keyboard.press("ControlOrMeta+s");
  await expect.poll(saved).toBe("0.125");
  expect(await readOffered(site, `Game/${SOUNDS}`)).toEqual(sounds(files));
});

test("a database that is closed and opened again still has its changes and its undo", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  await packs.pickFolder(writeFolder(files, "romfs", { ...SIGN, [SOUNDS]: sounds(files) }));
  await packs.find("slink2.");
  await editBell(site);
  await site.button(`Close ${basename(SOUNDS)}`).click();
  await packs.find("slink2.");
  await site.showChanges(1);
  expect(readFileSync(await site.downloadAs(/^Patch/), "utf8")).toContain("Volume = 0.25");
  await site.button("Undo").click();
  await site.showChanges(0);
});

test("two patches go into one pack, whose own patch holds both", async ({ site, files }) => {
  const effects = files.build(
    "E.belnk",
    readFileSync(join(EXAMPLES, "effects.txt"), "utf8"),
    SWITCH,
  );
  const pack = files.write(
    "Boot.pack",
    sarc({ "E.belnk": readFileSync(effects), "S.bslnk": sounds(files) }),
  );
  const soft = files.write("soft.txt", patchText("  Edit Bell/Ring1 { Volume = 0.25 }"));
  const red = files.write(
    "red.txt",
    patchText("  Edit Lighthouse/Lamp/Beam { Red = 0.125 }").replace("SLink", "ELink"),
  );
  async function expectBoth(): Promise<void> {
    const built = await site.download();
    const values = [
      files.get(`${built}//S.bslnk`, BELL),
      files.get(`${built}//E.belnk`, "Lighthouse/Lamp/Beam:Red"),
    ];
    expect(values).toEqual(["0.25", "0.125"]);
  }
  await site.declineSizeWarnings();
  await site.drop([pack]);
  await site.dialogButton("Browse the pack").click();
  for (const patch of [soft, red]) {
    await site.drop([patch]);
    await site.dialogButton("Apply").click();
    await expect(site.messages).toContainText(`Applied ${basename(patch)}`);
  }
  await expectBoth();
  const both = await site.downloadAs(/^Patch/);
  await site.button("Close Boot.pack").click();

  await site.drop([pack, both]);
  await site.dialogButton("Browse the pack").click();
  await site.dialogButton("Apply").click();
  await expect(site.unsavedDot).toBeVisible();
  await expectBoth();
});

test("a database of a folder's Bootup.pack is converted with that pack", async ({
  site,
  files,
}) => {
  const packs = new Packs(site);
  const pack = sarc({ [BOOTUP_SOUNDS]: readFileSync(files.build("S.sbslnk")) }, "big");
  await packs.pickFolder(writeFolder(files, "content", { "Pack/Bootup.pack": pack }));
  await packs.find("Bootup");
  await packs.row("SLink2DB.sbslnk").click();
  await editBell(site);
  await site.more(/Convert/);
  await site.dialogButton("Switch").click();
  const converted = await site.download(() => site.dialogButton("Download").click());
  expect([basename(converted), files.get(`${converted}//${BOOTUP_SOUNDS}`, BELL)]).toEqual([
    "Bootup.pack",
    "0.25",
  ]);
});

const MAIN = "01007EF00011E000/romfs/";
const DLC = "01007EF00011F001/romfs/";
const BOTW_TABLE = "System/Resource/ResourceSizeTable.product.srsizetable";

/** The folder that is given, the files in it, and the files of its zip. The first is edited. */
const LAYOUTS: Record<string, [string, string[], string[]]> = {
  "both title folders": [
    "Mod",
    [`${MAIN}Game/Cup.byml`, `${DLC}Map/Far.byml`],
    [`${MAIN}Game/Cup.byml`, `${DLC}Map/Far.byml`, "info.json"],
  ],
  "only the DLC's": ["Mod", [`${DLC}Game/Cup.byml`], [`${DLC}Game/Cup.byml`, "info.json"]],
  "aoc and options": [
    "Mod",
    ["options/Red/content/Game/Cup.byml", "content/Game/Mug.byml", "aoc/0010/Map/Far.byml"],
    [
      "options/Red/content/Game/Cup.byml",
      "content/Game/Mug.byml",
      "aoc/0010/Map/Far.byml",
      "rules.txt",
    ],
  ],
  "one of the game's folders": ["Pack", ["Actor/Cup.byml"], ["romfs/Pack/Actor/Cup.byml"]],
  "wrappers, code and notes": [
    "Mod",
    ["v2/romfs/Game/Cup.byml", "v2/romfs/Model/A.bin", "v2/exefs/main.ips", "README.md"],
    ["romfs/Game/Cup.byml", "romfs/Model/A.bin", "exefs/main.ips", "README.md"],
  ],
};

for (const [layout, [name, given, wanted]] of Object.entries(LAYOUTS)) {
  test(`a mod with ${layout} is zipped whole, in the game's layout`, async ({ site, files }) => {
    const packs = new Packs(site);
    const content = readFileSync(
      buildByml(files, "A.byml", "Cups: 4", /content/.test(`${given}`) ? WII_U : []),
    );
    await packs.pickFolder(
      writeFolder(files, name, Object.fromEntries(given.map((path) => [path, content]))),
    );
    await packs.find("Cup.byml");
    await packs.retype("Cups: ", "6");
    const zip = await downloadMod(site, files);
    expect(Object.keys(zip).sort()).toEqual(wanted.toSorted());
    expect(yamlOf(files, zip[wanted[0] ?? ""] ?? "")).toContain("Cups: 6");
  });
}

test("a mod opens from its zip, and keeps its own size table", async ({ site, files }) => {
  const packs = new Packs(site);
  const mod = zipSync({
    "content/Pack/Bootup.pack": readFileSync(buildBootup(files)),
    [`content/${BOTW_TABLE}`]: rstb({ "Own.byml": 7 }),
  });
  await site.drop([
    files.write(basename(BOTW_TABLE), rstb({ "Stray.byml": 9 })),
    files.write("Loud.zip", mod),
  ]);
  await packs.find("Bootup");
  await packs.row("SLink2DB.sbslnk").click();
  await editBell(site);
  const zip = await downloadMod(site, files);
  const table = readFileSync(zip[`content/${BOTW_TABLE}`] ?? "");
  expect([sizeIn(table, "Own.byml"), sizeIn(table, "Stray.byml")]).toEqual([7, undefined]);
  expect(files.get(`${zip["content/Pack/Bootup.pack"]}//${BOOTUP_SOUNDS}`, BELL)).toBe("0.25");
});

test("a second download's number is no part of its name in a mod", async ({ site, files }) => {
  await site.open(files.write("Tea.pack (1).zs", zstd(sarc({ "A.bin": Buffer.from("a") }))));
  expect(Object.keys(await downloadMod(site, files))).toEqual(["romfs/Pack/Tea.pack.zs"]);
});

test("one history has typing and members, and a name comes back without its edits going", async ({
  site,
  files,
  page,
}) => {
  const packs = new Packs(site);
  const original = files.write(
    "Tea.pack",
    sarc({ "/Kettle.bgyml": byml(files, "Cups: 4"), "Old.bin": Buffer.from("old") }),
  );
  await site.declineSizeWarnings();
  await site.open(original);
  await packs.show("/Kettle.bgyml");
  await packs.retype("Cups: ", "6");
  await packs.act("Old.bin", /^Remove/);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(packs.row("Old.bin")).not.toContainText("removed");

  await packs.act("/Kettle.bgyml", /^Copy/);
  await site.dialogButton("Copy").click();
  await expect(packs.row("/Kettle_Copy.bgyml")).toHaveAttribute("aria-selected", "true");
  await packs.act("/Kettle.bgyml", /^Rename/);
  await site.dialog.getByRole("textbox").fill("/Pot.bgyml");
  await site.dialogButton("Rename").click();
  await packs.act("/Pot.bgyml", "Restore its name");
  expect(membersOf(readFileSync(await site.download()))).toEqual({
    "/Kettle.bgyml": byml(files, "Cups: 6"),
    "/Kettle_Copy.bgyml": byml(files, "Cups: 6"),
    "Old.bin": Buffer.from("old"),
  });
  for (let step = 0; step < 4; step += 1) await site.button("Undo").click();
  await expect(site.button("Undo")).toBeDisabled();
  expect(sameBytes(await site.download(), original)).toBe(true);
});

test("a pack of the game is copied into the mod, also over a reload", async ({ site, files }) => {
  const packs = new Packs(site);
  const pack = sarc({ "A.bin": Buffer.from("a") });
  await packs.pickFolder(writeFolder(files, "romfs", { ...SIGN, "Pack/Tea.pack": pack }));
  await packs.row("Pack").click();
  await packs.act("Tea.pack", /^Copy/);
  await site.dialogButton("Copy").click();
  await expect(packs.row("Tea_Copy.pack")).toContainText("new");
  await site.reload();
  await site.button(/^Restore/).click();
  await expect(site.unsavedDot).toBeVisible();
  const zip = await downloadMod(site, files);
  expect(Object.keys(zip)).toEqual(["romfs/Pack/Tea_Copy.pack"]);
  expect(readFileSync(zip["romfs/Pack/Tea_Copy.pack"] ?? "")).toEqual(pack);
});

test("an actor leads to its own game's sounds, whatever else is open", async ({ site, page }) => {
  await site.button(/^Sounds example/).click();
  await site.expectEditing("Teapot");
  await page.keyboard.press("F1");
  await site.dialog.getByRole("combobox").fill("Open the example game");
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Actor", exact: true }).click();
  await site.button("Open the SLink user Teapot").click();
  await expect(site.files.locator("[aria-current=true]")).toHaveText("slink2.Product.100.bslnk.zs");
});

test("a schema is taken from a folder", async ({ site, files }) => {
  const packs = new Packs(site);
  const schema = readFileSync(join(import.meta.dirname, "../param/lamp.schema.json"));
  await packs.dropFolder(writeFolder(files, "params", { "data/lamp.json": schema }));
  await expect(site.messages).toContainText("is in use and remembered");
  await expect(site.files).toHaveCount(0);
});

test("a database with errors leaves as text, and opens again with them", async ({
  site,
  files,
}) => {
  await site.open(files.build("Sounds.sbslnk"));
  await site.showUser("Bell");
  await site.retype("Volume = ", "loud # to do");
  const text = await site.downloadAs(/^Text/);
  expect(readFileSync(text, "utf8")).toContain("Volume = loud # to do");
  await site.drop([text]);
  await site.button(/^Use Sounds/).click();
  await site.expectActive(basename(text));
  await expect(site.problems).toContainText("1 error");
  await expect(site.users).toHaveCount(3);
});

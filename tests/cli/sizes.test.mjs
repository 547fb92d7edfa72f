import assert from "node:assert/strict";
import test from "node:test";
import { crc32, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { sarc, storedYaz0 } from "../support/invented.mjs";
import { Sandbox } from "./sandbox.mjs";

/** A bare table of "totk", "wiiu" or "switch". It is never empty, which would hide its order. */
function table(game, sizes = {}) {
  const entries = Object.entries({ "Other.byml": 7, ...sizes })
    .map(([name, size]) => [crc32(name), size])
    .sort(([a], [b]) => a - b);
  const header = game === "totk" ? [1, 160] : [];
  const words = Buffer.from(Uint32Array.of(...header, entries.length, 0, ...entries.flat()).buffer);
  const magic = Buffer.from(game === "totk" ? "RESTBL" : "RSTB");
  return Buffer.concat([magic, game === "wiiu" ? words.swap32() : words]);
}

/** Zeros, but for 32-bit numbers at some offsets. It rounds up to 256 bytes. */
function file(numbers = {}) {
  const bytes = Buffer.alloc(250);
  for (const [at, number] of Object.entries(numbers)) bytes.writeUInt32LE(number, Number(at));
  return bytes;
}

const rounded = (bytes) => Math.ceil(bytes.length / 32) * 32;

function boxWith(t, files) {
  const box = new Sandbox(t);
  for (const [name, content] of Object.entries(files)) box.write(name, content);
  return box;
}

/** Checks the whole table that `sizes` makes of one with the entries `before`. */
function expectSizes(box, game, folder, before, after, flags = []) {
  box.write("table", table(game, before));
  const report = JSON.parse(box.print(["sizes", "table", folder, "-o", "out", "--json", ...flags]));
  assert.deepEqual(box.read("out"), table(game, after), `${folder}: ${JSON.stringify(report)}`);
  return report;
}

test("a file has its entry in every layout, wherever the given folder is", (t) => {
  const name = "Map/MainField/A-1/A-1_Dynamic";
  const [main, dlc] = [`${name}.mubin`, `Aoc/0010/${name}.mubin`];
  for (const [game, root, entry] of [
    ["wiiu", "Content", main],
    ["wiiu", "options/Red/content", main],
    ["wiiu", "AOC/0010", dlc],
    ["wiiu", "0005000c/101c9400/content/0010", dlc],
    ["switch", "ROMFS", main],
    ["switch", "No root folder", main],
    ["switch", "atmosphere/contents/01007ef00011e000/romfs", main],
    ["switch", "01007EF00011F001/romfs", dlc],
  ]) {
    const box = boxWith(t, { [`content/mod/${root}/${name}.smubin`]: storedYaz0(file()) });
    const before = { [main]: 100, [dlc]: 100 };
    const after = { ...before, [entry]: 256 + (game === "wiiu" ? 388 : 448) };
    for (const folder of ["", `/${root}/`, `/${root}/Map/MainField`]) {
      expectSizes(box, game, `content/mod${folder}`, before, after);
    }
  }
});

test("members of a DLC pack are the DLC's, at any depth", (t) => {
  const actor = sarc({ "Actor/LOD/Urn.blod": file() });
  const pack = sarc({ "Actor/Pack/Urn.sbactorpack": storedYaz0(actor) });
  const box = boxWith(t, {
    "mod/01007EF00011F001/romfs/Pack/Urn.pack": pack,
    "mod/01007EF00011F001/romfs/Pack/AocMainField.pack": "",
  });
  const after = {
    "Aoc/0010/Actor/Pack/Urn.bactorpack": rounded(actor) + 512,
    "Aoc/0010/Actor/LOD/Urn.blod": 256 + 360 + 960 + 128,
  };
  assert.deepEqual(expectSizes(box, "switch", "mod", {}, after).warnings, []);
});

test("a name in another letter case is the game's on Wii U, and warned of on Switch", (t) => {
  const box = boxWith(t, {
    "u/content/slink2/slink2db.SBSLNK": file(),
    "u/content/map/mainfield/a-1/a-1_static.smubin": file(),
    "u/content/ecosystem/teapot.sbyml": file(),
    "game/content/Ecosystem/TeaPot.sbyml": file({ 0: 1 }),
    "nx/romfs/slink2/SLink2DB.sbslnk": file(),
  });
  const names = ["SLink2/SLink2DB.bslnk", "Map/MainField/A-1/A-1_Static.mubin"];
  const before = { [names[0]]: 1, [names[1]]: 1, "Ecosystem/TeaPot.byml": 1 };
  const after = { [names[0]]: 544, [names[1]]: 644, "Ecosystem/TeaPot.byml": 644 };
  expectSizes(box, "wiiu", "u", before, after, ["--romfs", "game"]);

  const both = { [names[0]]: 704, "slink2/SLink2DB.bslnk": 704 };
  const { warnings } = expectSizes(box, "switch", "nx", { [names[0]]: 1 }, both);
  assert.match(warnings[0].message, /SLink2\/SLink2DB\.sbslnk, and a Switch minds letter case/);
});

test("litter and what lies beside the root get no entry", (t) => {
  const litter = ["__MACOSX/romfs/UI/._A.bntx", "romfs/UI/._A.bntx", "romfs/UI/A.bntx.bak"];
  const beside = ["README.txt", "exefs/main.npdm", "old/UI/B.bntx"];
  const paths = ["romfs/UI/A.bntx", ...litter, ...beside];
  const box = boxWith(t, Object.fromEntries(paths.map((path) => [`.mods/a/${path}`, file()])));
  const { skipped } = expectSizes(box, "totk", ".mods/a", {}, { "UI/A.bntx": 512 });
  assert.deepEqual(
    skipped.map(({ path }) => path),
    beside,
  );
});

test("each type of Tears of the Kingdom has its formula", (t) => {
  const expressions = { [0x80 + 0x20]: 0x30, [0x80 + 0x30]: 3 };
  const terrain = zstdCompressSync(file());
  const rows = [
    ["Sound/A.bars.zs", zstdCompressSync(file()), "Sound/A.bars", 256 + 576],
    ["AI/Plain.ainb", file(), "", 256 + 392],
    ["AI/Sums.ainb", file({ 68: 0x80, ...expressions }), "", 256 + 392 + 32],
    ["AS/A.asb", file({ 16: 5, 96: 0x80, ...expressions }), "", 256 + 552 + 200 + 32],
    ["Sound/A.bstar", file({ 8: 3 }), "", 256 + 288 + 24],
    ["Model/A.bfres.mc", file({ 8: (5 << 5) | 12 }), "Model/A.bfres", 5 * 4096 * 2.55],
    ["TerrainArc/A.hght.ta.zs", terrain, "", rounded(terrain) + 256],
    ["Phive/A.bphsh", file(), "", 256 + 368],
    ["Event/EventFlow/A.bfevfl", file(), "", 256 + 288],
    ["Event/EventFlow/Dm_ED_0004.bfevfl", file(), "", 256 + 480],
    ["Lib/agl/agl_resource.Nin_NX_NVN.release.sarc", file(), "", 256 + 4096],
    ["Shader/ApplicationPackage.Nin_NX_NVN.release.sarc", file(), "", 256 + 4096],
    ["Mals/USen.sarc", sarc({ "A.msbt": file() }), "", rounded(sarc({ "A.msbt": file() })) + 384],
    ["Bake/A.bkres", file(), "", (256 + 1500) * 4],
  ];
  const box = boxWith(t, { "mod/romfs/Sound/A.bwav": file(), "mod/romfs/Movie/A.webm": file() });
  for (const [path, bytes] of rows) box.write(`mod/romfs/${path}`, bytes);
  const after = rows.map(([path, , name, size]) => [name || path, Math.round(size)]);
  expectSizes(box, "totk", "mod", {}, Object.fromEntries(after));
});

test("Breath of the Wild has a formula for a type, or does without its entry", (t) => {
  const formulas = [
    ["Effect/A.sesetlist", "Effect/A.esetlist", 32, 56],
    ["Game/A.sstats", "Game/A.stats", 60, 104],
    ["Game/B.stats", "Game/B.stats", 60, 104],
    ["EventFlow/A.bfevfl", "EventFlow/A.bfevfl", 36 + 88, 64],
    ["UI/A.sbitemico", "UI/A.bitemico", 208, 96],
    ["Demo/A.bdemo", "Demo/A.bdemo", 1740, 2848],
    ["System/Version.txt", "System/Version.txt", 32, 56],
  ];
  const others = ["Model/A.sbfres", "Model/New.sbfres", "Sound/A.bfstm", "System/Notes.txt"];
  const paths = [...formulas.map(([path]) => path), ...others];
  const box = boxWith(t, Object.fromEntries(paths.map((path) => [`mod/${path}`, file()])));
  const before = { "Model/A.bfres": 9000, "System/Version.txt": 1 };
  for (const game of ["wiiu", "switch"]) {
    const extra = (wiiU, nx) => 128 + (game === "wiiu" ? 228 + wiiU : 360 + nx);
    const after = formulas.map(([, name, ...figures]) => [name, 256 + extra(...figures)]);
    const { removed } = expectSizes(box, game, "mod", before, Object.fromEntries(after));
    assert.deepEqual(removed, [{ name: "Model/A.bfres", before: 9000 }]);
  }
  assert.match(box.print("sizes table mod -o out").toString(), /^removed {2}Model\/A\.bfres: /m);
});

test("what is the game's own keeps its entry, however it is compressed or packed", (t) => {
  const signs = { 4: 2 ** 31, 8: 2 ** 31, 12: 2 ** 31 };
  const pack = sarc({ "Same.bgyml": file(), "Edited.bgyml": file(signs) });
  const clone = sarc({ "Same.bgyml": file(), "Ample.bgyml": file() });
  const box = boxWith(t, {
    "game/romfs/Pack/Z.pack.zs": zstdCompressSync(
      sarc({ "Same.bgyml": file(), "Edited.bgyml": file() }),
    ),
    "game/romfs/UI/Loose.bgyml.zs": zstdCompressSync(file()),
    "mod/romfs/Pack/Z.pack.zs": zstdCompressSync(pack),
    "mod/romfs/Pack/Clone.pack.zs": zstdCompressSync(clone),
    "mod/romfs/UI/Loose.bgyml.zs": storedYaz0(file()),
  });
  const stock = { "Same.bgyml": 5000, "Edited.bgyml": 5000, "UI/Loose.bgyml": 5000 };
  const before = { ...stock, "Ample.bgyml": 99999 };
  const packs = { "Pack/Z.pack": rounded(pack) + 384, "Pack/Clone.pack": rounded(clone) + 384 };
  const raised = (256 + 2000) * 8;
  const after = { ...before, ...packs, "Edited.bgyml": raised };
  for (const game of ["game", "game/romfs"]) {
    expectSizes(box, "totk", "mod", before, after, ["--romfs", game]);
  }
  const all = { ...after, "Same.bgyml": raised, "UI/Loose.bgyml": raised };
  expectSizes(box, "totk", "mod", before, all, ["--romfs", "mod/romfs"]);
});

test("of a pack within a pack, only the edited member loses its entry", (t) => {
  const title = (drops) =>
    sarc({ "Actor/Pack/A.sbactorpack": storedYaz0(sarc({ "A.bxml": file(), "A.bdrop": drops })) });
  const box = boxWith(t, {
    "game/Pack/TitleBG.pack": title(file()),
    "mod/romfs/Pack/TitleBG.pack": title(file({ 0: 1 })),
  });
  const after = { "Actor/Pack/A.bactorpack": 9000, "A.bxml": 900 };
  expectSizes(box, "switch", "mod", { ...after, "A.bdrop": 900 }, after, ["--romfs", "game"]);
});

test("a mod for another console or game is refused", (t) => {
  const box = boxWith(t, { "m.yml": "A: 1\n", "u/content/Model/A.sbfres": file() });
  box.write("totk/0100F2C0115B6000/romfs/UI/A.bntx", file());
  box.write("zs/romfs/UI/A.bntx.zs", zstdCompressSync(file()));
  box.convert("-i m.yml -g botw -p wiiu -o big/romfs/Sound/A.byml");
  box.convert("-i a.txt -g botw -p wiiu -o bigLink/ELink2/A.belnk");
  box.convert("-i a.txt -g botw -o early/romfs/ELink2/A.belnk");
  box.convert("-i m.yml -g totk -o late/romfs/Sound/A.byml");
  for (const [game, folder, message] of [
    ["switch", "u", /a mod for Wii U, but the size table is that of Breath of the Wild on Switch/],
    ["totk", "u", /a mod for Wii U/],
    ["wiiu", "early", /a mod for Switch/],
    ["switch", "totk", /a mod for .*Tears of the Kingdom/],
    ["switch", "zs", /zstd/],
    ["switch", "big", /this file is for Wii U/],
    ["totk", "bigLink", /this file is for Wii U/],
    ["totk", "early", /XLink version 30/],
    ["switch", "late", /BYML version 7/],
  ]) {
    box.write("table", table(game));
    box.fails(`sizes table ${folder} -o out`, 1, message);
    assert.ok(!box.list().includes("out"));
  }
  const bigEndian = rounded(box.read("big/romfs/Sound/A.byml")) + 256;
  expectSizes(box, "totk", "big", {}, { "Sound/A.byml": bigEndian });
});

test("a file that cannot be sized is said to be a risk", (t) => {
  const box = boxWith(t, { table: table("totk"), "mod/romfs/AI/A.ainb": "cut" });
  box.fails("sizes table mod -o out", 0, /A\.ainb: warning: this file may crash the game/);
});

test("the table is compressed as its name says", (t) => {
  const box = boxWith(t, { totk: table("totk"), botw: table("switch"), "mod/README": "" });
  box.print("sizes totk mod -o T.rsizetable.zs");
  assert.deepEqual(zstdDecompressSync(box.read("T.rsizetable.zs")), table("totk"));
  box.print("sizes botw mod -o T.srsizetable");
  assert.equal(box.read("T.srsizetable").toString("latin1", 0, 4), "Yaz0");
  box.print("sizes T.srsizetable mod -o T.rsizetable");
  assert.deepEqual(box.read("T.rsizetable"), table("switch"));
  box.fails("sizes totk mod -o U.srsizetable", 1, /ends in \.rsizetable\.zs/);
});

test("the tables of other games are named, not called damaged", (t) => {
  const counts = Buffer.from(Uint32Array.of(0, 1).buffer);
  const sports = Buffer.concat([Buffer.from("RSTB"), counts], 12 + 260);
  const box = boxWith(t, { sports, crossing: storedYaz0(Buffer.from("RSTC\0\0\0\0\0\0\0\0")) });
  box.fails("sizes sports . -o out", 1, /a size table of Nintendo Switch Sports/);
  box.fails("sizes crossing . -o out", 1, /a size table of Animal Crossing/);
});

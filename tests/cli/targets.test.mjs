// A file is built for the game that the evidence points to, or not at all.
import assert from "node:assert/strict";
import test from "node:test";
import {
  dictionaryPack,
  effectsText,
  emptySizeTable,
  sarc,
  storedYaz0,
} from "../support/invented.mjs";
import { Sandbox } from "./sandbox.mjs";

function sandbox(t) {
  const box = new Sandbox(t);
  box.write("cup.yml", "Name: Cup\nWeight: 2.0\n");
  box.convert("-i a.txt -g botw -p wiiu -o wiiu.belnk");
  box.convert("-i a.txt -g botw -o nx.belnk");
  box.convert("-i a.txt -g totk -o totk.belnk");
  box.convert("-i cup.yml -g botw -p wiiu -o wiiu/cup.byml");
  return box;
}

function formatOf(box, file) {
  const { version, byteOrder } = box.info(file);
  return `${version} ${byteOrder}`;
}

function manyUsers(count) {
  const users = [...Array(count).keys()].map((i) => `  U${i} { }\n`).join("");
  return effectsText.replace("Users {\n", `$&${users}`);
}

test("without flags or a base, the file that is replaced tells the target", (t) => {
  const box = sandbox(t);
  const before = box.read("wiiu.belnk");
  box.convert("-i a.txt -o wiiu.belnk");
  assert.deepEqual(box.read("wiiu.belnk"), before);
  box.convert("set edited.txt Lamp/Glow:Scale 4 -o wiiu.belnk");
  assert.equal(formatOf(box, "wiiu.belnk"), "30 big");

  box.write("other.yml", "- 1\n");
  for (const text of ["cup.yml", "other.yml"]) {
    box.convert(`-i ${text} -o wiiu/cup.byml`);
    assert.equal(formatOf(box, "wiiu/cup.byml"), "2 big");
  }
  box.convert("-i a.txt -g totk -o wiiu.belnk");
  assert.equal(formatOf(box, "wiiu.belnk"), "36 little");
});

test("so do the binary beside the text, the output's folder, the game and the neighbours", (t) => {
  const box = sandbox(t);
  box.convert("-i wiiu.belnk");
  box.write("dump/ELink2/e.belnk", box.read("nx.belnk"));
  for (const [command, output, expected] of [
    ["-i wiiu.belnk.txt", "out/1.belnk", "30 big"],
    ["-i a.txt", "m/content/ELink2/ELink2DB.sbelnk", "30 big"],
    ["-i cup.yml", "m/aoc/0010/Map/A.smubin", "2 big"],
    ["-i cup.yml", "m/01007EF00011E000/romfs/Map/A.smubin", "2 little"],
    ["-i a.txt --romfs dump", "out/ELink2/e.belnk", "30 little"],
    ["-i cup.yml", "wiiu/new.byml", "2 big"],
    ["-i cup.yml", "out/new.byml", "7 little"],
    ["-i a.txt", "new.belnk", "36 little"],
  ]) {
    box.convert(`${command} -o ${output}`);
    assert.equal(formatOf(box, output), expected, `${command} -o ${output}`);
  }
});

test("evidence that disagrees is an error", (t) => {
  const box = sandbox(t);
  box.write("Bootup.pack", sarc({ "e.sbelnk": storedYaz0(box.read("wiiu.belnk")) }, "big"));
  box.write("totk/Pack/ZsDic.pack.zs", dictionaryPack());
  box.convert("-i cup.yml -g totk -o nx.byml");
  box.write("wiiu/nx.byml", box.read("nx.byml"));
  box.refuses(
    "-i a.txt --base wiiu.belnk -o nx.belnk",
    /for Wii U, but the file there is .* Switch/,
  );
  box.refuses("set totk.belnk Lamp/Glow:Scale 4 -o nx.belnk", /ELink 36 .* is ELink 30/);
  box.refuses("-i nx.belnk -o m/content/ELink2/e.belnk", /its folder is for .*Wii U/);
  box.refuses("-i nx.byml -o m/content/Map/a.byml", /its folder is for/);
  box.refuses("-i a.txt --base nx.belnk --romfs totk -o new.belnk", /the game is .*Tears/);
  box.refuses("-i a.txt -p switch -o Bootup.pack", /the archive around it holds .*Wii U/);
  box.refuses("-i a.txt --base Bootup.pack -p switch -o new.pack", /the archive around it/);
  box.refuses("-i cup.yml -o wiiu/new.byml", /for different consoles/);
});

test("a database is not given another game's ParamDefines", (t) => {
  const box = sandbox(t);
  const other = /ParamDefines are those of another game.*xlink port/;
  box.refuses("-i wiiu.belnk -g totk -o new.belnk", other);
  box.refuses("-i a.txt --base wiiu.belnk -g totk -o new.belnk", other);
  box.refuses("set wiiu.belnk Lamp/Glow:Scale 4 -g totk -o new.belnk", other);
  box.refuses("port wiiu.belnk -g totk -o m/romfs/ELink2/e.belnk", /would misread/);

  box.write("later.txt", effectsText.replace("SystemAssetParams {", "$& First = 0"));
  box.convert("-i later.txt -g totk -o dump/ELink2/e.belnk");
  box.convert("port wiiu.belnk -g totk --romfs dump -o m/romfs/ELink2/e.belnk");
  // A port computes the count that a text for no particular base leaves at -1.
  assert.equal(
    box.print("diff dump/ELink2/e.belnk m/romfs/ELink2/e.belnk").toString(),
    "changed  Lamp:Unknown = 0 (was -1)\nchanged  Torch:Unknown = 0 (was -1)\n",
  );
});

test("parameters that would shift are refused by every command", (t) => {
  const box = sandbox(t);
  const shifted = /the game finds SystemAssetParams by position/;
  box.write("short.txt", effectsText.replaceAll(/^ *Name = .*\n/gm, ""));
  box.convert("-i short.txt -g botw -o short.belnk");
  box.convert("diff nx.belnk short.belnk -o short.patch.txt");
  box.refuses("-i short.txt --base nx.belnk -o new.belnk", shifted);
  box.refuses("-i short.txt -o nx.belnk", shifted);
  box.refuses("-i short.belnk --base nx.belnk -o new.belnk", shifted);
  box.refuses("apply nx.belnk short.patch.txt -o new.belnk", shifted);
  for (const mod of ["short.txt", "short.belnk", "short.patch.txt"])
    box.refuses(`merge nx.belnk ${mod} -o new.belnk`, shifted);
});

test("a pack is ported whole, or not at all", (t) => {
  const box = sandbox(t);
  const members = {
    "e.sbelnk": storedYaz0(box.read("wiiu.belnk")),
    "c.byml": box.read("wiiu/cup.byml"),
  };
  box.write("A.pack", sarc(members, "big"));
  box.convert("port A.pack -p switch -o nx.pack");
  assert.equal(formatOf(box, "nx.pack//e.sbelnk"), "30 little");
  assert.equal(formatOf(box, "nx.pack//c.byml"), "2 little");
  assert.equal(box.read("nx.pack").readUInt16LE(6), 0xfeff);

  box.write("B.pack", sarc({ ...members, "m.bfres": Buffer.from("\0model") }, "big"));
  box.refuses("port B.pack -p switch -o new.pack", /1 member would stay .*m\.bfres/);
  box.refuses("port A.pack -g totk -o new.pack", /that game's own archive/);
  box.convert("port B.pack --base nx.pack -o new.pack");
  assert.deepEqual(box.read("new.pack"), box.read("nx.pack"));
});

test("whatever removes many users says how many, and a text that is cut short is refused", (t) => {
  const box = sandbox(t);
  box.write("many.txt", manyUsers(10));
  box.convert("-i many.txt -g totk -o many.belnk");
  box.write("fewer.txt", manyUsers(7));
  box.fails(
    "-i fewer.txt --base many.belnk -o fewer.belnk",
    0,
    /warning: this lacks 3 of the 12 users/,
  );
  box.fails(
    "merge many.belnk fewer.belnk -o out.belnk",
    0,
    /fewer\.belnk: warning: this removes 3/,
  );
  box.refuses("merge many.belnk totk.belnk -o new.belnk", /lacks 10 of the 12 users/);
  box.convert("diff many.belnk totk.belnk -o p.txt");
  box.fails(
    "apply many.belnk p.txt -o out.belnk",
    0,
    /p\.txt: warning: this removes 10 of 12 users/,
  );

  const loose = box.textOf("many.belnk --no-braces");
  box.write("cut.txt", loose.slice(0, loose.lastIndexOf("\n  U") + 1));
  box.refuses("-i cut.txt --base many.belnk -o new.belnk", /lacks \d+ of the 12 users.*cut short/);

  box.write("e.Product.110.belnk", box.read("many.belnk"));
  box.write("e.Product.100.belnk", box.read("fewer.belnk"));
  box.refuses("merge e.Product.110.belnk e.Product.100.belnk -o new.belnk", /for version 100/);
});

test("--prefer settles a patch whose old value is gone, and its warnings are shown", (t) => {
  const box = sandbox(t);
  box.write("p.txt", "Patch {\n  Version = 1\n  Edit Lamp/Glow { Scale = 3 was 9 }\n}\n");
  for (const command of ["apply", "merge"]) {
    box.refuses(`${command} nx.belnk p.txt -o new.belnk`, /^p\.txt:3:\d+: error/);
    for (const [which, value] of [
      ["first", "2.0"],
      ["last", "3.0"],
    ]) {
      box.fails(
        `${command} nx.belnk p.txt --prefer ${which} -o out.belnk`,
        0,
        /^p\.txt:3:\d+: warning/,
      );
      assert.equal(box.get("out.belnk", "Lamp/Glow:Scale"), value);
    }
  }
});

test("a new .zs file has the dictionary that its game gives it", (t) => {
  const box = sandbox(t);
  box.write("Pack/ZsDic.pack.zs", dictionaryPack());
  box.write("a.sarc", sarc({ "e.belnk": box.read("totk.belnk") }));
  for (const [command, output, layer] of [
    ["-i a.sarc", "a.sarc.zs", "zstd (dictionary 1)"],
    ["-i a.sarc", "a.pack.zs", "zstd (dictionary 3)"],
    ["-i cup.yml -g wonder", "w.bcett.byml.zs", "zstd"],
    ["-i a.txt -g wonder", "w.belnk.zs", "zstd"],
  ]) {
    box.convert(`${command} -o ${output}`);
    assert.equal(box.info(output).layers[0], layer, output);
  }
  assert.equal(formatOf(box, "w.bcett.byml.zs"), "7 little");
});

test("a whole number takes the type that a parent has, wherever the file is built", (t) => {
  const box = new Sandbox(t);
  box.write("parent.yml", "Range: 1.5\n");
  box.write("child.yml", "$parent: Work/Demo/Base.demo__Lamp.gyml\n");
  box.convert("-i parent.yml -o Base.bgyml");
  box.convert("-i child.yml -o Desk.bgyml");
  const desk = "Demo/Desk.demo__Lamp.bgyml";
  box.write(
    "rom/Pack/A.pack",
    sarc({ "Demo/Base.demo__Lamp.bgyml": box.read("Base.bgyml"), [desk]: box.read("Desk.bgyml") }),
  );
  const text = `${box.read("child.yml")}Range: 60\n`;
  box.write("desk.yml", text);
  box.write(`source/romfs/Pack/A.pack/${desk}.yml`, text);
  box.write("rom/System/Resource/ResourceSizeTable.Product.100.rsizetable", emptySizeTable());
  box.convert(`-i desk.yml --base rom/Pack/A.pack//${desk} -o one/A.pack`);
  box.convert("build source --romfs rom -o two");
  box.convert(`set rom/Pack/A.pack//${desk} /Range 60 -o three/A.pack`);
  for (const pack of ["one/A.pack", "two/romfs/Pack/A.pack", "three/A.pack"])
    assert.equal(box.get(`${pack}//${desk}`, "/Range"), "60.0", pack);
});

test("info and check take every kind of file and folder", (t) => {
  const box = sandbox(t);
  box.write("table.rsizetable", emptySizeTable());
  box.write("models.sarc", sarc({ "a.bfres": Buffer.from("\0") }));
  assert.equal(box.info("table.rsizetable").format, "RESTBL");
  assert.deepEqual(box.info("models.sarc").members, ["a.bfres"]);

  box.write("mod/aoc/0010/Pack/AocMainField.pack", "");
  box.write("mod/__MACOSX/content/._a.smubin", "\0\u0005");
  box.write("mod/content/ELink2/good.belnk", box.read("wiiu.belnk"));
  box.convert("check mod");
  const cut = box.read("wiiu.belnk").subarray(0, 90);
  box.write("mod/content/ELink2/cut.belnk", cut);
  box.write("mod/content/ELink2/cut2.belnk.txt", effectsText.slice(0, -40));
  box.write("mod/content/Pack/B.pack", sarc({ "cut3.sbelnk": storedYaz0(cut) }, "big"));
  box.fails(
    "check mod",
    1,
    /cut\.belnk: .*error.*cut2\.belnk\.txt:\d+.*error.*cut3\.sbelnk: .*error/s,
  );
});

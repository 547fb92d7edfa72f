// The WebAssembly has another C library, another host and another size of pointer.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import test from "node:test";
import { nodeFiles } from "../../wasm/node/index.ts";
import { createWorkspace, must, openProject, yamlToByml } from "../../wasm/src/index.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { dictionaryPack, effectsText } from "../support/invented.mjs";
import { sha256 } from "../support/shared.mjs";
import { convert, succeeded } from "./results.mjs";

const workspace = await createWorkspace();
const TOTK = { game: "EXKing", platform: "NX" };

test("zstd gives the same bytes at every size for which it has a strategy", (t) => {
  const box = new Sandbox(t);
  box.write("ZsDic.pack.zs", dictionaryPack());
  succeeded(workspace.addDictionary(dictionaryPack()));
  for (const size of [1000, 60_000, 200_000, 900_000]) {
    const name = Array.from({ length: size / 5 }, (_, i) =>
      ((i * i) % 99_991).toString().padStart(5, "x"),
    );
    const text = effectsText.replace("ほのお", `$&${name.join("")}`);
    box.write("a.txt", text);
    box.print("-i a.txt -o a.belnk.zs -g totk --dict ZsDic.pack.zs");
    assert.ok(convert(workspace, text, "bare", TOTK).length > size);
    assert.ok(box.read("a.belnk.zs").equals(convert(workspace, text, "zstd", TOTK)), `${size}`);
  }
});

test("numbers that lie midway between floats are rounded alike", (t) => {
  const lines = [];
  for (let i = 1; i < 2000; i++) {
    const bits = (i * 1_065_353) % 0x7f000000;
    const [low, high] = new Float32Array(Uint32Array.of(bits, bits + 1).buffer);
    for (const digits of [8, 14, 16, 100]) {
      const text = ((low + high) / 2).toExponential(digits);
      lines.push(`- ${text}\n- !f64 ${text}\n`);
    }
  }
  const box = new Sandbox(t);
  box.write("a.yml", lines.join(""));
  box.print("-i a.yml -o a.byml -g totk");
  const built = yamlToByml(workspace, "a.byml", lines.join(""), {
    version: 7,
    byteOrder: "little",
  });
  assert.ok(box.read("a.byml").equals(succeeded(built)));
});

const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
const TEAPOT = "Pack/Actor/Teapot.pack.zs";
const BREW = `${TEAPOT}//Component/Brew/Teapot.example__component__BrewParam.bgyml`;
const POUCH = "RSDB/PouchActorInfo.Product.100.rstbl.byml.zs";
const MESSAGES = "Mals/USen.Product.100.sarc.zs//ActorMsg/PouchContent.msbt";
const SIZES = "System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";
const VOLUME = "Teapot/Whistle:Volume";
const inGame = (path) => `game/romfs/${path}`;

function filesOf(box) {
  const entries = readdirSync(box.folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((one) => one.isFile()).map((one) => join(one.parentPath, one.name));
  return Object.fromEntries(
    paths.map((path) => [relative(box.folder, path), sha256(readFileSync(path))]),
  );
}

test("the command and a project leave the same files", async (t) => {
  const [native, scripted] = [new Sandbox(t), new Sandbox(t)];
  for (const box of [native, scripted]) addGame(box);
  const project = must(
    await openProject({ files: nodeFiles(scripted.folder), game: "game", mod: "source" }),
  );
  const open = (path, options) => must(project.open(path, options));

  /** Gives what the command printed, and what the script returned. */
  const both = (command, script) => {
    const before = filesOf(native);
    const { status, stdout, stderr } = native.run(`${command} --romfs game`);
    assert.equal(status, 0, `${command}\n${stderr}`);
    const value = must(script());
    assert.deepEqual(filesOf(scripted), filesOf(native), command);
    if (command.includes(" -o ")) assert.notDeepEqual(filesOf(native), before, command);
    return [stdout.toString(), value];
  };
  const sameReport = (command, script) => {
    const [printed, value] = both(`${command} --json`, script);
    assert.deepEqual(value, JSON.parse(printed), command);
    return value;
  };
  const set = (mod, gamePath, path, value) =>
    both(`set ${inGame(gamePath)} ${path} ${value} -o ${mod}/romfs/${gamePath}`, () => {
      const file = open(inGame(gamePath));
      assert.equal(must(file.set(path, value)), 1);
      return file.save(`${mod}/romfs/${gamePath}`);
    });

  await t.test("converting, there and back", () => {
    for (const [path, text, binary] of [
      [SOUNDS, "sounds.txt", "sounds.sbslnk"],
      [BREW, "brew.yml", "brew.bgyml"],
      [MESSAGES, "pouch.msbt.txt", "pouch.msbt"],
      [TEAPOT, "teapot/", "Teapot.pack.zs"],
    ]) {
      const base = inGame(path);
      both(`-i ${base} -o ${text}`, () => project.convert(base, text));
      both(`-i ${text} --base ${base} -o ${binary}`, () => project.convert(text, binary, { base }));
      sameReport(`info ${binary}`, () => open(binary).info());
    }
    const wiiU = { game: "botw", platform: "wiiu" };
    both("-i a.txt -g botw -p wiiu -o a.sbelnk", () => project.convert("a.txt", "a.sbelnk", wiiU));
  });

  await t.test("setting a value in each format", () => {
    set("one", SOUNDS, VOLUME, "0.25");
    set("two", SOUNDS, "Teapot/Simmer:Bone", "Lid");
    set("one", BREW, "/Cups", "8");
    set("two", BREW, "/Whistles", "false");
    set("one", POUCH, "/Teapot/SellingPrice", "13");
    set("two", POUCH, "/Teacup/SellingPrice", "3");
    set("one", MESSAGES, "Teapot_Name", "Kettle");
    set("two", MESSAGES, "Teacup_Name", "Mug");
  });

  await t.test("diff, apply and merge in each format", () => {
    for (const [index, path] of [SOUNDS, BREW, POUCH, MESSAGES, TEAPOT].entries()) {
      const [old, one, two] = ["game", "one", "two"].map((mod) => `${mod}/romfs/${path}`);
      const name = `${index}.${basename(path)}`;
      const [printed, changes] = both(`diff ${old} ${one} --json`, () =>
        open(one).changes(open(old)),
      );
      assert.deepEqual(changes, JSON.parse(printed).changes);
      assert.equal(changes.length, 1);
      both(`diff ${old} ${one} -o ${index}.patch.txt`, () => {
        const patch = open(old).diff(open(one));
        scripted.write(`${index}.patch.txt`, must(patch));
        return patch;
      });
      both(`apply ${two} ${index}.patch.txt -o applied/${name}`, () => {
        const file = open(two, { output: `applied/${name}` });
        must(file.apply({ path: `${index}.patch.txt` }));
        return file.save();
      });
      both(`merge ${old} ${index}.patch.txt ${two} -o merged/${name}`, () => {
        const [file, ...mods] = must(project.openVersions(old, [`${index}.patch.txt`, two]));
        assert.ok(must(file.merge(mods)).merged);
        return file.save(`merged/${name}`);
      });
    }
  });

  await t.test("copy, port and sizes", () => {
    const sounds = inGame(SOUNDS);
    both(`copy ${sounds} Teapot --as Kettle --into ${sounds} -o copied.bslnk`, () => {
      const file = open(sounds);
      must(file.copyFrom(open(sounds), "Teapot", { as: "Kettle" }));
      return file.save("copied.bslnk");
    });
    both("port a.sbelnk -p switch -o ported.sbelnk", () =>
      must(open("a.sbelnk").port({ platform: "switch", output: "ported.sbelnk" })).save(),
    );
    sameReport(`sizes ${inGame(SIZES)} one -o a.rsizetable.zs`, () =>
      project.raiseSizes(inGame(SIZES), "a.rsizetable.zs", "one"),
    );
  });

  await t.test("a whole mod's diff, source, build and merge", () => {
    assert.equal(sameReport("diff game one", () => project.compare("one")).files.length, 4);
    sameReport("diff game one -o source", () => project.writeSource("source", "one"));
    sameReport("clone Teapot Kettle --slink -o source", () =>
      project.clone("Teapot", "Kettle", { ownSounds: true }),
    );
    sameReport("build source -o built", () => project.build("built"));
    sameReport("build source -o built.zip", () => project.build("built.zip"));
    sameReport("merge game built.zip two -o all", () =>
      project.mergeMods(["built.zip", "two"], "all"),
    );
    assert.equal(must(open(`all/romfs/${BREW}`).get("/Whistles"))[0].value, "false");
  });
});

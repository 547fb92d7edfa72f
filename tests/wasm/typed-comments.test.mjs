// Comments that an editor has in a file's whole text, and the source that is written from it.
import assert from "node:assert/strict";
import { globSync, readFileSync, statSync } from "node:fs";
import test from "node:test";
import { nodeFiles } from "../../wasm/node/index.ts";
import { Bridge, decodeText } from "../../wasm/src/bridge.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";

const FILES = [
  ["RSDB/PouchActorInfo.Product.100.rstbl.byml.zs"],
  ["SLink2/slink2.Product.100.bslnk.zs"],
  ["Pack/Actor/Teapot.pack.zs", "Component/Brew/Teapot.example__component__BrewParam.bgyml"],
  ["Mals/USen.Product.100.sarc.zs", "ActorMsg/PouchContent.msbt"],
];
const SEEDS = Number(process.env.LINKWRIGHT_SEEDS ?? 12);

test("wherever comments are typed, the source has each once and builds the same", async (t) => {
  const box = new Sandbox(t);
  addGame(box);
  const bridge = await Bridge.create({}, nodeFiles(box.folder));
  const ask = (name, request) => bridge.expect(name, request);
  ask("mount", { game: ["game"] });
  const textOf = (top, steps) => {
    const [document] = ask("open", {
      file: { path: `${top}/romfs/${steps.join("//")}` },
    }).documents;
    return decodeText(ask("save", { document, kind: "text" }));
  };
  const changes = [
    ["/Teapot/SellingPrice", "77"],
    ["Teapot/Whistle:Volume", "0.125"],
    ["/Mine", "7"],
  ];
  for (const [index, [path, value]] of changes.entries()) {
    const [file, ...members] = FILES[index];
    box.write(`mod/romfs/${file}`, box.read(`game/romfs/${file}`));
    const place = [`mod/romfs/${file}`, ...members].join("//");
    const [document] = ask("open", { file: { path: place } }).documents;
    ask("edit", { steps: [{ document, path, value }] });
    ask("write", { outputs: [{ document, path: place }] });
  }
  const texts = FILES.map((steps, index) => ({
    before: textOf("game", steps),
    lines: textOf(index < changes.length ? "mod" : "game", steps).split("\n"),
  }));
  const expected = ask("compareMod", { mod: "mod" }).changes;
  assert.equal(expected.length, changes.length);

  for (let seed = 1; seed <= SEEDS; seed += 1) {
    let state = seed;
    const below = (limit) => {
      state = (state * 48271) % 2147483647;
      return state % limit;
    };
    const comments = [];
    const typed = FILES.map(([path, ...members], index) => {
      const lines = [...texts[index].lines];
      for (let left = 4; left > 0; left -= 1) {
        const comment = `# note ${comments.length}: {"it's é`;
        comments.push(comment);
        const at = below(lines.length);
        // A message's own lines have no comments at their ends.
        if (index < changes.length && below(2) && !lines[at].includes("#"))
          lines[at] += `  ${comment}`;
        else lines.splice(at, 0, comment);
      }
      return { path, option: "", members, before: texts[index].before, text: lines.join("\n") };
    });
    const output = `source${seed}`;
    ask("writeSource", { mod: "mod", output, typed });
    const all = globSync(`${box.path(output)}/**`)
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, "utf8"))
      .join("\n");
    for (const comment of comments)
      assert.equal(all.split(comment).length, 2, `seed ${seed}: ${comment}`);
    assert.deepEqual(ask("compareMod", { mod: output }).changes, expected, `seed ${seed}`);
  }
});

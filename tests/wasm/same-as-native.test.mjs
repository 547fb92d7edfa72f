// The WebAssembly has another C library, and only a part of zstd.
import assert from "node:assert/strict";
import test from "node:test";
import { createWorkspace, yamlToByml } from "../../wasm/src/index.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { dictionaryPack, effectsText } from "../support/invented.mjs";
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
    box.print("-i a.txt -o a.belnk.zs --dict ZsDic.pack.zs");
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

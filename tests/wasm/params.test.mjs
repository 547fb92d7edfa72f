import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { bymlToYaml, createWorkspace, yamlToByml } from "../../wasm/src/index.ts";
import { needsShared, projectRoot, sharedPath } from "../support/shared.mjs";
import { failed, succeeded } from "./results.mjs";

function withFiles(params, read, call) {
  for (;;) {
    const result = call();
    if (result.error?.kind !== "needs-files") return result;
    for (const path of result.error.paths) params.supply(path, read(path));
  }
}

test("resolve asks for the files that it needs, and sees one that is supplied again", async () => {
  const { params } = await createWorkspace();
  const schema = readFileSync(join(projectRoot, "tests/param/lamp.schema.json"));
  assert.deepEqual(succeeded(params.addSchema("s.json", schema)), {
    classes: 3,
    hasResolveTypes: true,
    missing: [],
  });
  failed(params.addSchema("s.json", Buffer.from("{")), "invalid");

  const [child, base] = ["Child.demo__Lamp.bgyml", "Base.demo__Lamp.bgyml"];
  const files = { [child]: "$parent: Work/Base.demo__Lamp.gyml", [base]: "Range: 5.0" };
  const read = (path) => (path in files ? Buffer.from(files[path]) : null);
  const resolve = (path = child) => withFiles(params, read, () => params.resolve(path));
  assert.deepEqual(failed(params.resolve(child), "needs-files").paths, [child]);

  const { values, origins, ancestors } = succeeded(resolve());
  assert.deepEqual([values.Range, values.Id, ancestors], [5, "18446744073709551615", [base]]);
  assert.deepEqual(origins["/Range"], { from: "ancestor", file: base });

  params.supply(base, Buffer.from("Range: 6.0"));
  assert.equal(succeeded(resolve()).values.Range, 6);
  params.supply(base, null);
  assert.deepEqual(succeeded(resolve()).origins["/Range"], { from: "default", incomplete: true });
  params.forget();
  assert.equal(succeeded(resolve()).values.Range, 5);
  assert.match(failed(resolve("Gone.pack//A.x.bgyml"), "invalid").message, /no such file/);
});

test("a real actor is read with the dictionary that it asks for", needsShared, async () => {
  const { params } = await createWorkspace();
  const read = (path) => {
    const file = sharedPath(`corpus/totk/romfs/${path}`);
    return existsSync(file) ? readFileSync(file) : null;
  };
  const pack = "Pack/Actor/Weapon_Shield_001_NoBurned.pack.zs";
  const { elink, slink } = succeeded(withFiles(params, read, () => params.actor(pack)));
  assert.deepEqual([elink, slink], ["Weapon_Shield", "Weapon_Shield_Wood"]);
});

test("with its path, a parameter file's whole number takes its parent's type", async () => {
  const workspace = await createWorkspace();
  workspace.params.supply("Base.demo__Lamp.bgyml", Buffer.from("Range: 5.0"));
  const text = "$parent: Work/Base.demo__Lamp.gyml\nRange: 6\n";
  const stored = (path) => {
    const target = { version: 7, byteOrder: "little", path };
    const bytes = succeeded(yamlToByml(workspace, "a.byml", text, target));
    return /Range: ([\d.]+)/.exec(succeeded(bymlToYaml(workspace, "a.bgyml", bytes)).text)[1];
  };
  assert.deepEqual([stored(undefined), stored("Child.demo__Lamp.bgyml")], ["6", "6.0"]);
});

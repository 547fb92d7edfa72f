// Installs the package into an empty folder, as its users do.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, globSync, readFileSync, symlinkSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import test from "node:test";
import { isSpeltAs, toPosix, toWindows } from "../../wasm/node/files.ts";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "../support/game.mjs";
import { projectRoot } from "../support/shared.mjs";

// `scripts/test git` names the repository instead.
const source =
  process.env.LINKWRIGHT_PACKAGE ?? globSync(join(projectRoot, "build/package/*.tgz"))[0];

test("the installed package", async (t) => {
  assert.ok(source, "scripts/build has not made the package");
  const box = new Sandbox(t);
  const run = (program, ...words) =>
    execFileSync(program, words, { cwd: box.folder, encoding: "utf8" });
  box.write("package.json", JSON.stringify({ type: "module" }));
  run("npm", "install", "--no-audit", "--no-fund", source);
  const xlink = box.path("node_modules/.bin/xlink");
  box.write("my 音/sounds.txt", readFileSync(join(projectRoot, "site/examples/sounds.txt")));

  await t.test("has a command that does what the native one does", () => {
    run(xlink, "-i", "my 音/sounds.txt", "-o", "new/folder/sounds.bslnk", "-g", "totk");
    const native = box.print(["-i", "my 音/sounds.txt", "-o", "-", "-g", "totk"]);
    assert.deepEqual(box.read("new/folder/sounds.bslnk"), native);
    const piped = execFileSync(xlink, ["-i", "-", "-o", "-"], { input: native });
    assert.deepEqual(piped, box.print("-i new/folder/sounds.bslnk -o -"));

    for (const words of [["info", "missing.bin"], ["--bogus"]]) {
      const { status, stderr } = spawnSync(xlink, words, { cwd: box.folder, encoding: "utf8" });
      const expected = box.run(words);
      assert.deepEqual([status, stderr], [expected.status, expected.stderr]);
    }
  });

  await t.test("has an import that type-checks and runs", () => {
    copyFileSync(join(import.meta.dirname, "script.ts"), box.path("script.ts"));
    const types = ["--types", "node", "--typeRoots", join(projectRoot, "node_modules/@types")];
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", ...types, "script.ts");
    assert.deepEqual(JSON.parse(run("node", "script.js", "my 音/sounds.txt")), {
      set: 2,
      patched: "0.25",
      conflicts: ["Teapot/Whistle:Volume"],
      merged: ["2.0", '"@Blank"'],
    });
  });

  await t.test("runs the manual's script", () => {
    const manual = readFileSync(join(projectRoot, "docs/scripting.md"), "utf8");
    const [, script, printed] = /^```js\n(.*?)^```\n\n```text\n(.*?)^```/ms.exec(manual);
    addGame(box);
    box.write("manual.ts", script);
    const types = ["--types", "node", "--typeRoots", join(projectRoot, "node_modules/@types")];
    run("tsc", "--strict", "--module", "nodenext", "--target", "es2022", ...types, "manual.ts");
    assert.equal(run("node", "manual.js"), printed);
    const built = "my-mod.zip/romfs/SLink2/slink2.Product.100.bslnk.zs";
    assert.equal(box.print(`get ${built} Teapot/Whistle:Volume`).toString(), "0.5\n");
  });

  await t.test("serves the site, and nothing else", async () => {
    const server = spawn(xlink, ["serve", "--port", "0"]);
    t.after(() => server.kill());
    const [said] = await once(server.stdout, "data");
    const url = new URL(/http:\S+/.exec(said)[0]);
    const page = await (await fetch(url)).text();
    const script = await fetch(new URL(/src="(\S+\.js)"/.exec(page)[1], url));
    assert.equal(script.headers.get("content-type"), "text/javascript");
    const [outside] = await once(get(url, { path: "/../../package.json" }), "response");
    assert.equal(outside.resume().statusCode, 404);
    const second = spawnSync(xlink, ["serve", "--port", url.port], { encoding: "utf8" });
    assert.deepEqual([second.status, second.stderr.includes("in use")], [1, true]);
  });
});

test("Windows paths go to the form that the C++ library takes, and back", () => {
  for (const [windows, posix, back] of [
    ["C:\\My mod\\a.txt", "/C:/My mod/a.txt", "C:/My mod/a.txt"],
    ["d:\\", "/d:/", "d:/"],
    ["\\\\nas\\dump\\a", "/UNC:/nas/dump/a", "//nas/dump/a"],
    ["mod\\a.txt", "mod/a.txt", "mod/a.txt"],
  ]) {
    assert.deepEqual([toPosix(windows), toWindows(posix)], [posix, back]);
  }
  assert.equal(toWindows("/C:"), "C:/");
});

test("where a file is found in any letter case, its own spelling is told from others", (t) => {
  // A link stands in for such a file system.
  const box = new Sandbox(t);
  box.write("Pack/Teapot.pack", "");
  symlinkSync("Pack", box.path("pack"));
  symlinkSync("Pack", box.path("Elsewhere"));
  t.mock.property(process, "platform", "darwin");
  const spelt = (folder) => isSpeltAs(box.folder, `${folder}/Teapot.pack`);
  assert.deepEqual(["Pack", "pack", "Elsewhere"].map(spelt), [true, false, true]);
});

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import test from "node:test";
import { needsShared, readShared, realDatabases, sha256, sharedPath } from "../support/shared.mjs";
import { Sandbox, xlinkPath } from "./sandbox.mjs";

for (const [path, expected] of realDatabases) {
  test(`${path} prints as the reference tool prints it, and comes back`, needsShared, (t) => {
    const box = new Sandbox(t);
    const name = path.split("/").at(-1);
    box.convert(["-i", sharedPath(path), "-o", "real.txt"]);
    assert.equal(sha256(box.read("real.txt")), expected);
    box.convert(["-i", "real.txt", "--base", sharedPath(path), "-o", name]);
    assert.ok(box.read(name).equals(readShared(path)));
  });
}

test("one sword's volume is changed through a fragment", needsShared, (t) => {
  const box = new Sandbox(t);
  box.write("SLink2DB.sbslnk", readShared("corpus/botw/SLink2DB.sbslnk"));
  const sword = box.textOf("SLink2DB.sbslnk --user Weapon_Sword_070");
  const quieter = sword.replace(/ Volume = [\d.]+\n/, " Volume = 0.125\n");
  assert.notEqual(quieter, sword);
  box.write("sword.txt", quieter);
  box.convert("-i sword.txt --base SLink2DB.sbslnk -o mod/SLink2DB.sbslnk");
  assert.equal(box.textOf("mod/SLink2DB.sbslnk --user Weapon_Sword_070"), quieter);
  assert.partialDeepStrictEqual(box.info("mod/SLink2DB.sbslnk"), {
    layers: ["Yaz0"],
    users: 1291,
    rebuildsExactly: true,
  });
});

const lacksPython = spawnSync("python3", ["--version"]).status !== 0 && "python3 is absent";

for (const mode of ["damaged", "typed", "mistakes"]) {
  test(`the stress tool finds no fault: ${mode}`, { skip: needsShared.skip || lacksPython }, () => {
    const tool = sharedPath("tools/xlink_stress.py");
    const sample = sharedPath("corpus/botw/eight-users.bslnk");
    const options = ["--game", "uking", "--platform", "cafe", "--verbose"];
    const run = spawnSync("python3", [tool, xlinkPath, sample, mode, ...options]);
    assert.equal(run.status, 0, `${run.stdout}${run.stderr}`);
  });
}

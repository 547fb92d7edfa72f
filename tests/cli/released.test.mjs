// What users have from release 0.1.0 keeps working.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { emptySizeTable } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";
import { examplesIn, replay } from "./transcripts.mjs";

const released = join(projectRoot, "tests/released");

function sandboxWith(t, folder) {
  const box = new Sandbox(t);
  cpSync(join(released, folder), box.folder, { recursive: true });
  return box;
}

test("a released patch gives the mod that it was made from", (t) => {
  const box = sandboxWith(t, "patch");
  box.convert("apply game.bslnk mod.patch.txt -o again.bslnk");
  // The release did not keep up the count in the header that is shown as Unknown.
  const { changes } = JSON.parse(box.print("diff mod.bslnk again.bslnk --json"));
  assert.deepEqual(
    changes.filter(({ path }) => !path.endsWith(":Unknown")),
    [],
  );
  assert.match(box.print("diff game.bslnk again.bslnk").toString(), /Samovar.*Volume = 0\.5/s);
});

test("a released unpacked folder is its game, and takes edits", (t) => {
  const box = sandboxWith(t, "tree");
  box.convert("-i unpacked --base game -o mod");
  assert.ok(!existsSync(box.path("mod")));

  for (const path of box.filesIn("unpacked").filter((one) => /\.(yml|zs\.txt)$/.test(one))) {
    box.edit(`unpacked/${path}`, /Weight: 2\.0|Scale = 0\.5|Small/, (found) =>
      found.replace(/\d\.\d/, "4.5").replace("Small", "Tiny"),
    );
  }
  box.convert("-i unpacked --base game -o mod");
  assert.deepEqual(box.info("mod/Pack/A.pack.zs").members, box.info("game/Pack/A.pack.zs").members);
  const { changes } = JSON.parse(box.print("diff game/Pack/A.pack.zs mod/Pack/A.pack.zs --json"));
  assert.deepEqual(
    changes.map(({ path, after }) => `${path} ${after}`),
    Array(7).fill("/Weight 4.5"),
  );
  assert.equal(box.get("mod/ELink2/elink2.belnk.zs", "Torch/Glow:Scale"), "4.5");
  assert.equal(box.get("mod/RSDB/Tag.Product.100.rstbl.byml", "/ActorTags/Mug"), "[Tiny]");
});

// Some messages have gone with their causes: a whole number is now stored as the float that the game
// reads, and a file beside a mod's romfs is known to need no entry.
const reworded = [
  [/^edit\.yml:3:9: warning: this is an integer.*\n.*\n.*\n/m, ""],
  [/^Slip\S*:1:8: error: Range takes a float.*\n.*\n.*\n1 error.*\n/m, ""],
  [/(?<=^skipped {2}README\.txt: ).*/m, ""],
];

const pages = readdirSync(join(released, "manual")).filter((name) => name.endsWith(".md"));
for (const page of pages) {
  test(`the released examples of ${page} do what they showed`, (t) => {
    const box = new Sandbox(t);
    box.write("sounds.txt", readFileSync(join(released, "manual/sounds.txt")));
    box.write("table.rsizetable", emptySizeTable());
    const plain = (text) => reworded.reduce((all, [from, to]) => all.replace(from, to), text);
    for (const { file, content } of examplesIn(
      readFileSync(join(released, "manual", page), "utf8"),
    )) {
      if (file) box.write(file, content);
      else assert.equal(plain(replay(box, content)), plain(content));
    }
  });
}

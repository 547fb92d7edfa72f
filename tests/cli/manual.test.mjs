// Runs the examples of the manual. A `text file=NAME` block is written to that file, and each line of
// a `console` block that starts with "$ " must print the lines that follow it.
// Each page starts with sounds.txt, and the example game in game/romfs.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { addGame } from "../support/game.mjs";
import { projectRoot } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";
import { examplesIn, replay } from "./transcripts.mjs";

for (const page of readdirSync(join(projectRoot, "docs")).filter((name) => name.endsWith(".md"))) {
  const markdown = readFileSync(join(projectRoot, "docs", page), "utf8");
  const blocks = examplesIn(markdown);
  if (blocks.length === 0) continue;
  test(`the examples of ${page} do what it shows`, (t) => {
    const box = new Sandbox(t);
    box.write("sounds.txt", readFileSync(join(projectRoot, "site/examples/sounds.txt")));
    addGame(box);
    for (const { file, content } of blocks) {
      if (file) box.write(file, content);
      else assert.equal(replay(box, content), content);
    }
  });
}

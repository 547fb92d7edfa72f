// Runs the examples of the manual. A `text file=NAME` block is written to that file, and each line of
// a `console` block that starts with "$ " must print the lines that follow it.
// Each page starts with sounds.txt, an empty size table, and the example game in game/romfs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import test from "node:test";
import { addGame } from "../support/game.mjs";
import { emptySizeTable } from "../support/invented.mjs";
import { projectRoot } from "../support/shared.mjs";
import { Sandbox, xlinkPath } from "./sandbox.mjs";

const environment = {
  ...process.env,
  PATH: dirname(xlinkPath) + delimiter + process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

function replay(box, transcript) {
  let actual = "";
  for (const line of transcript.split("\n").filter((one) => one.startsWith("$ "))) {
    const run = spawnSync("bash", ["-c", `exec 2>&1; ${line.slice(2)}`], {
      cwd: box.folder,
      env: environment,
    });
    const output = run.stdout.toString();
    assert.equal(run.status, output.includes("error: ") ? 1 : 0, `${line}\n${output}`);
    actual += `${line}\n${output}`;
  }
  return actual;
}

for (const page of readdirSync(join(projectRoot, "docs")).filter((name) => name.endsWith(".md"))) {
  const markdown = readFileSync(join(projectRoot, "docs", page), "utf8");
  const blocks = [...markdown.matchAll(/^```(?:console|text file=(\S+))\n(.*?)^```$/gms)];
  if (blocks.length === 0) continue;
  test(`the examples of ${page} do what it shows`, (t) => {
    const box = new Sandbox(t);
    box.write("sounds.txt", readFileSync(join(projectRoot, "site/examples/sounds.txt")));
    box.write("table.rsizetable", emptySizeTable());
    addGame(box);
    for (const [, file, content] of blocks) {
      if (file) box.write(file, content);
      else assert.equal(replay(box, content), content);
    }
  });
}

// Runs the examples of a manual page. A `text file=NAME` block is written to that file, and each
// line of a `console` block that starts with "$ " is run.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import { xlinkPath } from "./sandbox.mjs";

const environment = {
  ...process.env,
  PATH: dirname(xlinkPath) + delimiter + process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export function examplesIn(markdown) {
  return [...markdown.matchAll(/^```(?:console|text file=(\S+))\n(.*?)^```$/gms)].map(
    ([, file, content]) => ({ file, content }),
  );
}

/** Gives the transcript as it comes out. */
export function replay(box, transcript) {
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

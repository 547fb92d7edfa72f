import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { projectRoot } from "../support/shared.mjs";
import { Sandbox } from "./sandbox.mjs";

const sounds = join(projectRoot, "site/examples/sounds.txt");

test("plays reports as JSON", (t) => {
  const box = new Sandbox(t);
  const ask = (...words) => JSON.parse(box.print(["plays", sounds, ...words, "--json"]));
  const [cry] = ask("Gulls", "Cry").causes;
  assert.deepEqual(
    cry.steps.map(({ type, asset, chance }) => [type, asset, chance]),
    [
      ["Random", undefined, 1],
      ["Asset", "Gull_Squawk", 0.75],
      ["Asset", "Gull_StoleYourChips", 0.25],
    ],
  );
  const { min, max, mean } = cry.steps[1].params.find(({ name }) => name === "Delay");
  assert.deepEqual([min, max, mean], [0, 30, 6]);

  const { causes } = ask("HarbourCat", "--set", "Body=WalkSlowly", "--before", "Body=Nap");
  const fired = causes.filter(({ fires }) => fires === "yes");
  assert.deepEqual(
    fired.map(({ title, moment, start, end }) => [title, moment, start, end]),
    [
      ["Body/Walk*", "frames", 4, 6],
      ["Body/Nap", "leave", undefined, undefined],
    ],
  );
});

test("plays names what it cannot find", (t) => {
  const box = new Sandbox(t);
  box.fails(["plays", sounds, "Gull"], 1, /no user 'Gull'; did you mean 'Gulls'/);
  box.fails(["plays", sounds, "Gulls", "cry"], 1, /no key 'cry'; did you mean 'Cry'/);
  box.fails(["plays", sounds, "Teapot", "--set", "heat=1"], 1, /did you mean 'Heat'/);
  box.fails(["plays", sounds, "Teapot", "--set", "Heat=1,5"], 1, /takes a number/);
  box.fails(["plays", sounds, "Teapot", "--set", "Heat"], 2, /PROPERTY=VALUE/);
  box.fails(["plays", sounds, "Lighthouse", "--set", "Weather=fog"], 0, /warning: .*'Fog'/);
});

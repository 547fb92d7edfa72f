// Whole mods and whole games, against the time that `zstd -d` takes on one side's files.
import { rmSync } from "node:fs";
import { actorName, inventPacks, largeParts, put, smallParts } from "./games.mjs";

const TABLE = "romfs/RSDB/ActorInfo.Product.100.rstbl.byml.zs";
export const patchOf = (steps) =>
  `BymlPatch: 1\nSteps:\n${steps.map((step) => `- ${step}\n`).join("")}`;

const games = [
  {
    title: "1,000 packs",
    make(runner, native) {
      const parts = largeParts(runner, native, ".bgyml");
      inventPacks(runner, "mods/game", parts, 1000);
      inventPacks(runner, "mods/packed", parts, 1000, 1);
      inventPacks(runner, "mods/saved", largeParts(runner, native, ".byml"), 1000);
    },
    jobs: {
      "diff, all packed again": "diff mods/game mods/packed",
      "diff, every member saved again": "diff mods/game mods/saved",
    },
  },
  {
    title: "15,000 packs",
    make: (runner, native) => inventPacks(runner, "mods/game", smallParts(runner, native), 15000),
    jobs: {
      "find a text that is nowhere": "find mods/game Samovar",
      "find a text in one pack": "find mods/game actor_00042",
      "find references to one file": "find mods/game Actor_00042.demo__Model.bgyml --references",
      "find a text in every pack": "find mods/game Part7/Default",
    },
  },
];

export function* measureMods(runner, native, runs) {
  for (const { title, make, jobs } of games) {
    make(runner, native);
    const floor = runner.measure("zstd -d -q -f -r mods/game -o /dev/null".split(" "), runs, false);
    for (const [job, words] of Object.entries(jobs)) {
      const { seconds, mebibytes } = runner.measure(native(words), runs, false);
      yield { title: `${title}: ${job}`, seconds, factor: seconds / floor.seconds, mebibytes };
    }
    rmSync(runner.path("mods"), { recursive: true });
  }
}

/** A game with one table, and mods that each change and add rows all over it. */
function tableWithMods(runner, name, rows, mods, step) {
  const row = (i) =>
    `- {__RowId: ${actorName(i)}, Heap: ${i * 7}, Model: M${i % 900}, Scale: 1.5}\n`;
  put(runner, `${name}.yml`, Array.from({ length: rows }, (_, i) => row(i)).join(""));
  const commands = [`-i @.yml -g totk --no-dict -o @-game/${TABLE}`];
  for (let mod = 0; mod < mods; mod++) {
    const steps = [];
    for (let i = mod; i < rows; i += step) {
      steps.push(
        `{set: /${actorName(i)}/Heap, to: 1}`,
        `{copy: /${actorName(i)}, as: ${actorName(i)}b}`,
      );
    }
    put(runner, `${name}-source${mod}/${TABLE}.patch.yml`, patchOf(steps));
    commands.push(`build @-source${mod} --romfs @-game -o @-mod${mod}`);
  }
  return commands;
}

function packsWithMods(runner, name, scale, native) {
  inventPacks(runner, `${name}-game`, smallParts(runner, native), 100 * scale);
  return [0, 1].map((mod) => {
    for (let i = 0; i < 100 * scale; i++) {
      const member = `Component/Part${mod}/${actorName(i)}.demo__Part${mod}.bgyml`;
      const file = `${name}-source${mod}/romfs/Pack/Actor/${actorName(i)}.pack.zs/${member}.patch.yml`;
      put(runner, file, patchOf(["{set: /Extra, to: 1}"]));
    }
    return `build @-source${mod} --romfs @-game -o @-mod${mod}`;
  });
}

const modJobs = {
  diff: "diff @-game @-mod0",
  "diff to a source": "diff @-game @-mod0 -o out",
  build: "build @-source0 --romfs @-game -o out",
  merge: "merge @-game @-mod0 @-mod1 -o out",
};

/** For the table of growth. */
export const modShapes = [
  {
    title: "A table of 10,000 rows",
    make: (runner, name, scale) => tableWithMods(runner, name, 10000 * scale, 2, 20),
    jobs: modJobs,
  },
  { title: "A mod of 100 packs", make: packsWithMods, jobs: modJobs },
  {
    title: "5 mods of one table",
    make: (runner, name, scale) => tableWithMods(runner, name, 10000, 5 * scale, 100),
    jobs: {
      merge: (scale) =>
        `merge @-game ${Array.from({ length: 5 * scale }, (_, i) => `@-mod${i}`).join(" ")} -o out`,
    },
  },
];

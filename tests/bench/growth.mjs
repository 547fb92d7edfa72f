// How time and memory grow when an input grows tenfold.
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { modShapes } from "./mods.mjs";
import {
  hugeClass,
  hugeUser,
  multiplied,
  patchesOfOneUser,
  plainUser,
  similarUsers,
} from "./shapes.mjs";

const wiiU = "-g botw -p wiiu";

/** Each works on the files that a shape has made, whose names start with `@`. */
const databaseJobs = {
  "to text": "-i @.bslnk -o out.txt",
  "to binary": `-i @.txt -o out.bslnk ${wiiU}`,
  diff: "diff @.bslnk @a.bslnk",
  "diff to a patch": "diff @.bslnk @a.bslnk -o out.patch",
  merge: "merge @.bslnk @a.bslnk @b.bslnk -o out.bslnk",
};

/** Two mods that edit hundreds of the same users. */
export const modding = [
  "set @.bslnk */*1*:Volume 0.125 -o @a.bslnk",
  "set @.bslnk */*1*:Lpf 0.125 -o @b.bslnk",
];

/** Gives the commands that make a database `scale` times the size of the runner's db.txt. */
export function copiesOfDatabase(runner, name, scale) {
  for (const piece of multiplied(readFileSync(runner.path("db.txt"), "utf8"), scale)) {
    appendFileSync(runner.path(`${name}.txt`), piece);
  }
  return [`-i @.txt -o @.bslnk ${wiiU}`];
}

const inventedWithMods = (invent) => (runner, name, scale) =>
  ["", "a", "b"].map((mod) => {
    writeFileSync(runner.path(`${name}${mod}.txt`), invent(scale, mod));
    return `-i @${mod}.txt -o @${mod}.bslnk ${wiiU}`;
  });

function packOfMembers(runner, name, scale) {
  const folder = runner.path(`${name}-new/All.pack`);
  mkdirSync(folder, { recursive: true });
  mkdirSync(runner.path(`${name}-none`));
  for (let i = 0; i < 1000 * scale; i++) writeFileSync(`${folder}/${i}.bgyml.yml`, `Value: ${i}\n`);
  return ["-i @-new --base @-none -o @-romfs"];
}

const stepKinds = Object.keys(patchesOfOneUser(0));

function userWithPatches(runner, name, scale) {
  writeFileSync(runner.path(`${name}.txt`), plainUser(1500 * scale));
  for (const [i, { text }] of Object.values(patchesOfOneUser(1500 * scale)).entries()) {
    writeFileSync(runner.path(`${name}${i}.patch.txt`), text);
  }
  return [`-i @.txt -o @.bslnk ${wiiU}`];
}

const shapes = [
  {
    title: "The sound database",
    make: (...words) => [...copiesOfDatabase(...words), ...modding],
    jobs: { ...databaseJobs, "find e": "find @.bslnk e" },
  },
  {
    title: "One user of 2,400 call tables",
    make: inventedWithMods((scale, mod) => hugeUser(1200 * scale, { mod })),
    jobs: databaseJobs,
  },
  {
    title: "The same, all with one key",
    make: inventedWithMods((scale, mod) => hugeUser(1200 * scale, { mod, equalKeys: true })),
    jobs: databaseJobs,
  },
  {
    title: "A patch of 1,500 steps into one user",
    make: userWithPatches,
    jobs: Object.fromEntries(
      stepKinds.map((kind, i) => [kind, `apply @.bslnk @${i}.patch.txt -o out.bslnk`]),
    ),
  },
  {
    title: "1,000 similar users, all renamed",
    make: inventedWithMods((scale, mod) =>
      similarUsers(1000 * scale, `User${mod}`, mod ? 0.25 : 0.5),
    ),
    jobs: { diff: databaseJobs.diff, check: "check @a.bslnk --base @.bslnk" },
  },
  {
    title: "A pack of 1,000 members",
    make: packOfMembers,
    jobs: { unpack: "-i @-romfs -o out", build: "-i @-new --base @-none -o out" },
  },
  {
    title: "A schema class of 2,000 members",
    make: (runner, name, scale) => {
      const { schema, text } = hugeClass(2000 * scale);
      writeFileSync(runner.path(`${name}.json`), schema);
      writeFileSync(runner.path(`${name}.demo__Huge.bgyml.yml`), text);
      return [];
    },
    jobs: { check: "check @.demo__Huge.bgyml.yml --schema @.json" },
  },
  ...modShapes,
];

/** Gives `{ title, small, large }` for each job, each as the runner measures it. */
export function* measureGrowth(runner, native, runs, only) {
  for (const { title, make, jobs } of shapes.filter((shape) => shape.title.includes(only))) {
    const [small, large] = [1, 10].map((scale) => {
      mkdirSync(runner.path("shape"));
      const named = (words) => native(words.replaceAll("@", "shape/x"));
      for (const words of make(runner, "shape/x", scale, native)) runner.seconds(named(words));
      const results = Object.values(jobs).map((words) =>
        runner.measure(named(typeof words === "function" ? words(scale) : words), runs, false),
      );
      rmSync(runner.path("shape"), { recursive: true });
      return results;
    });
    yield* Object.keys(jobs).map((job, i) => ({
      title: `${title}: ${job}`,
      small: small[i],
      large: large[i],
    }));
  }
}

// How long a script takes that reads or sets many values, one call each.
import { readFileSync } from "node:fs";
import { median } from "./runner.mjs";

const CALLS = 45_000;

/** Gives `{ title, seconds }` for each job. A time includes making the edited binary. */
export async function measureValues(runner, runs) {
  const { createWorkspace, must, openProject } = await import("../../dist/src/index.js");
  const { nodeFiles } = await import("../../dist/node/index.js");
  const inWorkspace = async (name) =>
    must((await createWorkspace()).open(name, readFileSync(runner.path(name))));
  const inProject = async (name) =>
    must(must(await openProject({ files: nodeFiles(runner.folder) })).open(name));

  const database = await inProject("db.bslnk");
  const pathsIn = (file, path) => must(file.get(path)).map((found) => found.path);
  const volumes = pathsIn(database, "*/**:Volume");
  const userOf = (path) => path.split("/")[0];
  const [largest] = [...Map.groupBy(volumes, userOf).values()].sort((a, b) => b.length - a.length);
  const numbers = must((await inProject("actors.byml")).get("/Actors/*/*"))
    .filter(({ value }) => /^\d+$/.test(value))
    .map(({ path }) => path);

  const setVolume = (file, path, i) => file.set(path, (i % 1000) / 1000);
  const setNumber = (file, path, i) => file.set(path, i);
  const get = (file, path) => file.get(path);
  const jobs = [
    ["Set volumes, in a project's file", inProject, "db.bslnk", volumes, setVolume],
    ["The same, all in the largest user", inProject, "db.bslnk", largest, setVolume],
    ["Set volumes, in a workspace's document", inWorkspace, "db.bslnk", volumes, setVolume],
    ["Get volumes", inProject, "db.bslnk", volumes, get],
    ["Set numbers in ActorInfo", inProject, "actors.byml", numbers, setNumber],
    ["Get numbers in ActorInfo", inProject, "actors.byml", numbers, get],
  ];
  const rows = [];
  for (const [title, open, name, paths, call] of jobs) {
    const times = [];
    for (let run = 0; run < runs; run++) {
      const file = await open(name);
      const start = performance.now();
      for (let i = 0; i < CALLS; i++) must(call(file, paths[i % paths.length], i));
      must(open === inWorkspace ? file.save("bare") : file.bytes("bare"));
      times.push((performance.now() - start) / 1000);
    }
    rows.push({ title, seconds: median(times) });
  }
  return rows;
}

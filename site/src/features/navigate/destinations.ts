// What Go to knows of a whole project: actors, users, files and members.

import { placeOfActor, shortName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import type { Entry } from "../../model/entry.ts";
import type { Project } from "../../model/project.ts";
import type { ActorRow, LandmarkName, Module } from "../../platform/core/types.ts";
import { iconOf, MODULE_TITLES } from "../../ui/labels.ts";
import { toast } from "../../ui/notices.tsx";
import { bestMatches, type Choice } from "../../ui/quick-pick.tsx";
import { showPlace } from "../../workbench/opening/show-place.ts";
import { type AllFiles, allFiles, entryOf } from "./all-files.ts";
import { MemberIndex } from "./member-index.ts";

/** More of one kind than a list shows. */
const ENOUGH = 100;
/** Of these, those whose own names match best are listed. */
const MOST_MEMBERS = 5000;
const COLUMNS = { ELink: "elink", SLink: "slink" } as const;

const answers = new WeakMap<object, Map<string, Promise<unknown>>>();

function once<T>(about: object, question: string, ask: () => Promise<T>): Promise<T> {
  const known = answers.get(about) ?? new Map<string, Promise<unknown>>();
  answers.set(about, known);
  if (!known.has(question)) known.set(question, ask());
  return known.get(question) as Promise<T>;
}

async function show(project: Project, file: string, path = ""): Promise<void> {
  const entry = await entryOf(project, file);
  if (entry) await showPlace(entry, path);
  else toast(`${file} is not there.`);
}

/** Reads one of the files that a game has only one of, without opening it in the project. */
async function readLandmark<T>(
  { folder }: Project,
  landmark: LandmarkName,
  read: (file: { name: string; bytes: Uint8Array; member?: string }) => Promise<T[]>,
): Promise<T[]> {
  const [name, member] = folder?.landmark(landmark)?.split("//") ?? [];
  const bytes = name && (await (await folder?.entry(name))?.draft().catch(() => undefined));
  return name && bytes ? once(bytes, landmark, () => read({ name, bytes, member })) : [];
}

function actorRows(project: Project): Promise<ActorRow[]> {
  return readLandmark(project, "actors", async (file) => {
    const rows = await project.session.core.call("params.actorRows", file);
    return rows.ok ? rows.value : [];
  });
}

async function userTitles(project: Project, module: Module): Promise<string[]> {
  const { session } = project;
  const open = project.listedDatabases.find(({ info }) => info.module === module);
  if (open) return open.pages.userTitles;
  return readLandmark(project, module, async (source) => {
    const opened = await session.openDatabase(source);
    if (opened.ok) await session.release(opened.value);
    return opened.ok ? opened.value.pages.userTitles : [];
  });
}

/** An actor without a pack has only its row. */
async function showActor(project: Project, actor: string): Promise<void> {
  const entry = await entryOf(project, placeOfActor(actor));
  if (entry) await showPlace(entry, "");
  else await show(project, project.folder?.landmark("actors") ?? "", `/${actor}`);
}

async function actorsAndUsers(project: Project, typed: string): Promise<Choice[]> {
  const rows = await actorRows(project);
  const best = (names: string[]): string[] =>
    bestMatches([...new Set(names)], typed, (name) => name).slice(0, ENOUGH);
  const choices: Choice[] = best(rows.map(({ actor }) => actor)).map((label) => ({
    label,
    detail: "actor",
    icon: "user",
    run: () => showActor(project, label),
  }));
  for (const module of ["ELink", "SLink"] as const) {
    const file = project.folder?.landmark(module);
    // The database in view offers its own users.
    if (!file || project.session.database?.info.module === module) continue;
    // The table has the names of users that the database knows only by their hashes.
    const names = (await userTitles(project, module)).concat(
      rows.map((row) => row[COLUMNS[module]]),
    );
    for (const label of best(names)) {
      const run = (): Promise<void> => show(project, file, JSON.stringify(label));
      choices.push({ label, detail: `user in ${MODULE_TITLES[module]}`, icon: module, run });
    }
  }
  return choices;
}

/** Those whose paths have all the words, the ones whose own names start with the first before. */
function filesMatching({ paths, folded }: AllFiles, words: string[]): string[] {
  const [first = ""] = words;
  const ranks: [string[], string[]] = [[], []];
  folded.forEach((path, index) => {
    if (!words.every((word) => path.includes(word))) return;
    const rank = ranks[path.startsWith(first, path.lastIndexOf("/") + 1) ? 0 : 1];
    if (rank.length < ENOUGH) rank.push(paths[index] ?? "");
  });
  return ranks.flat();
}

function openMembers({ content, removed, steps }: Entry): string[] {
  if (content?.kind !== "pack" || removed) return [];
  const own = content.members.map((member) => [...steps, member.peek().name].join("//"));
  return own.concat(content.touched.flatMap(openMembers));
}

/** A pack that is open may have other members by now. */
async function members(
  project: Project,
  index: MemberIndex | undefined,
  words: string[],
): Promise<string[]> {
  const open = (project.file ? [project.file] : project.touched).filter(({ content }) => content);
  const isOpen = new Set(open.map(({ name }) => name));
  const others = (await index?.matching(words, MOST_MEMBERS)) ?? [];
  const all = open
    .flatMap(openMembers)
    .concat(others.filter((one) => !isOpen.has(one.split("//")[0] ?? "")));
  const matches = bestMatches(all, words.join(" "), (path) => path);
  return [...new Set([...bestMatches(matches, words.join(" "), fileNameOf), ...matches])].slice(
    0,
    ENOUGH,
  );
}

async function indexOf(project: Project): Promise<MemberIndex | undefined> {
  const { folder } = project;
  return (
    folder &&
    once(folder.layers, "members", async () => new MemberIndex(project, await allFiles(project)))
  );
}

let questions = 0;

/**
 * Gives those that are known, and again once the game's packs have been read. Ends once it has been
 * overtaken: every key that was typed during the listing waits here.
 */
export async function* destinations(project: Project, typed: string): AsyncGenerator<Choice[]> {
  const question = ++questions;
  const words = typed.toLowerCase().replaceAll("\\", "/").split(/\s+/);
  const [named, files] = await Promise.all([actorsAndUsers(project, typed), allFiles(project)]);
  const index = await indexOf(project);
  for (const turn of [undefined, index?.whole]) {
    await turn;
    if (question !== questions) return;
    const paths = [...filesMatching(files, words), ...(await members(project, index, words))];
    yield ranked(project, named, paths, typed);
  }
}

function ranked(project: Project, named: Choice[], paths: string[], typed: string): Choice[] {
  const all = named.concat(
    paths.map((name) => ({
      label: shortName(fileNameOf(name)),
      detail: name
        .slice(0, Math.max(0, name.lastIndexOf("/")))
        .replace(/\/$/, "")
        .replaceAll("//", " › "),
      icon: iconOf({ name }),
      run: () => show(project, name),
    })),
  );
  return [...new Set([...bestMatches(all, typed, ({ label }) => label), ...all])];
}

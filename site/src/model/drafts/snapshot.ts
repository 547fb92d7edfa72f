import type { Text } from "@codemirror/state";
import { effect, untracked } from "@preact/signals";
import { count } from "../../base/wording.ts";
import { hasWorkToLose, type Unsaved } from "../content.ts";
import type { Database } from "../database.ts";
import type { Entry } from "../entry.ts";
import { partsOf } from "../long-text.ts";
import type { Project } from "../project.ts";
import type { Session } from "../session.ts";
import type { DraftLayout, KeptEntry, Pieces } from "./format.ts";
import { keeper } from "./keeper.ts";

/** Enough for the example. Any other game is opened again from the disk. */
const LARGEST_KEPT_GAME = 2 ** 20;

const ids = new WeakMap<Entry | Text, number>();
const openings = new WeakMap<Database, object>();
let lastId = 0;

function idOf(thing: Entry | Text): number {
  const id = ids.get(thing) ?? ++lastId;
  ids.set(thing, id);
  return id;
}

/** Keeps the edits to each of a session's projects over a reload, for as long as it is listed. */
export function keepProjects(session: Session): void {
  const kept = new Map<Project, () => void>();
  effect(() => {
    const { projects } = session;
    for (const [project, discard] of kept) {
      if (projects.includes(project)) continue;
      discard();
      kept.delete(project);
    }
    for (const project of projects)
      if (!kept.has(project))
        kept.set(
          project,
          untracked(() => keep(project)),
        );
  });
}

function keep(project: Project): () => void {
  const draft = keeper.keep({
    get name() {
      return project.name;
    },
    snapshot: () => snapshot(project),
  });
  const stop = effect(() => {
    void [project.stamp, project.name, hasWorkToLose(project)];
    draft.changed();
  });
  return () => {
    stop();
    draft.discard();
  };
}

function snapshot(project: Project): { summary: string; pieces: Pieces } | undefined {
  if (!hasWorkToLose(project)) return undefined;
  const pieces: Pieces = new Map();
  const { file, folder, inView } = project;
  const layout: DraftLayout = {
    entries: file ? [describe(file, pieces)] : describeAll(project.touched, pieces),
    shown: inView && { id: idOf(inView), page: project.document?.shown?.page },
  };
  if (folder) {
    const { mod, game } = folder;
    const [root] = (mod ?? game.at(-1))?.layout.roots ?? [];
    layout.folder = {
      name: mod?.name ?? game.at(-1)?.name ?? "",
      modRoot: root?.prefix === "" ? root.folder : "",
      givenName: project.givenName.value,
      hasMore: !!mod && (!mod.isPartial || !!mod.lacksFiles),
      isNew: project.isNew.value,
    };
    const zip = game.at(-1)?.origin;
    if (zip instanceof File && zip.size <= LARGEST_KEPT_GAME) pieces.set("game", zip);
    if (mod?.origin) pieces.set("origin", mod.origin);
  }
  pieces.set("layout", JSON.stringify(layout));
  return { summary: summarise(project), pieces };
}

/** Names what has not been downloaded, which may be less than what has been edited. */
function summarise({ file, touched, unsaved, isNew }: Project): string {
  if (isNew.value) return "The whole mod";
  const content = file?.content;
  const isAtStake = unsaved ? (edits: Unsaved) => edits.unsaved : hasWorkToLose;
  const filesIn = (entry: Entry): string[] => {
    if (!isAtStake(entry)) return [];
    const members = entry.content?.kind === "pack" ? entry.content.touched.flatMap(filesIn) : [];
    return members.length > 0 ? members : [entry.fileName];
  };
  const [noun, [first = "Your edits", ...others]] =
    content?.kind === "database"
      ? [
          "other user",
          content
            .touchedBuffers()
            .filter(isAtStake)
            .map(({ page }) => content.titleOf(page)),
        ]
      : ["other file", content?.kind === "text" ? ["Its text"] : touched.flatMap(filesIn)];
  const what = others.length > 0 ? `${first} and ${count(others.length, noun)}` : first;
  if (unsaved) return what;
  return content?.kind === "text" ? "Your comments" : `Your comments in ${what}`;
}

function describeAll(entries: Entry[], pieces: Pieces): KeptEntry[] {
  return entries.filter(({ edited }) => edited).map((entry) => describe(entry, pieces));
}

function describe(entry: Entry, pieces: Pieces): KeptEntry {
  const id = idOf(entry);
  const { originalName, name, added, removed, content } = entry;
  const kept: KeptEntry = { id, originalName, name, added, removed };
  if (added || !entry.pack) pieces.set(`original ${id}`, entry.originalIfRead ?? null);
  if (entry.replacement) pieces.set(`replacement ${id}`, entry.replacement);
  if (content?.kind === "pack") kept.members = describeAll(content.touched, pieces);
  if (content?.kind === "text") {
    // A keystroke in a huge text rewrites only one of these.
    const parts = partsOf(content.buffer.text);
    kept.lines = parts.map(idOf);
    for (const part of parts) pieces.set(`lines ${idOf(part)}`, part);
    const { base, notices: _, ...builds } = content.target;
    if (builds.binaryName) kept.builds = builds;
    if (builds.binaryName && base) pieces.set(`base ${id}`, base);
  }
  if (content?.kind === "database") {
    const buffers = content.touchedBuffers();
    kept.pages = buffers.map(({ page }) => page);
    for (const buffer of buffers) pieces.set(`page ${id} ${buffer.page}`, buffer.content);
    const { base, game, platform, member } = content.source;
    if (!openings.has(content)) openings.set(content, { base, game, platform, member });
    pieces.set(`opening ${id}`, openings.get(content));
  }
  return kept;
}

import type { Text } from "@codemirror/state";
import type { Kept } from "../../keeping/keeper.ts";
import { keeper } from "../../keeping/keeper.ts";
import { DRAFT_KIND, hasWorkToLose } from "../../model/listed.ts";
import { count } from "../../ui/wording.ts";
import { Entry } from "../model/entry.ts";
import { HostedDatabase } from "../model/hosted-database.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import type { KeptEntry, Layout } from "./draft.ts";

type Pieces = Map<string, unknown>;

/** A keystroke in a huge text rewrites only a part of it, of about this many characters. */
const LONGEST_PART = 100_000;

const ids = new WeakMap<Entry | Text, number>();
let lastId = 0;

function idOf(thing: Entry | Text): number {
  const id = ids.get(thing) ?? ++lastId;
  ids.set(thing, id);
  return id;
}

function partsOf(text: Text): Text[] {
  return text.length > LONGEST_PART && text.children ? text.children.flatMap(partsOf) : [text];
}

/** Keeps a project's edits over a reload. */
export function keepProject(project: Project): Kept {
  const kept = keeper.keep({
    kind: DRAFT_KIND,
    get name() {
      return project.name;
    },
    snapshot: () => snapshot(project),
  });
  project.changed.listen(kept.changed);
  kept.changed();
  return kept;
}

function snapshot(project: Project): { summary: string; pieces: Pieces } | undefined {
  const [first, ...others] = hasWorkToLose(project) ? project.changes : [];
  if (!first) return undefined;
  const pieces: Pieces = new Map();
  const { root } = project;
  const layout: Layout = { entries: describeAll(project.touched, pieces) };
  if (root instanceof Entry) layout.modPath = `${project.modRoot}/${root.name}`;
  else layout.folder = { name: root.layers.at(-1)?.name ?? root.name, modRoot: project.modRoot };
  pieces.set("layout", JSON.stringify(layout));
  const more = others.length > 0 ? ` and ${count(others.length, "other file")}` : "";
  const summary = first === root ? "Its text" : first.fileName + more;
  return { summary: project.unsaved ? summary : "Your comments", pieces };
}

function describeAll(entries: Entry[], pieces: Pieces): KeptEntry[] {
  return entries.filter(({ edited }) => edited).map((entry) => describe(entry, pieces));
}

function describe(entry: Entry, pieces: Pieces): KeptEntry {
  const id = idOf(entry);
  const { originalName, name, added, removed, content } = entry;
  const kept: KeptEntry = { id, originalName, name, added, removed };
  if (added || !entry.pack) pieces.set(`original ${id}`, entry.originalIfRead);
  if (entry.replacement) pieces.set(`replacement ${id}`, entry.replacement);
  if (!content?.edited) return kept;
  if (content instanceof Pack) kept.members = describeAll(content.touched, pieces);
  if (content instanceof YamlDocument) {
    const parts = partsOf(content.buffer.text);
    kept.lines = parts.map(idOf);
    for (const part of parts) pieces.set(`lines ${idOf(part)}`, part);
    const { binaryName, base, version, byteOrder, layers } = content.source;
    if (binaryName) kept.builds = { binaryName, version, byteOrder, layers };
    if (binaryName && base) pieces.set(`base ${id}`, base);
  }
  if (content instanceof HostedDatabase) {
    const buffers = content.file.touchedBuffers();
    kept.pages = buffers.map(({ page }) => page);
    for (const buffer of buffers) pieces.set(`page ${id} ${buffer.page}`, buffer.content);
  }
  return kept;
}

import { EditorSelection } from "@codemirror/state";
import type { Failure } from "../../core/types.ts";
import { showFailure } from "../../dialogs/failure.ts";
import { askToSeeError } from "../../dialogs/refusal.ts";
import { deliver } from "../../flows/deliver.ts";
import { obtainDictionary } from "../../flows/dictionaries.ts";
import { refuse } from "../../flows/refuse.ts";
import { warnOfGrowth } from "../../flows/size-table.ts";
import type { BuiltFile } from "../../model/listed.ts";
import { withProgress } from "../../ui/progress.ts";
import { stem } from "../../ui/wording.ts";
import type { Desk } from "../desk.ts";
import { type Built, Entry } from "../model/entry.ts";
import { Folder } from "../model/folder.ts";
import { HostedDatabase } from "../model/hosted-database.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import { attempt, readEntry, sameBytes } from "./attempt.ts";

const underWay = new WeakSet<Entry>();

/** The name of what an entry builds. */
export function builtName(entry: Entry): string {
  return entry.project.pathOf(entry).split("/").at(-1) ?? "";
}

/** Gives nothing, having said why, if it cannot be built. */
export async function buildEntry(
  desk: Desk,
  entry: Entry,
): Promise<Extract<Built, { ok: true }> | undefined> {
  const name = builtName(entry);
  if (!(await readEntry(entry))) return undefined;
  const built = await withProgress(`Building ${name}`, entry.build("download"));
  if (built.ok) return built;
  if (built.error.kind !== "needs-file") await explain(desk, name, built.at, built.error);
  else if (await obtainDictionary(desk.session, name, built.error)) return buildEntry(desk, entry);
  return undefined;
}

async function explain(desk: Desk, name: string, at: Entry, failure: Failure): Promise<void> {
  const { content, project } = at;
  const title = `Cannot build ${name}`;
  if (content instanceof HostedDatabase) {
    return refuse(desk.session, content.file, failure, { title, doing: "downloading" });
  }
  if (failure.kind !== "has-errors" || !(content instanceof YamlDocument)) {
    return showFailure(title, failure);
  }
  const errors = content.problems.filter(({ severity }) => severity === "error");
  const [first] = errors;
  if (!first) return showFailure(title, failure);
  if (await askToSeeError(errors.length, at.fileName, first, "downloading")) {
    project.show(content, EditorSelection.single(first.from, first.to));
  }
}

/** For an entry that is a file on disk, not a member. */
export async function buildForMod(desk: Desk, entry: Entry): Promise<BuiltFile | undefined> {
  const built = await buildEntry(desk, entry);
  if (!built) return undefined;
  const { bytes, markSaved } = built;
  const { content, project } = entry;
  const isText = content instanceof YamlDocument && content.source.binaryName !== undefined;
  const before = isText ? content.source.base : await entry.original();
  const changed = !before || !sameBytes(before, bytes);
  const growth = before && changed ? await desk.call("packs.outgrows", before, bytes) : undefined;
  const outgrown = !!growth && (!growth.ok || growth.value);
  const modPath = project.modPathOf(entry);
  const { root } = project;
  const isCovered =
    content instanceof Pack && root instanceof Folder && (await root.tableCovers(entry));
  const covered = isCovered ? before : undefined;
  const isPathGuessed = root instanceof Entry;
  return {
    name: builtName(entry),
    bytes,
    modPath,
    isPathGuessed,
    changed,
    outgrown,
    covered,
    markSaved,
  };
}

/** Downloads a file that is not a member. Says whether it did. */
export async function downloadEntry(
  desk: Desk,
  entry: Entry,
  { bare = false } = {},
): Promise<boolean> {
  if (underWay.has(entry)) return false;
  underWay.add(entry);
  const built = await buildForMod(desk, entry).finally(() => underWay.delete(entry));
  if (!built) return false;
  const { name, bytes } = built;
  const unwrap = () => desk.call("packs.unwrap", { name, bytes });
  const file = bare ? await attempt(desk.session, "build", name, unwrap) : built;
  if (!file) return false;
  deliver(file.name, file.bytes as Uint8Array<ArrayBuffer>);
  built.markSaved();
  await warnIfOutgrown(desk, entry, built);
  return true;
}

export async function warnIfOutgrown(desk: Desk, entry: Entry, built: BuiltFile): Promise<void> {
  if (!built.outgrown) return;
  const wording =
    entry.content instanceof Pack
      ? { noun: "pack", growth: "has a member that is new or larger" }
      : { noun: "file", growth: "has grown" };
  await warnOfGrowth(entry, { ...wording, name: built.name }, () =>
    downloadAsMod(desk, entry.project),
  );
}

/** Errors do not stop this: it is the way to keep unfinished work, and comments. */
export function downloadYaml(document: YamlDocument): void {
  const { entry, source, buffer, history } = document;
  history.endStep();
  deliver(source.binaryName ? entry.fileName : `${entry.fileName}.yml`, document.text());
  buffer.markCommentsSaved(buffer.text);
  if (entry === entry.project.root) buffer.markSaved(buffer.text);
  entry.project.changed.emit();
}

export async function downloadAsMod(desk: Desk, { root }: Project): Promise<boolean> {
  const { downloadModOf } = await import("../../flows/download-mod.ts");
  if (root instanceof Entry) {
    return downloadModOf(desk.session, stem(builtName(root)), desk.modSourceOf(root));
  }
  return downloadModOf(desk.session, root.layers.at(-1)?.name ?? root.name);
}

/** What Download does: a folder's changes make a mod. */
export function downloadProject(desk: Desk, project: Project): Promise<boolean> {
  const { root } = project;
  return root instanceof Entry ? downloadEntry(desk, root) : downloadAsMod(desk, project);
}

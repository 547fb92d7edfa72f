import type { Survey } from "../core/services/packs.ts";
import type { Failure, FileKind, NamedBytes, Result } from "../core/types.ts";
import { offerEditsToFile } from "../keeping/restore.ts";
import type { Session } from "../model/session.ts";
import { takeSchemas } from "../params/take-schemas.ts";
import type { PickedFolder } from "../ui/file-input.ts";
import { withProgress } from "../ui/progress.ts";
import { addDictionary, obtainDictionary } from "./dictionaries.ts";
import { addNames } from "./names.ts";
import { finishOpening, tryToOpen } from "./open-database.ts";
import { identifyFiles } from "./read-file.ts";
import { useSizeTable } from "./size-table.ts";

/** Opens whatever was dropped or picked, in the order that needs the fewest questions. */
export async function openFiles(session: Session, files: File[]): Promise<void> {
  const inputs = await takeSchemas(session, await identifyFiles(session, files));
  const ofKind = (...kinds: FileKind[]): NamedBytes[] =>
    inputs.filter(({ kind }) => kinds.includes(kind)).map(({ file }) => file);
  const known = new Set(session.files);

  for (const file of ofKind("dictionary")) await addDictionary(session, file);
  for (const file of ofKind("sizes")) useSizeTable(session, file);
  const fresh: NamedBytes[] = [];
  for (const file of ofKind("database", "unknown", "names")) {
    if (!(await offerEditsToFile(file))) fresh.push(file);
  }
  const rest = await openBymlAndPacks(session, fresh);
  await openDatabases(
    session,
    ofKind("database", "unknown").filter((file) => rest.has(file)),
  );
  // After the databases, so that a list is judged by those that came with it.
  for (const file of ofKind("names")) if (rest.has(file)) await addNames(session, file);

  const patches = ofKind("patch");
  const anyOpened = session.files.some((file) => !known.has(file));
  if (patches.length > 0 || anyOpened) await offerPatches(session, patches);
}

export async function openFolder(session: Session, folder: PickedFolder): Promise<void> {
  await (await import("../packs/flows/open-folder.ts")).openFolder(session, folder);
}

/** Previews the waiting patches that now have their database, and then the new ones. */
export async function offerPatches(session: Session, patches: NamedBytes[] = []): Promise<void> {
  if (patches.length + session.waitingPatches.length === 0) return;
  const { previewPatches } = await import("./apply-patch.ts");
  const supplied = await previewPatches(session, patches);
  if (supplied.length > 0) await openFiles(session, supplied);
}

/** Gives the files that are neither, damaged ones among them. */
async function openBymlAndPacks(session: Session, files: NamedBytes[]): Promise<Set<NamedBytes>> {
  const rest = new Set<NamedBytes>();
  const found: [NamedBytes, Survey][] = [];
  for (const file of files) {
    const survey = await surveyFile(session, file);
    if (!survey) continue;
    const kind = survey.ok ? survey.value.kind : "other";
    if (!survey.ok || kind === "database" || kind === "other") rest.add(file);
    else found.push([file, survey.value]);
  }
  if (found.length > 0) {
    await (await import("../packs/flows/open-loose.ts")).openLooseFiles(session, found);
  }
  return rest;
}

/** Gives nothing if it needs a dictionary, and the user gives none. */
async function surveyFile(session: Session, file: NamedBytes): Promise<Result<Survey> | undefined> {
  const surveying = session.core.call("packs.survey", file);
  const survey = await withProgress(`Reading ${file.name}`, surveying);
  if (survey.ok || survey.error.kind !== "needs-file") return survey;
  const obtained = await obtainDictionary(session, file.name, survey.error);
  return obtained ? surveyFile(session, file) : undefined;
}

async function openDatabases(session: Session, files: NamedBytes[]): Promise<void> {
  const texts: [NamedBytes, Failure][] = [];
  for (const file of files) {
    const opened = await tryToOpen(session, file);
    if (opened.ok) continue;
    const { kind } = opened.error;
    // A text waits for the binaries, one of which may be its base.
    if (kind === "needs-target" || kind === "needs-base") texts.push([file, opened.error]);
    else await finishOpening(session, file, opened.error);
  }
  for (const [file, failure] of texts) await finishOpening(session, file, failure);
}

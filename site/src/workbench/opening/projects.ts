import type { Document } from "../../model/content.ts";
import { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { Module, NamedBytes } from "../../platform/core/types.ts";
import { confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { attempt } from "./attempt.ts";
import { databaseOf, entryWithin, loadEntry, type Opening, showEntry } from "./load-entry.ts";
import { askForMember } from "./questions.tsx";

/** A mod of one file, which is not listed yet, nor opened as anything. */
export async function projectOf(session: Session, file: NamedBytes): Promise<Project | undefined> {
  const { call } = session.core;
  const survey = await attempt(session, "open", file.name, () => call("packs.survey", file));
  if (!survey) return undefined;
  const { modPath } = survey;
  return new Project(session, { ...file, modPath, place: await call("mods.place", modPath) });
}

/** Opens a file by itself, and lists it. */
export async function openAlone(
  session: Session,
  file: NamedBytes,
  opening?: Opening,
): Promise<Project | undefined> {
  const project = await projectOf(session, file);
  const content = project?.file && (await loadEntry(project.file, opening));
  if (!project || !content) return undefined;
  session.add(project);
  if (content.kind === "text") content.show();
  return project;
}

/**
 * Asks first if there is anything to lose. With `editsGoOn`, that is only its comments. Says whether
 * it was closed.
 */
export async function closeProject(project: Project, { editsGoOn = false } = {}): Promise<boolean> {
  const { session, name } = project;
  await session.form?.commit();
  const unsaved = project.unsaved && !editsGoOn;
  const mayClose =
    !(unsaved || project.unsavedComments) ||
    (await confirm({
      title: `Close ${name}?`,
      paragraphs: [
        unsaved
          ? "It has edits that you have not downloaded. Closing it discards them."
          : `It has comments, which a binary cannot hold. Closing it discards them, unless you first download ${project.folder?.game.length ? "its source" : "it as text"}.`,
      ],
      accept: unsaved ? "Discard edits" : "Discard comments",
      decline: "Keep editing",
      destructive: true,
    }));
  if (mayClose) void session.close(project);
  return mayClose;
}

/** Opens a file by itself as a document. A pack stands for its database. */
export async function openDocument(
  session: Session,
  file: NamedBytes,
  module?: Module,
): Promise<Document | undefined> {
  const project = await openAlone(session, file);
  if (project?.file?.content?.kind !== "pack") return project?.document;
  const found = await session.core.call("packs.databases", file);
  const members = found.ok ? found.value : [];
  if (members.length === 0)
    await showFailure(`Cannot use ${file.name}`, { message: "This pack holds no database." });
  const wanted = module && (await databaseOf(project, module))?.entry;
  const member =
    !wanted && members.length > 1 ? await askForMember(file.name, members) : members[0];
  const entry =
    wanted || (member !== undefined && (await entryWithin(project.file, member.split("//"))));
  if (entry) await showEntry(entry);
  return project.document;
}

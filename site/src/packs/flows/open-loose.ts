import type { Survey } from "../../core/services/packs.ts";
import type { NamedBytes } from "../../core/types.ts";
import { askForMember } from "../../dialogs/member.ts";
import type { Session } from "../../model/session.ts";
import { type Desk, deskOf } from "../desk.ts";
import { Entry } from "../model/entry.ts";
import { Pack } from "../model/pack.ts";
import { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import { loadEntry } from "./open-entry.ts";

export async function openLooseFiles(
  session: Session,
  files: [NamedBytes, Survey][],
): Promise<void> {
  const desk = deskOf(session);
  // A text waits for the binaries, one of which may be its base.
  const rank = ([, { kind }]: [NamedBytes, Survey]): number => Number(kind === "yaml");
  for (const [file, survey] of files.toSorted((a, b) => rank(a) - rank(b))) {
    const project = await openLoose(desk, file, survey);
    if (project?.kind === "pack") await offerDatabases(desk, project, file);
  }
}

/** Opens a BYML file, a YAML file or a pack that was given by itself. */
export async function openLoose(
  desk: Desk,
  file: NamedBytes,
  { kind, modPath }: Survey,
): Promise<Project | undefined> {
  const project = new Project(desk, { modPath, bytes: file.bytes });
  const content = project.root instanceof Entry && (await loadEntry(desk, project.root, kind));
  if (!content) return undefined;
  desk.list(project);
  if (content instanceof YamlDocument) content.show();
  return project;
}

/** Whoever gives a pack with a database in it most likely wants that. */
async function offerDatabases(desk: Desk, project: Project, file: NamedBytes): Promise<void> {
  const found = await desk.call("packs.databases", file);
  if (!found.ok || !(project.root instanceof Entry)) return;
  const [only, ...more] = found.value;
  const member =
    more.length > 0 ? await askForMember(file.name, found.value, { browsable: true }) : only;
  if (member === undefined) return;
  let entry: Entry | undefined = project.root;
  for (const name of member.split("//")) {
    const content: unknown = entry && (await loadEntry(desk, entry));
    entry = content instanceof Pack ? content.member(name) : undefined;
  }
  if (entry) await desk.open(entry);
}

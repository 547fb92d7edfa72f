// From the name of an XLink user to its page in a database.

import type { Database } from "../../model/database.ts";
import type { Project } from "../../model/project.ts";
import type { Module } from "../../platform/core/types.ts";
import { MODULE_TITLES } from "../../ui/labels.ts";
import { toast } from "../../ui/notices.tsx";
import { databaseOf } from "../../workbench/opening/load-entry.ts";
import { readActorTable } from "./actor-table.ts";

/** The open databases that an actor of this project plays from. Its own folder's is the only one. */
function databasesFor(project: Project, module: Module): Database[] {
  const all = project.session.databases.filter(({ info }) => info.module === module);
  return project.folder?.landmark(module)
    ? all.filter(({ entry }) => entry?.project === project)
    : all;
}

async function findUser(
  databases: Database[],
  name: string,
): Promise<{ file: Database; page: number } | undefined> {
  for (const file of databases) {
    const page = await file.findUser(name);
    if (page !== null && !file.pages.get(page).removed) return { file, page };
  }
  return undefined;
}

/** Gives nothing if an open database has the user, or if none is open to tell. */
export async function missingUserWarning(
  project: Project,
  module: Module,
  name: string,
): Promise<string | undefined> {
  const open = databasesFor(project, module);
  if (open.length === 0 || (await findUser(open, name))) return undefined;
  const where = open.map((file) => file.name).join(" or ");
  return `there is no user “${name}” in ${where}, so the actor would have no ${MODULE_TITLES[module].toLowerCase()}`;
}

/** Shows a user, first opening the folder's database. */
export async function openUser(project: Project, module: Module, name: string): Promise<void> {
  const { session } = project;
  const own = await databaseOf(
    project.folder ? project : (session.folderProject ?? project),
    module,
  );
  const databases = databasesFor(project, module);
  if (databases.length === 0)
    return toast(
      `To see ${name}, open the game’s folder, or its database of ${MODULE_TITLES[module].toLowerCase()}.`,
    );
  await readActorTable(session);
  const found = await findUser(own ? [own, ...databases] : databases, name);
  if (found) await session.goTo(found.file, found.page);
  else toast(`No open ${module} database has a user “${name}”.`, { tone: "warning" });
}

// From the name of an XLink user to its page in a database.
import type { Module } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import type { FeatureHost } from "../packs/seam.ts";
import { toast } from "../ui/toasts.ts";
import { MODULE_TITLES } from "../ui/wording.ts";

const DATABASES: Record<Module, { folder: string; name: RegExp }> = {
  ELink: { folder: "ELink2", name: /\.belnk(\.zs)?$/ },
  SLink: { folder: "SLink2", name: /\.bslnk(\.zs)?$/ },
};

/** A game that has been updated has one file for each version, and loads the newest. */
export function newest(names: string[], pattern: RegExp): string | undefined {
  const byVersion = new Intl.Collator("en", { numeric: true }).compare;
  return names
    .filter((name) => pattern.test(name))
    .sort(byVersion)
    .at(-1);
}

function databasesOf(session: Session, module: Module): OpenFile[] {
  return session.files.filter(({ info }) => info.module === module);
}

async function findUser(
  session: Session,
  module: Module,
  name: string,
): Promise<{ file: OpenFile; page: number } | undefined> {
  for (const file of databasesOf(session, module)) {
    const page = await session.core.call("findUser", file.key, name);
    if (page !== null && !file.pages.get(page).removed) return { file, page };
  }
  return undefined;
}

/** Gives nothing if an open database has the user, or if none is open to tell. */
export async function missingUserWarning(
  session: Session,
  module: Module,
  name: string,
): Promise<string | undefined> {
  const open = databasesOf(session, module);
  if (open.length === 0 || (await findUser(session, module, name))) return undefined;
  const where = open.map((file) => file.name).join(" or ");
  const lost = MODULE_TITLES[module].toLowerCase();
  return `there is no user “${name}” in ${where}, so the actor would have no ${lost}`;
}

/** Shows a user, first opening its database from the folder if none is open. */
export async function openUser(
  { session, files }: FeatureHost,
  module: Module,
  name: string,
): Promise<void> {
  const { folder, name: pattern } = DATABASES[module];
  if (databasesOf(session, module).length === 0) {
    const database = newest(await files.listFiles(folder), pattern);
    if (!database) {
      toast(`To see ${name}, open the game’s romfs folder, or the database in romfs/${folder}.`);
      return;
    }
    if (!(await files.openPath(`${folder}/${database}`))) return;
  }
  const found = await findUser(session, module, name);
  if (found) await session.show(found.file, found.page);
  else toast(`No open ${module} database has a user “${name}”.`, { tone: "warning" });
}

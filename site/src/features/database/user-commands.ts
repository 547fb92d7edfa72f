import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { Call } from "../../platform/core/protocol.ts";
import { askName } from "../../ui/ask-name.tsx";
import type { MenuEntry } from "../../ui/menu.tsx";
import { commands } from "../../workbench/commands.ts";
import { type EditRequest, runEdit, showEdit, tryEdit } from "../../workbench/editing/edit.ts";

const FOUND_BY_NAME = "The game finds a user by its name, so an actor must ask for this very name.";

async function editWithName(
  session: Session,
  file: Database,
  wording: { title: string; initial: string; action: string },
  request: (call: Call, key: number, name: string) => ReturnType<EditRequest>,
): Promise<void> {
  const edited = await askName({
    ...wording,
    label: "Name",
    note: FOUND_BY_NAME,
    attempt: (name) => tryEdit(file, (call, key) => request(call, key, name)),
  });
  if (edited) await showEdit(session, file, edited);
}

export function newUser(session: Session, file: Database): Promise<void> {
  const wording = { title: "New user", initial: "", action: "Create" };
  return editWithName(session, file, wording, (call, key, name) =>
    call("assist.newUser", key, name),
  );
}

export function cloneUser(session: Session, file: Database, page: number): Promise<void> {
  const { title, named } = file.pages.get(page);
  const wording = {
    title: `Clone ${title}`,
    initial: named ? `${title}_Copy` : "",
    action: "Clone",
  };
  return editWithName(session, file, wording, (call, key, name) =>
    call("assist.cloneUser", key, page, name),
  );
}

export function renameUser(session: Session, file: Database, page: number): Promise<void> {
  const { title, named } = file.pages.get(page);
  const wording = { title: `Rename ${title}`, initial: named ? title : "", action: "Rename" };
  return editWithName(session, file, wording, (call, key, name) =>
    call("assist.renameUser", key, page, name),
  );
}

export async function deleteUser(session: Session, file: Database, page: number): Promise<void> {
  await runEdit(session, file, (call, key) => call("assist.deleteUser", key, page));
  // The last tab has taken the focus with it.
  if (!file.shown) commands.run("go.filter");
}

export function userMenu(session: Session, file: Database, page: number | undefined): MenuEntry[] {
  const create = { label: "New user…", run: () => newUser(session, file) };
  if (page === undefined || page === file.pages.definesId) return [create];
  const { title } = file.pages.get(page);
  const references = commands.find("find.references");
  return [
    create,
    { label: `Clone ${title}…`, run: () => cloneUser(session, file, page) },
    { label: `Rename ${title}…`, run: () => renameUser(session, file, page) },
    { label: `Delete ${title}`, run: () => deleteUser(session, file, page) },
    ...(references ? [{ label: "Find references", run: () => references.run(title) }] : []),
  ];
}

// What is done to the members of a pack and to the files of a mod. Each is one step of undo.

import type { Bytes } from "../../base/bytes.ts";
import { folderOf } from "../../base/paths.ts";
import { sentence } from "../../base/wording.ts";
import { faultOfZipPath, toZipPath } from "../../base/zip-path.ts";
import type { Entry } from "../../model/entry.ts";
import type { Pack } from "../../model/pack.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { Whereabouts } from "../../model/text-document.ts";
import type { NamedBytes, Survey } from "../../platform/core/types.ts";
import { pickFiles } from "../../platform/files/picking.ts";
import { askName } from "../../ui/ask-name.tsx";
import { confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import type { MenuEntry } from "../../ui/menu.tsx";
import { toast } from "../../ui/notices.tsx";
import { attempt, readEntry } from "../../workbench/opening/attempt.ts";
import {
  loadEntry,
  readTextFile,
  showEntry,
  type TextFile,
} from "../../workbench/opening/load-entry.ts";
import { openAlone } from "../../workbench/opening/projects.ts";
import { readFile } from "../../workbench/opening/read-file.ts";
import { buildEntry, deliver } from "../../workbench/saving/build.ts";

export function directoryActions(
  project: Project,
  pack: Pack | undefined,
  folder: string,
): MenuEntry[] {
  const add = {
    label: folder ? "Add files here…" : "Add files…",
    run: () => addFiles(project, pack, folder),
  };
  if (!pack) return [add];
  return [
    add,
    {
      label: folder ? "Extract as a zip" : "Extract all as a zip",
      run: () => extractAll(pack, folder),
    },
  ];
}

async function entryNamed(
  project: Project,
  pack: Pack | undefined,
  name: string,
): Promise<Entry | undefined> {
  return pack ? pack.member(name) : project.folder?.entry(name);
}

// Some games' members do start with a slash.
function faultOfMemberName(name: string): string | undefined {
  if (name === "") return "Give a name.";
  if (/\p{Cc}/u.test(name)) return "A name cannot hold control characters.";
  const steps = name.replace(/^\//, "").split("/");
  if (steps.some((step) => step === "." || step === ".."))
    return "A name cannot hold “.” or “..” as a folder.";
  return steps.includes("") ? "A slash must be followed by a name." : undefined;
}

/** `self` may keep the name that it has. */
function askForName(
  project: Project,
  pack: Pack | undefined,
  wording: { title: string; action: string; note?: string },
  initial: string,
  self?: Entry,
): Promise<string | undefined> {
  const start = folderOf(initial).length;
  const isTaken = (other: Entry | undefined): boolean => (other ?? self) !== self;
  return askName({
    ...wording,
    label: pack ? "Name in the pack, with its folders" : "Path in the game",
    initial,
    selection: [start, `${initial}.`.indexOf(".", start)],
    faultOf(typed) {
      const name = toZipPath(typed);
      if (!pack) return faultOfZipPath(`mod/${name}`, []);
      return (
        faultOfMemberName(name) ??
        (isTaken(pack.member(name)) ? "Another member has this name." : undefined)
      );
    },
    async attempt(typed) {
      const name = toZipPath(typed);
      return isTaken(await entryNamed(project, pack, name))
        ? { refusal: "Another file has this path. Use Replace on that one." }
        : { done: name };
    },
  });
}

async function add(
  project: Project,
  pack: Pack | undefined,
  name: string,
  bytes: Uint8Array,
): Promise<void> {
  const entry = (pack ?? project.folder)?.create(name, bytes);
  if (!entry) return;
  project.commit([entry.setRemoved(false)], entry);
  await showEntry(entry);
}

/** A text is added as the binary that it builds. */
export async function addFiles(
  project: Project,
  pack: Pack | undefined,
  folder: string,
): Promise<void> {
  const { session } = project;
  for (const picked of await pickFiles({ multiple: true })) {
    const given = await readFile(picked);
    if (!given) continue;
    const kind = await kindOf(session, given);
    const text = isText(kind) ? await readTextFile(session, given, kind === "yaml") : undefined;
    if (isText(kind) && !text) continue;
    const fileName = text?.binaryName ?? given.name;
    const wording = {
      title: `Add ${fileName} to ${pack?.entry.fileName ?? "the mod"}`,
      action: "Add",
    };
    const name = await askForName(project, pack, wording, folder + fileName);
    if (name === undefined) return;
    const bytes = text
      ? await buildText(session, given.name, text, { pack, path: name })
      : given.bytes;
    if (bytes) await add(project, pack, name, bytes);
  }
}

export async function copyEntry(entry: Entry): Promise<void> {
  const { project, pack } = entry;
  const built = await buildEntry(entry, "copying");
  const wording = { title: `Copy ${entry.fileName}`, action: "Copy" };
  const name = built && (await askForName(project, pack, wording, nameOfCopy(built.path)));
  if (built && name !== undefined) await add(project, pack, name, built.bytes);
}

/** A file that was opened by itself has no folder to be copied into, so its copy is opened beside it. */
export async function copyAlone(entry: Entry): Promise<void> {
  const built = await buildEntry(entry, "copying");
  if (!built) return;
  const initial = nameOfCopy(built.name);
  const name = await askName({
    title: `Copy ${entry.fileName}`,
    action: "Copy",
    label: "Name of the copy",
    note: "What is in it keeps its names. For a new actor, open the game and use Clone an actor.",
    initial,
    selection: [0, `${initial}.`.indexOf(".")],
    faultOf: (typed) =>
      /[\\/]/.test(typed) ? "A name cannot hold a slash." : faultOfZipPath(`mod/${typed}`, []),
    attempt: async (done) => ({ done }),
  });
  if (name !== undefined) await openAlone(entry.project.session, { name, bytes: built.bytes });
}

function nameOfCopy(path: string): string {
  return path.replace(/(?=\.[^/]*$|$)/, "_Copy");
}

export async function renameEntry(entry: Entry): Promise<void> {
  const wording = {
    title: `Rename ${entry.fileName}`,
    action: "Rename",
    note: "Files that refer to it by its old name are not changed.",
  };
  const name = await askForName(entry.project, entry.pack, wording, entry.name, entry);
  if (name === undefined || name === entry.name) return;
  entry.project.commit([entry.rename(name)], entry);
  if (entry.content?.kind === "text") entry.content.checkSoon();
}

export async function replaceEntry(entry: Entry): Promise<void> {
  const [picked] = await pickFiles({ multiple: false });
  const file = picked && (await readFile(picked));
  if (!file || !(await replaceWith(entry, file))) return;
  toast(`Replaced ${entry.fileName} with ${file.name}.`);
  await showEntry(entry);
}

/** A text goes in as it is only in place of a text. */
async function replaceWith(entry: Entry, file: NamedBytes): Promise<boolean> {
  const { project, fileName: name } = entry;
  const { session } = project;
  const held = await readEntry(entry);
  if (!held) return false;
  const [former, kind] = [
    await kindOf(session, { name, bytes: held }),
    await kindOf(session, file),
  ];
  const converts = isText(kind) && !isText(former);
  const content =
    converts && (former === "byml" || former === "printable") && (await loadEntry(entry));
  if (content && content.kind === "text") {
    const read = await attempt(session, "use", file.name, () =>
      session.core.call("packs.decodeYaml", file),
    );
    if (read) content.setText(read.text);
    return !!read;
  }
  const text = converts ? await readTextFile(session, file, kind === "yaml") : undefined;
  const bytes = converts
    ? text && (await buildText(session, file.name, text, { pack: entry.pack, path: entry.name }))
    : file.bytes;
  const misfit =
    bytes &&
    (await attempt(session, "use", file.name, () =>
      session.core.call("packs.misfit", name, held, bytes),
    ));
  if (misfit) {
    const message = `${sentence(misfit)} Open the file and download it in that form. To put it in as it is, remove the member and add the file.`;
    await showFailure(`Cannot replace ${name} with ${file.name}`, { message });
  }
  if (misfit === null) project.commit([entry.replace(bytes)], entry);
  return misfit === null;
}

export async function restoreEntry(entry: Entry): Promise<void> {
  if (await isFree(entry, entry.name)) entry.project.commit([entry.setRemoved(false)], entry);
}

export async function restoreName(entry: Entry): Promise<void> {
  if (await isFree(entry, entry.originalName))
    entry.project.commit([entry.rename(entry.originalName)], entry);
}

/** Gives a file the content that it was opened with. Its name stays. */
export async function revertEntry(entry: Entry): Promise<void> {
  const { content, project } = entry;
  if (content?.kind === "text" && !entry.replacement)
    return content.setText(`${content.buffer.opened}`);
  const opening = content?.kind === "database" && !entry.replacement ? content.source : undefined;
  const wasInView = project.inView === entry;
  project.commit([entry.replace(undefined)], entry);
  if (wasInView || entry === project.file) await loadEntry(entry, opening);
}

export async function revertAll(entry: Entry): Promise<void> {
  const paragraphs = ["All of your changes to it go. Undo brings them back."];
  if (
    await confirm({
      title: `Revert ${entry.fileName}?`,
      paragraphs,
      accept: "Revert",
      decline: "Keep editing",
      destructive: true,
    })
  )
    await revertEntry(entry);
}

export async function extractMember(member: Entry): Promise<void> {
  const built = await buildEntry(member);
  if (built) deliver(member.fileName, built.bytes);
}

/** Zips the members whose names start with `folder`. No name leads out of the zip. */
async function extractAll(pack: Pack, folder: string): Promise<void> {
  const members = pack.members.filter(({ name }) => name.startsWith(folder));
  const contents: Uint8Array[] = [];
  for (const member of members) {
    const bytes = member.content ? (await buildEntry(member))?.bytes : await member.base();
    if (!bytes) return;
    contents.push(bytes);
  }
  const { fileName, project } = pack.entry;
  const paths = await project.session.core.call(
    "packs.safePaths",
    members.map(({ name }) => `${fileName}/${name}`),
  );
  const { zipSync } = await import("fflate");
  deliver(
    `${fileName}.zip`,
    zipSync(Object.fromEntries(contents.map((bytes, index) => [paths[index], bytes])), {
      level: 1,
    }),
  );
}

async function kindOf(session: Session, file: NamedBytes): Promise<Survey["kind"]> {
  const survey = await session.core.call("packs.survey", file);
  return survey.ok ? survey.value.kind : "other";
}

function isText(kind: Survey["kind"]): boolean {
  return kind === "yaml" || kind === "printed";
}

/** `at` is where the result will be, which decides what it inherits from. */
function buildText(
  session: Session,
  name: string,
  { text, base, version, byteOrder, binaryName }: TextFile,
  at: Whereabouts,
): Promise<Bytes | undefined> {
  return attempt(session, "use", name, () =>
    session.params.build(at, binaryName, text, base ? { base } : { version, byteOrder }),
  );
}

async function isFree(entry: Entry, name: string): Promise<boolean> {
  if (((await entryNamed(entry.project, entry.pack, name)) ?? entry) === entry) return true;
  await showFailure(`Cannot bring back ${name}`, {
    message: "Another member has that name now. Rename or remove that one first.",
  });
  return false;
}

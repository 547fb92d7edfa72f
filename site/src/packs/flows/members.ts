// Adding, renaming, replacing, extracting and removing the members of a pack.
import type { Survey } from "../../core/services/packs.ts";
import type { NamedBytes } from "../../core/types.ts";
import { confirm } from "../../dialogs/confirm.ts";
import { showFailure } from "../../dialogs/failure.ts";
import { deliver } from "../../flows/deliver.ts";
import { readFile } from "../../flows/read-file.ts";
import { pickFiles } from "../../ui/file-input.ts";
import { toast } from "../../ui/toasts.ts";
import type { Desk } from "../desk.ts";
import { askForMemberName } from "../dialogs/member-name.ts";
import type { Entry } from "../model/entry.ts";
import type { Pack } from "../model/pack.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import type { Place } from "../seam.ts";
import { attempt } from "./attempt.ts";
import { buildEntry } from "./download-entry.ts";
import { loadEntry } from "./open-entry.ts";
import { readYamlFile, type YamlFile } from "./read-yaml-file.ts";
import { fitsInPlaceOf } from "./replacement-fits.ts";

/** A YAML file is added as the BYML that it builds. */
export async function addMembers(desk: Desk, pack: Pack, folder: string): Promise<void> {
  for (const picked of await pickFiles({ multiple: true })) {
    const given = await readFile(picked);
    if (!given) continue;
    const isYaml = (await kindOf(desk, given)) === "yaml";
    const source = isYaml ? await readYamlFile(desk, given) : undefined;
    if (isYaml && !source) continue;
    const fileName = source?.binaryName ?? given.name;
    const wording = { title: `Add ${fileName} to ${pack.entry.fileName}`, action: "Add" };
    const name = await askForMemberName(wording, folder + fileName, (one) => !!pack.member(one));
    if (name === undefined) return;
    const file = source ? await buildYaml(desk, given.name, source, { pack, path: name }) : given;
    if (file) await desk.open(pack.add(name, file.bytes));
  }
}

export async function duplicateMember(desk: Desk, pack: Pack, member: Entry): Promise<void> {
  const built = await buildEntry(desk, member);
  if (!built) return;
  const wording = { title: `Copy ${member.fileName}`, action: "Copy" };
  const proposed = member.name.replace(/(?=\.[^/]*$|$)/, "_Copy");
  const name = await askForMemberName(wording, proposed, (one) => !!pack.member(one));
  if (name !== undefined) await desk.open(pack.add(name, built.bytes));
}

export async function renameMember(pack: Pack, member: Entry): Promise<void> {
  const wording = {
    title: `Rename ${member.fileName}`,
    action: "Rename",
    note: "Files that refer to it by its old name are not changed.",
  };
  const isTaken = (name: string): boolean => (pack.member(name) ?? member) !== member;
  const name = await askForMemberName(wording, member.name, isTaken);
  if (name === undefined || name === member.name) return;
  member.rename(name);
  if (member.content instanceof YamlDocument) member.content.checkSoon();
  member.project.located.emit(member);
}

export async function replaceMember(desk: Desk, member: Entry): Promise<void> {
  const [picked] = await pickFiles({ multiple: false });
  const file = picked && (await readFile(picked));
  if (!file || !(await replaceWith(desk, member, file))) return;
  toast(`Replaced ${member.fileName} with ${file.name}.`);
  await desk.open(member);
}

/** YAML goes into a pack as text only in place of YAML. For a BYML it is one step of undo. */
async function replaceWith(desk: Desk, member: Entry, file: NamedBytes): Promise<boolean> {
  const held = { name: member.fileName, bytes: await member.base() };
  const former = await kindOf(desk, held);
  const converts = former !== "yaml" && (await kindOf(desk, file)) === "yaml";
  const content = converts && former === "byml" && (await loadEntry(desk, member));
  if (content instanceof YamlDocument) {
    const decode = () => desk.call("packs.decodeYaml", file);
    const read = await attempt(desk.session, "use", file.name, decode);
    if (read) content.setText(read.text);
    return !!read;
  }
  const source = converts ? await readYamlFile(desk, file) : undefined;
  const place = { pack: member.pack, path: member.name };
  const binary = converts ? source && (await buildYaml(desk, file.name, source, place)) : file;
  if (!binary || !(await fitsInPlaceOf(desk, held, binary))) return false;
  if (!(await mayDiscard(member, "Replace"))) return false;
  member.replace(binary.bytes);
  return true;
}

export function removeMember(member: Entry): void {
  member.setRemoved(true);
  member.project.hideGone();
}

export async function restoreMember(pack: Pack, member: Entry): Promise<void> {
  if (!(await isFree(pack, member, member.name))) return;
  member.setRemoved(false);
  member.project.clearView();
  member.project.hideGone();
}

/** Gives a file the name and the content that it was opened with. */
export async function revertEntry(desk: Desk, entry: Entry): Promise<void> {
  const { pack, content, originalName } = entry;
  if (pack && !(await isFree(pack, entry, originalName))) return;
  if (content instanceof YamlDocument && !entry.replacement) {
    content.revert();
  } else if (entry.replacement || content?.edited) {
    if (!(await mayDiscard(entry, "Revert"))) return;
    entry.replace(undefined);
    // A pack that is the whole project has no row to be opened again from.
    if (entry === entry.project.root) await loadEntry(desk, entry);
  }
  if (entry.name !== originalName) entry.rename(originalName);
  entry.project.located.emit(entry);
}

export async function extractMember(desk: Desk, member: Entry): Promise<void> {
  const built = await buildEntry(desk, member);
  if (built) deliver(member.fileName, built.bytes as Uint8Array<ArrayBuffer>);
}

/** Zips the members whose names start with `folder`. No name leads out of the zip. */
export async function extractAll(desk: Desk, pack: Pack, folder: string): Promise<void> {
  const members = pack.members.filter(({ name, removed }) => !removed && name.startsWith(folder));
  const contents: Uint8Array[] = [];
  for (const member of members) {
    const bytes = member.content ? (await buildEntry(desk, member))?.bytes : await member.base();
    if (!bytes) return;
    contents.push(bytes);
  }
  const { fileName } = pack.entry;
  const names = members.map(({ name }) => `${fileName}/${name}`);
  const paths = await desk.call("packs.safePaths", names);
  const files = Object.fromEntries(contents.map((bytes, index) => [paths[index], bytes]));
  const { zipSync } = await import("fflate");
  deliver(`${fileName}.zip`, zipSync(files, { level: 1 }));
}

async function kindOf(desk: Desk, file: NamedBytes): Promise<Survey["kind"]> {
  const survey = await desk.call("packs.survey", file);
  return survey.ok ? survey.value.kind : "other";
}

/** `place` is where the result will be, which decides what it inherits from. */
async function buildYaml(
  desk: Desk,
  yamlName: string,
  { text, base, version, byteOrder, binaryName: name }: YamlFile,
  place: Place,
): Promise<NamedBytes | undefined> {
  const target = base ? { base } : { version, byteOrder };
  const build = () => desk.builderFor(place).build(name, text, target);
  const bytes = await attempt(desk.session, "use", yamlName, build);
  return bytes && { name, bytes };
}

async function isFree(pack: Pack, member: Entry, name: string): Promise<boolean> {
  if ((pack.member(name) ?? member) === member) return true;
  await showFailure(`Cannot bring back ${name}`, {
    message: "Another member has that name now. Rename or remove that one first.",
  });
  return false;
}

async function mayDiscard(entry: Entry, action: string): Promise<boolean> {
  if (!entry.replacement && !entry.content?.edited) return true;
  return confirm({
    title: `${action} ${entry.fileName}?`,
    paragraphs: ["This discards your changes to it, and cannot be undone."],
    accept: action,
    decline: "Keep editing",
    destructive: true,
  });
}

import type { Survey } from "../../core/services/packs.ts";
import type { NamedBytes } from "../../core/types.ts";
import { offerPatches } from "../../flows/open-files.ts";
import type { Desk } from "../desk.ts";
import type { Content, Entry } from "../model/entry.ts";
import { HostedDatabase } from "../model/hosted-database.ts";
import { Pack } from "../model/pack.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import type { Opened, Position } from "../seam.ts";
import { attempt, readEntry } from "./attempt.ts";
import { hostDatabase } from "./host-database.ts";
import { readYamlFile } from "./read-yaml-file.ts";

/** `null` for a file that has no editor here, and nothing if opening it failed. */
type Loaded = Content | null | undefined;

const underWay = new WeakMap<Entry, Promise<Loaded>>();
let requests = 0;

/** Opens an entry and shows it, unless another has been asked for meanwhile. */
export async function openEntry(
  desk: Desk,
  entry: Entry,
  position?: Position,
): Promise<Opened | undefined> {
  const request = ++requests;
  const wasOpen = !!entry.content;
  const content = entry.gone ? null : await loadEntry(desk, entry);
  const wanted = request === requests && desk.projects.includes(entry.project);
  if (content instanceof YamlDocument) {
    if (wanted) content.show(position);
    return { kind: "yaml", document: content };
  }
  if (content instanceof HostedDatabase) {
    if (wanted && wasOpen) desk.session.activate(content.file);
    if (!wasOpen) await offerPatches(desk.session);
    return { kind: "database", file: content.file };
  }
  if (wanted && content !== undefined) entry.project.showEntry(entry);
  return content instanceof Pack ? { kind: "pack", pack: content } : undefined;
}

/** Opens an entry as what its bytes say that it is. A caller that knows can give `kind`. */
export function loadEntry(desk: Desk, entry: Entry, kind?: Survey["kind"]): Promise<Loaded> {
  if (entry.content) return Promise.resolve(entry.content);
  const loading =
    underWay.get(entry) ?? load(desk, entry, kind).finally(() => underWay.delete(entry));
  underWay.set(entry, loading);
  return loading;
}

async function load(desk: Desk, entry: Entry, known: Survey["kind"] | undefined): Promise<Loaded> {
  const { session, call } = desk;
  const bytes = await readEntry(entry);
  if (!bytes) return undefined;
  const file = { name: entry.fileName, bytes };
  const survey = () => attempt(session, "open", file.name, () => call("packs.survey", file));
  switch (known ?? (await survey())?.kind) {
    case undefined:
      return undefined;
    case "database":
      return hostDatabase(desk, entry);
    case "pack":
      return loadPack(desk, entry, file);
    case "byml":
      return loadByml(desk, entry, file);
    case "yaml":
      // In a pack it is for whatever reads that pack, and must stay text.
      return entry.pack ? null : loadYaml(desk, entry, file);
    default:
      return null;
  }
}

async function loadPack({ session, call }: Desk, entry: Entry, file: NamedBytes): Promise<Loaded> {
  const read = await attempt(session, "open", file.name, () => call("packs.read", file));
  if (!read || !(await isStill(entry, file))) return undefined;
  const pack = new Pack(entry, file.bytes, read);
  entry.setContent(pack);
  pack.noteRearranged();
  return pack;
}

async function loadByml({ session, call }: Desk, entry: Entry, file: NamedBytes): Promise<Loaded> {
  const read = await attempt(session, "open", file.name, () => call("packs.toYaml", file));
  if (!read || !(await isStill(entry, file))) return undefined;
  return adopt(new YamlDocument(entry, { ...read, base: file.bytes }));
}

async function loadYaml(desk: Desk, entry: Entry, file: NamedBytes): Promise<Loaded> {
  const source = await readYamlFile(desk, file);
  return source && adopt(new YamlDocument(entry, source));
}

/** A member may have been replaced while it was being opened. */
async function isStill(entry: Entry, file: NamedBytes): Promise<boolean> {
  return (await entry.base()) === file.bytes;
}

function adopt(document: YamlDocument): YamlDocument {
  document.entry.project.adopt(document);
  document.checkSoon();
  return document;
}

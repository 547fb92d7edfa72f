import type { Content } from "../../model/content.ts";
import type { Database } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import { findGameFile } from "../../model/game-files.ts";
import { splitGently } from "../../model/long-text.ts";
import { Pack } from "../../model/pack.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { TextDocument, type TextTarget } from "../../model/text-document.ts";
import type { Module, NamedBytes, Result, Source } from "../../platform/core/types.ts";
import { describeFormat } from "../../ui/labels.ts";
import { attempt, readEntry } from "./attempt.ts";
import { openDatabase } from "./open-database.ts";
import { askForTextTarget } from "./questions.tsx";
import { readFile } from "./read-file.ts";

const MOST_OFFERED = 4;

/** `null` for a file that has no editor here, and nothing if opening it failed. */
type Loaded = Content | null | undefined;

/** What a caller knows already, and so need not be asked. */
export type Opening = Omit<Source, "name" | "bytes"> | TextTarget;

const underWay = new WeakMap<Entry, Promise<Loaded>>();
let requests = 0;

/** Opens an entry and shows it, unless another has been asked for meanwhile. */
export async function showEntry(entry: Entry): Promise<Content | undefined> {
  const { session } = entry.project;
  const request = ++requests;
  const wasOpen = !!entry.content;
  const content = entry.removed ? null : await loadEntry(entry);
  if (content !== undefined && request === requests) {
    session.reveal({ entry });
    if (content?.kind === "database" && (!wasOpen || !content.shown)) session.opened.emit(content);
  }
  return content ?? undefined;
}

/** The entry that `steps` lead to through packs, which are opened on the way. */
export async function entryWithin(
  outer: Entry | undefined,
  steps: string[],
): Promise<Entry | undefined> {
  let entry = outer;
  for (const name of steps) {
    const content = entry && (await loadEntry(entry));
    entry = content?.kind === "pack" ? content.member(name) : undefined;
  }
  return entry;
}

/** Takes a game path, which may lead into packs: `Pack/A.pack//member`. */
async function entryAt(session: Session, path: string): Promise<Entry | undefined> {
  const [file = "", ...members] = path.split("//");
  return entryWithin(await findGameFile(session, file), members);
}

/** Gives nothing if the file is absent, or was refused with a reason. */
export async function showPath(session: Session, path: string): Promise<Content | undefined> {
  const entry = await entryAt(session, path);
  return entry && showEntry(entry);
}

/** Opens an entry as what its bytes say that it is, and asks for whatever that needs. */
export function loadEntry(entry: Entry, opening?: Opening): Promise<Loaded> {
  if (entry.content) return Promise.resolve(entry.content);
  const loading = underWay.get(entry) ?? load(entry, opening).finally(() => underWay.delete(entry));
  underWay.set(entry, loading);
  return loading;
}

async function load(entry: Entry, opening: Opening = {}): Promise<Loaded> {
  const { session } = entry.project;
  const { call } = session.core;
  if (!(await readEntry(entry))) return undefined;
  let hasEditor = true;
  const content = await entry.openAs(async (file) => {
    const ask = <T>(request: () => Promise<Result<T>>) =>
      attempt(session, "open", file.name, request);
    if ("format" in opening) {
      const read = await ask(() => call("packs.decodeYaml", file));
      return read && new TextDocument(entry, { ...opening, text: read.text });
    }
    const kind = opening.member ? "database" : (await ask(() => call("packs.survey", file)))?.kind;
    // What was given by itself is tried as a database's text, which says why it is none.
    if (kind === "database" || (kind === "other" && entry === entry.project.file))
      return openDatabase(session, { ...opening, ...file }, entry);
    if (kind === "pack") {
      const read = await ask(() => call("packs.read", file));
      return read && new Pack(entry, file.bytes, read);
    }
    if (kind === "byml" || kind === "printable") {
      const read = await ask(() => call("packs.print", file));
      return (
        read && new TextDocument(entry, { ...read, base: file.bytes }, await splitGently(read.text))
      );
    }
    // In a pack a text is for whatever reads that pack, and must stay text.
    if ((kind === "yaml" || kind === "printed") && !entry.pack) {
      const read = await readTextFile(session, file, kind === "yaml");
      return read && new TextDocument(entry, read);
    }
    hasEditor = kind === undefined;
    return undefined;
  });
  return hasEditor ? content : null;
}

export type TextFile = TextTarget & { text: string; binaryName: string };

/** Reads a file's text, and asks what it is to be built into. */
export async function readTextFile(
  session: Session,
  file: NamedBytes,
  isYaml: boolean,
): Promise<TextFile | undefined> {
  const { call } = session.core;
  const read = await attempt(session, "open", file.name, () => call("packs.decodeYaml", file));
  while (read) {
    const answer = await askForTextTarget(
      file.name,
      offeredBases(session, read.binaryName, isYaml),
      isYaml,
    );
    if (!answer) break;
    if ("version" in answer)
      return {
        ...read,
        ...answer,
        format: "BYML",
        textEnding: ".yml",
        notices: [],
        base: undefined,
      };
    const base = answer instanceof File ? await readFile(answer) : answer;
    const facts =
      base && (await attempt(session, "use", base.name, () => call("packs.print", base)));
    if (facts) return { ...facts, text: read.text, base: base.bytes, binaryName: base.name };
  }
  return undefined;
}

/** The open binaries, the likeliest first. */
function offeredBases(
  session: Session,
  binaryName: string,
  isYaml: boolean,
): (NamedBytes & { detail: string })[] {
  const [first] = binaryName.split(".");
  const likeness = ({ name }: NamedBytes): number =>
    Number(name === binaryName) + Number(name.split(".")[0] === first);
  return session.projects
    .flatMap((project) => project.documents.filter((one) => one.kind === "text"))
    .filter((document) => document.isYaml === isYaml)
    .flatMap(({ name, target }) =>
      target.base && !target.binaryName
        ? [{ name, bytes: target.base, detail: describeFormat(target) }]
        : [],
    )
    .reverse()
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MOST_OFFERED);
}

/** A project's own sound or effect database, which is opened if need be. */
export async function databaseOf(project: Project, module: Module): Promise<Database | undefined> {
  const { file, folder, session } = project;
  const suits = (one: Loaded): one is Database =>
    one?.kind === "database" && one.info.module === module;
  const [path, ...members] = folder?.landmark(module)?.split("//") ?? [];
  const entry = path && (await entryWithin(await folder?.entry(path), members));
  const own = entry ? await loadEntry(entry) : undefined;
  const open = [own, project.document, ...project.documents.toReversed()].find(suits);
  if (open || file?.content?.kind !== "pack") return open;
  const found = await session.core.call("packs.databases", {
    name: file.fileName,
    bytes: await file.draft(),
  });
  for (const member of found.ok ? found.value : []) {
    const inner = await entryWithin(file, member.split("//"));
    const content = inner && (await loadEntry(inner));
    if (suits(content)) return content;
  }
  return undefined;
}

import type { Session } from "../../model/session.ts";
import { toast } from "../../ui/toasts.ts";
import { type Desk, deskOf } from "../desk.ts";
import { attempt, sameBytes } from "../flows/attempt.ts";
import { loadEntry } from "../flows/open-entry.ts";
import { useLayer } from "../flows/open-folder.ts";
import { Entry } from "../model/entry.ts";
import { folderOfFiles } from "../model/folder-source.ts";
import { HostedDatabase } from "../model/hosted-database.ts";
import { Pack } from "../model/pack.ts";
import { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import type { KeptEntry, Layout } from "./draft.ts";

/** Says whether every edit is back. */
export async function restoreProject(
  session: Session,
  pieces: Map<string, unknown>,
): Promise<boolean> {
  const layout: Layout = JSON.parse(pieces.get("layout") as string);
  const restoring = new Restoring(deskOf(session), pieces);
  const whole = await (layout.folder
    ? restoring.folder(layout.folder, layout.entries)
    : restoring.file(layout));
  await restoring.show();
  return whole;
}

class Restoring {
  readonly #desk: Desk;
  readonly #pieces: Map<string, unknown>;
  #toShow: Entry | undefined;

  constructor(desk: Desk, pieces: Map<string, unknown>) {
    this.#desk = desk;
    this.#pieces = pieces;
  }

  async file({ modPath, entries: [kept] }: Layout): Promise<boolean> {
    const bytes = kept && this.#bytes("original", kept);
    if (!bytes || !modPath) return false;
    const project = new Project(this.#desk, { modPath, bytes });
    if (!(project.root instanceof Entry) || !(await this.#load(project.root, kept))) return false;
    this.#desk.list(project);
    return this.#edit(project.root, kept);
  }

  async folder(folder: NonNullable<Layout["folder"]>, entries: KeptEntry[]): Promise<boolean> {
    const inPlace = await this.#findInOpenFolder(entries);
    if (inPlace) {
      let whole = true;
      for (const [entry, kept] of inPlace) whole = (await this.#edit(entry, kept)) && whole;
      return whole;
    }
    const files = entries.map((kept): [string, File] => [
      kept.name,
      new File([this.#bytes("original", kept) ?? ""], kept.name.split("/").at(-1) ?? ""),
    ]);
    const source = folderOfFiles(folder.modRoot, files);
    if (!(await useLayer(this.#desk, { ...folder, source }))) return false;
    let whole = true;
    for (const kept of entries) {
      const entry = await this.#desk.files.folder?.entry(kept.name);
      // Under an open folder, the file is that folder's, to which these edits were not made.
      const isOurs = entry && this.#desk.files.folder?.layerOf(entry)?.source === source;
      whole = !!isOurs && (await this.#edit(entry, kept)) && whole;
    }
    if (!whole) {
      toast("Some edits could not be brought back beside the open folder. They are still kept.", {
        tone: "warning",
      });
    } else if (this.#desk.files.folder?.layers.length === 1) {
      toast(
        "Your edited files are back. For the others, open the folder again, as the game under them.",
      );
    }
    return whole;
  }

  /** Gives nothing unless the open folder has each of the files, as it was before those edits. */
  async #findInOpenFolder(entries: KeptEntry[]): Promise<Map<Entry, KeptEntry> | undefined> {
    const found = new Map<Entry, KeptEntry>();
    for (const kept of entries) {
      const entry = await this.#desk.files.folder?.entry(kept.name);
      const now = await entry?.original().catch(() => undefined);
      const then = this.#bytes("original", kept);
      if (!entry || entry.edited || !now || !then || !sameBytes(now, then)) return undefined;
      found.set(entry, kept);
    }
    return found;
  }

  async show(): Promise<void> {
    if (this.#toShow) await this.#desk.open(this.#toShow);
  }

  #bytes(piece: string, { id }: KeptEntry): Uint8Array<ArrayBuffer> | undefined {
    return this.#pieces.get(`${piece} ${id}`) as Uint8Array<ArrayBuffer> | undefined;
  }

  /** A YAML file must not ask again what it builds. */
  async #load(entry: Entry, kept: KeptEntry): Promise<Entry["content"] | null> {
    if (entry.content || !kept.builds) return loadEntry(this.#desk, entry);
    const { session, call } = this.#desk;
    const file = { name: entry.fileName, bytes: await entry.base() };
    const read = await attempt(session, "open", file.name, () => call("packs.decodeYaml", file));
    if (!read) return undefined;
    const base = this.#bytes("base", kept);
    entry.project.adopt(new YamlDocument(entry, { ...read, ...kept.builds, notices: [], base }));
    return entry.content;
  }

  async #edit(entry: Entry, kept: KeptEntry): Promise<boolean> {
    const replacement = this.#bytes("replacement", kept);
    const text = kept.lines?.map((id) => this.#pieces.get(`lines ${id}`)).join("\n");
    if (replacement) {
      await entry.original();
      entry.replace(replacement);
    }
    if (kept.name !== entry.name) entry.rename(kept.name);
    let whole = true;
    if (text !== undefined || kept.members || kept.pages) {
      const content = await this.#load(entry, kept);
      if (content instanceof YamlDocument && text !== undefined) {
        content.setText(text);
        content.history.startHere();
      } else if (content instanceof Pack) {
        whole = await this.#editMembers(content, kept.members ?? []);
      } else {
        whole = content instanceof HostedDatabase && (await this.#editPages(content, kept));
      }
      if (!kept.members && !kept.removed) this.#toShow = entry;
    }
    if (kept.removed) entry.setRemoved(true);
    return whole;
  }

  async #editMembers(pack: Pack, members: KeptEntry[]): Promise<boolean> {
    const opened = new Map(pack.members.map((member) => [member.originalName, member]));
    let whole = true;
    for (const kept of members) {
      const bytes = this.#bytes("original", kept);
      const member = bytes ? pack.add(kept.originalName, bytes) : opened.get(kept.originalName);
      whole = !!member && (await this.#edit(member, kept)) && whole;
    }
    return whole;
  }

  async #editPages({ file }: HostedDatabase, { id, pages = [] }: KeptEntry): Promise<boolean> {
    const edits = pages.map((page) => ({
      page,
      text: this.#pieces.get(`page ${id} ${page}`) as string | null,
    }));
    const applied = await file.apply(edits, file.revision);
    file.history.startHere();
    return applied !== "stale";
  }
}

import { type Bytes, sameBytes } from "../../base/bytes.ts";
import { fileNameOf } from "../../base/paths.ts";
import {
  type DraftLayout,
  type KeptEntry,
  type Pieces,
  upgradeDraft,
} from "../../model/drafts/format.ts";
import { keeper } from "../../model/drafts/keeper.ts";
import { leftDrafts } from "../../model/drafts/left-drafts.ts";
import type { Entry } from "../../model/entry.ts";
import type { Edit } from "../../model/history.ts";
import { fileOfLayer, type Layer, readLayer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { asFile } from "../../model/shipment.ts";
import { type FileSource, folderOfFiles, nest } from "../../platform/files/folder-source.ts";
import { obtainLeave } from "../../platform/files/handles.ts";
import { type Draft, readPieces } from "../../platform/storage/draft-store.ts";
import { toast, withProgress } from "../../ui/notices.tsx";
import { layerOf, rememberedGame, useLayers } from "./layers.ts";
import { loadEntry, type Opening, showEntry } from "./load-entry.ts";
import { closeProject, projectOf } from "./projects.ts";

/** Says whether every edit is back. The draft goes only once its project has one of its own. */
export async function restoreDraft(session: Session, draft: Draft): Promise<boolean> {
  const pieces = await readPieces(draft);
  const restoring = new Restoring(session, pieces, upgradeDraft(draft, pieces));
  const restored = await withProgress(`Restoring ${draft.name}`, restoring.run(draft.name));
  if (restored && (await keeper.flush())) await keeper.forget(draft.id);
  await leftDrafts.refresh();
  return restored;
}

class Restoring {
  readonly #session: Session;
  readonly #pieces: Pieces;
  readonly #layout: DraftLayout;
  #toShow: Entry | undefined;
  #hasOnlyCopies = false;

  constructor(session: Session, pieces: Pieces, layout: DraftLayout) {
    this.#session = session;
    this.#pieces = pieces;
    this.#layout = layout;
  }

  async run(name: string): Promise<boolean> {
    const session = this.#session;
    const { folder, entries, shown } = this.#layout;
    const project = folder ? await this.#openFolder(folder, name) : await this.#openFile();
    if (!project) return false;
    let whole = true;
    for (const kept of entries) {
      const bytes = this.#bytes("original", kept);
      const entry =
        project.file ??
        (kept.added && bytes
          ? project.folder?.create(kept.originalName, bytes)
          : await project.folder?.entry(kept.originalName));
      const fits = entry && (project.file || kept.added || !entry.edited);
      whole = !!fits && (await this.#edit(entry, kept)) && whole;
    }
    project.history.startHere();
    if (!folder && !project.file?.content && !(project.file && (await loadEntry(project.file))))
      return false;
    if (!folder) session.add(project);
    if (!whole)
      toast("Some edits could not be brought back. They are still kept.", { tone: "warning" });
    const content = this.#toShow && (await showEntry(this.#toShow));
    const page =
      shown?.page ?? (content?.kind === "database" ? content.touchedBuffers()[0]?.page : undefined);
    if (content?.kind === "database" && page !== undefined) await session.goTo(content, page);
    // Last, since whoever reads it goes on working, and the view must not change under them.
    if (this.#hasOnlyCopies)
      toast("Your edited files are back. For the others, open their folder again.");
    return whole;
  }

  async #openFile(): Promise<Project | undefined> {
    const [kept] = this.#layout.entries;
    const bytes = kept && this.#bytes("original", kept);
    return bytes && projectOf(this.#session, { name: fileNameOf(kept.originalName), bytes });
  }

  /** Opens again what the browser allows. Whatever that lacks comes from the draft's own copies. */
  async #openFolder(
    folder: NonNullable<DraftLayout["folder"]>,
    draftName: string,
  ): Promise<Project | undefined> {
    const session = this.#session;
    const open = session.folderProject;
    const isRelated = open?.folder?.layers.some(({ name }) => namesFolder(draftName, name));
    if (open && !isRelated && !(await closeProject(open))) return undefined;
    const layers = [...(session.folderProject?.folder?.layers ?? [])];
    const origin = this.#pieces.get("origin") as Layer["origin"];
    const hasMod = (): boolean => layers.some(({ name }) => name === folder.name);
    if (origin && !hasMod() && (origin instanceof File || (await obtainLeave(origin, "read")))) {
      const mod = await layerOf(session, origin, "mod");
      if (mod) layers.push(mod);
    }
    const zip = this.#pieces.get("game") as File | undefined;
    const game = layers.some(({ role }) => role === "game")
      ? undefined
      : await (zip ? layerOf(session, zip, "game") : rememberedGame(session, true));
    if (game && namesFolder(draftName, game.name)) layers.unshift(game);

    const copies: [string, FileSource][] = [];
    for (const kept of this.#layout.entries.filter(({ added }) => !added)) {
      const then = this.#bytes("original", kept);
      if (then && !(await holds(layers, kept.originalName, then)))
        copies.push([kept.originalName, asFile(kept.originalName, then)]);
    }
    const lacksFiles = folder.hasMore && !hasMod();
    if (copies.length > 0 || lacksFiles || layers.length === 0) {
      const source = nest(folder.name, folder.modRoot || "romfs", folderOfFiles("", copies));
      const read = await readLayer(session.core.call, source, "mod");
      if (!read.ok) return undefined;
      this.#hasOnlyCopies = layers.length === 0;
      layers.push({ ...read.value, isPartial: true, lacksFiles });
    }
    const project = await useLayers(session, layers);
    project.givenName.value ??= folder.givenName;
    if (folder.isNew) project.isNew.value = true;
    return project;
  }

  #bytes(piece: string, { id }: KeptEntry): Bytes | undefined {
    return (this.#pieces.get(`${piece} ${id}`) as Bytes | null) ?? undefined;
  }

  async #edit(entry: Entry, kept: KeptEntry): Promise<boolean> {
    const commit = (edit: Edit): void => entry.project.commit([edit], entry);
    const replacement = this.#bytes("replacement", kept);
    if (!kept.removed) await entry.original();
    if (kept.added) commit(entry.setRemoved(false));
    if (replacement) commit(entry.replace(replacement));
    if (kept.name !== entry.name) commit(entry.rename(kept.name));
    const whole =
      kept.lines || kept.members || kept.pages ? await this.#editContent(entry, kept) : true;
    if (kept.removed) commit(entry.setRemoved(true));
    const isShown = this.#layout.shown?.id === kept.id;
    if (!kept.members && !kept.removed && (isShown || !this.#toShow)) this.#toShow = entry;
    if (isShown && !entry.content) this.#layout.shown = undefined;
    return whole;
  }

  async #editContent(entry: Entry, kept: KeptEntry): Promise<boolean> {
    const { id, builds, lines, pages = [], members = [] } = kept;
    const opening = builds
      ? { ...builds, notices: [], base: this.#bytes("base", kept) }
      : (this.#pieces.get(`opening ${id}`) as Opening | undefined);
    const content = await loadEntry(entry, opening);
    if (content?.kind === "text" && lines) {
      content.setText(lines.map((part) => this.#pieces.get(`lines ${part}`)).join("\n"));
      return true;
    }
    if (content?.kind === "database") {
      const edits = pages.map((page) => ({
        page,
        text: this.#pieces.get(`page ${id} ${page}`) as string | null,
      }));
      return (await content.apply(edits, content.revision)) !== "stale";
    }
    if (content?.kind !== "pack") return false;
    const opened = new Map(content.members.map((member) => [member.originalName, member]));
    let whole = true;
    for (const one of members) {
      const bytes = this.#bytes("original", one);
      const member = bytes ? content.create(one.originalName, bytes) : opened.get(one.originalName);
      whole = !!member && (await this.#edit(member, one)) && whole;
    }
    return whole;
  }
}

/** Whether the file that the layers give is the one that the edits were made to. */
async function holds(layers: Layer[], path: string, bytes: Uint8Array): Promise<boolean> {
  for (const layer of layers.toReversed()) {
    const file = await (await fileOfLayer(layer, path))?.().catch(() => undefined);
    if (file) return sameBytes(new Uint8Array(await file.arrayBuffer()), bytes);
  }
  return false;
}

/** A draft of several folders is named "MOD over GAME". */
export function namesFolder(draftName: string, name: string): boolean {
  return ` over ${draftName} over `.includes(` over ${name} over `);
}

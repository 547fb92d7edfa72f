import { type Bytes, sameBytes } from "../../base/bytes.ts";
import { fileNameOf } from "../../base/paths.ts";
import { count } from "../../base/wording.ts";
import type { Folder } from "../../model/folder.ts";
import { gameFilesOf, placeIn, readLayer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import { type BuiltFile, changedFiles, folderOfOutput } from "../../model/shipment.ts";
import { obtainLeave, writeTo } from "../../platform/files/handles.ts";
import { isCancellation } from "../../platform/files/picking.ts";
import { unshare } from "../../platform/files/sharing.ts";
import { confirm } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";
import { asJob } from "../jobs.ts";
import { buildEntries } from "./build.ts";
import { ModPlan } from "./mod-plan.ts";

/** The folder on disk that a mod is saved into: its own, or one that the user picks. */
export class FolderHome {
  readonly #project: Project;
  /** When each file that was saved, or is known to be ours, was last changed. */
  readonly #written = new Map<string, number>();
  #top: FileSystemDirectoryHandle | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  get established(): boolean {
    return !!this.#top;
  }

  /** Says whether the folder now holds the whole mod. */
  async save(): Promise<boolean> {
    const { folder, title } = this.#project;
    try {
      const top = folder && (this.#top ?? (await this.#askForFolder(folder)));
      const parts = top && (await buildEntries(changedFiles(this.#project)));
      const files = parts && (await this.#filesToWrite(folder, parts, top === folder.mod?.origin));
      if (
        !files ||
        !(await this.#write(top, files, top === folder.mod?.origin ? folder.mod.opened : 0))
      )
        return false;
      this.#top = top;
      this.#project.markSaved(parts);
      toast(`Saved ${title} into ${top.name}.`);
      return true;
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.#top = undefined;
      if (!isCancellation(error))
        await showFailure(`Cannot save ${title}`, {
          message: `The browser says: ${error.message} Some files may have been written. Download still works.`,
        });
      return false;
    }
  }

  async #askForFolder({ mod, game }: Folder): Promise<FileSystemDirectoryHandle | undefined> {
    // Binaries must not land among a source's patches.
    const own =
      mod && !mod.isBuilt && !mod.layout.isSource && !(mod.origin instanceof File)
        ? mod.origin
        : undefined;
    const sure = await confirm({
      title: own ? `Save into ${own.name}?` : `Save ${this.#project.title} into a folder?`,
      paragraphs: [
        own
          ? "This replaces the edited files and the size table on your disk, now and whenever you press Ctrl+S. Never do it to the game’s own folder."
          : "Pick an empty folder, such as a new one among your emulator’s mods. The finished mod is written there, now and whenever you press Ctrl+S.",
      ],
      accept: own ? "Save" : "Pick the folder…",
      decline: "Cancel",
    });
    const top = sure
      ? (own ?? (await window.showDirectoryPicker?.({ mode: "readwrite" })))
      : undefined;
    if (!top) return undefined;
    for (const { origin } of game) {
      if (
        origin &&
        !(origin instanceof File) &&
        ((await origin.resolve(top)) ?? (await top.resolve(origin)))
      ) {
        await showFailure(`Cannot save into ${top.name}`, {
          message: "The game is there, and is never written. Pick another folder.",
        });
        return undefined;
      }
    }
    if (await obtainLeave(top, "readwrite")) return top;
    toast(`Nothing was saved, as the browser has no leave to change ${top.name}.`, {
      tone: "warning",
    });
    return undefined;
  }

  /** By their paths from the top of the folder. `null` removes one. */
  async #filesToWrite(
    folder: Folder,
    parts: BuiltFile[],
    isOwn: boolean,
  ): Promise<Map<string, Blob | null> | undefined> {
    const { session, title } = this.#project;
    const outcome = await asJob(
      session,
      `Building ${title}`,
      new ModPlan(this.#project, parts).build("folder"),
    );
    if (!outcome) return undefined;
    const { result } = outcome;
    if (!result?.ok || !result.value.written) {
      const reason =
        result?.ok === false
          ? result.error
          : { message: "Nothing was saved.", problems: result?.value.problems };
      await showFailure(`Cannot build ${title}`, reason, true);
      return undefined;
    }
    const { output, edition, sizes } = result.value;
    if (!sizes)
      toast(
        `${title} has no size table, so a file that has grown may crash the game. Open the game, or its table.`,
        { tone: "warning" },
      );
    // What an earlier save wrote, and is no longer part of the mod, goes.
    const files = new Map<string, Blob | null>(
      [...this.#written.keys()].map((path) => [path, null]),
    );
    if (!isOwn) return new Map([...files, ...output]);

    // The mod's own folder keeps its layout, and the files that the build leaves out as unchanged.
    const placeOf = (path: string): string => placeIn(folder.mod?.layout, edition, path);
    for (const entry of this.#project.touched) {
      const isOurs = folder.layerOf(entry) === folder.mod;
      if (entry.removed && isOurs) files.set(placeOf(entry.name), null);
      else if (isOurs && !entry.edited && files.has(placeOf(entry.name)))
        files.set(placeOf(entry.name), new Blob([(await entry.original()) as Bytes]));
    }
    for (const { entry, path, bytes } of parts) {
      if (entry?.edited && !entry.removed) files.set(placeOf(path), new Blob([bytes as Bytes]));
    }
    const built = await readLayer(session.core.call, folderOfOutput(title, output), "mod");
    for (const [path, file] of built.ok ? await gameFilesOf(built.value) : [])
      files.set(placeOf(path), await file());
    if (built.ok) unshare(built.value.path);
    return files;
  }

  /** A file that has been changed after `since`, and not by us, is asked about. */
  async #write(
    top: FileSystemDirectoryHandle,
    files: Map<string, Blob | null>,
    since: number,
  ): Promise<boolean> {
    const differing: [string, Blob | null][] = [];
    const foreign: string[] = [];
    for (const [path, content] of files) {
      const old = await (await handleAt(top, path, false).catch(() => undefined))?.getFile();
      if (old ? content && (await sameContent(old, content)) : !content) continue;
      differing.push([path, content]);
      if (old && old.lastModified > (this.#written.get(path) ?? since)) foreign.push(path);
    }
    const mayWrite =
      foreign.length === 0 ||
      (await confirm({
        title: `${count(foreign.length, "file")} in ${top.name} would be replaced`,
        paragraphs: [
          "Linkwright did not write what is in them now, and saving discards it.",
          foreign.slice(0, 10).join(", "),
        ],
        accept: "Replace",
        decline: "Cancel",
        destructive: true,
      }));
    for (const [path, content] of mayWrite ? differing : []) {
      if (content) {
        const handle = await handleAt(top, path, true);
        await withProgress(`Saving ${fileNameOf(path)}`, writeTo(handle, content));
        this.#written.set(path, (await handle.getFile()).lastModified);
      } else {
        await (await folderHandleAt(top, path, false)).removeEntry(fileNameOf(path));
        this.#written.delete(path);
      }
    }
    return mayWrite;
  }
}

async function folderHandleAt(
  top: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemDirectoryHandle> {
  let folder = top;
  for (const step of path.split("/").slice(0, -1))
    folder = await folder.getDirectoryHandle(step, { create });
  return folder;
}

async function handleAt(
  top: FileSystemDirectoryHandle,
  path: string,
  create: boolean,
): Promise<FileSystemFileHandle> {
  return (await folderHandleAt(top, path, create)).getFileHandle(fileNameOf(path), { create });
}

async function sameContent(a: Blob, b: Blob): Promise<boolean> {
  return (
    a.size === b.size &&
    sameBytes(new Uint8Array(await a.arrayBuffer()), new Uint8Array(await b.arrayBuffer()))
  );
}

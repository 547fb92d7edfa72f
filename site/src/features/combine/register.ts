import { SerialQueue } from "../../base/serial-queue.ts";
import { asOpened } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import { type Layer, readLayer } from "../../model/layer.ts";
import type { Project } from "../../model/project.ts";
import { rewrite } from "../../model/rewrite.ts";
import type { Session } from "../../model/session.ts";
import { changedFiles, gatherFolder } from "../../model/shipment.ts";
import type { NamedBytes } from "../../platform/core/types.ts";
import { folderOfFiles } from "../../platform/files/folder-source.ts";
import { type PickedFolder, pickFolder } from "../../platform/files/picking.ts";
import { commands } from "../../workbench/commands.ts";
import { attempt } from "../../workbench/opening/attempt.ts";
import {
  gameFor,
  gameLayerOf,
  isZip,
  layerOf,
  rememberGame,
  useLayers,
} from "../../workbench/opening/layers.ts";
import { loadEntry } from "../../workbench/opening/load-entry.ts";
import { closeProject, projectOf } from "../../workbench/opening/projects.ts";
import { buildEntries, deliver, saving } from "../../workbench/saving/build.ts";
import { downloadEntry } from "../../workbench/saving/download.ts";
import { downloadMod } from "../../workbench/saving/download-mod.ts";
import { Combiner } from "./combiner.ts";
import { showCombiner } from "./dialog.tsx";
import { type Input, isFile, toInputs } from "./inputs.ts";

const MOST_IN_A_NAME = 3;

export function registerCombine(session: Session): void {
  const combiner = new Combiner(session);
  commands.add({
    id: "combine",
    title: "Combine mods…",
    inMore: "Several mods as one, value by value",
    run: () => combineMods(session, combiner),
  });
  addEventListener("beforeunload", (event) => {
    if (combiner.setup.inputs.length > 0 && !combiner.isDelivered) event.preventDefault();
  });
}

async function combineMods(session: Session, combiner: Combiner): Promise<void> {
  // Adding may ask questions, and they should come one at a time.
  const additions = new SerialQueue();
  const add = (...more: Input[]): void =>
    combiner.change({ inputs: [...combiner.setup.inputs, ...more] });

  async function take(layer: Layer | undefined): Promise<void> {
    if (layer?.role === "game") {
      combiner.change({ game: [layer] });
      await rememberGame(layer);
    } else if (layer) {
      const game = combiner.game.length > 0 ? [] : await gameFor(session, layer);
      if (game.length > 0) combiner.change({ game });
      add({ kind: "mod", source: layer });
    }
  }

  async function takeAll(given: (File | PickedFolder)[]): Promise<void> {
    const files: File[] = [];
    for (const one of given) {
      if (one instanceof File && !isZip(one)) files.push(one);
      else await take(await layerOf(session, one));
    }
    if (files.length > 0) add(...(await toInputs(session, files)));
  }

  /** The original afresh, in a project that is not listed, with the combination as its one edit. */
  async function openFile(forEditing: boolean): Promise<Entry | undefined> {
    const { original, merged } = combiner;
    const file = original && merged?.bytes && (await projectOf(session, original.source))?.file;
    if (!file || (forEditing && !(await loadEntry(file)))) return undefined;
    file.project.commit(await rewrite(file, merged.bytes), file);
    return (await loadEntry(file)) === undefined ? undefined : file;
  }
  async function withFile(use: (file: Entry) => Promise<boolean>): Promise<void> {
    const file = await openFile(false);
    if (file && (await use(file).finally(() => file.project.close()))) combiner.markDelivered();
  }

  session.core.start().catch(() => {});
  await followEdits(session, combiner);
  combiner.resume();
  const open = session.folderProject;
  const edit = await showCombiner(combiner, {
    openOriginals: openBinaries(session),
    openMod: open && (open.folder?.mod || open.changes.length > 0) ? open : undefined,
    add: (given) => additions.run(() => takeAll(given)),
    async addOpenMod(project) {
      const source = await asItStands(project);
      if (source) add({ kind: "mod", source, copied: { project, stamp: project.stamp } });
    },
    async chooseGame() {
      const picked = await pickFolder();
      await take(picked && (await layerOf(session, picked, "game")));
    },
    async chooseNewerGame() {
      const picked = await pickFolder();
      const source = picked && (await layerOf(session, picked, "game"));
      if (source) combiner.change({ onto: { kind: "mod", source } });
    },
    async takeForGame(input) {
      const read = await gameLayerOf(session, input.source);
      if (read) combiner.change({ inputs: combiner.setup.inputs.filter((one) => one !== input) });
      await take(read);
    },
    async download() {
      const zip = zipOf(combiner);
      if (!zip) return withFile(downloadEntry);
      deliver(zip.name, zip);
      combiner.markDelivered();
    },
    downloadMod: () => withFile(({ project }) => downloadMod(project)),
  });
  const zip = edit && zipOf(combiner);
  const file = edit && (await openFile(true));
  combiner.pause();
  if (file) session.add(file.project);
  if (file || (zip && (await openMod(session, combiner, zip)))) combiner.markDelivered();
}

/** As they were opened. A database stands for its pack. */
function openBinaries({ projects, databases }: Session): NamedBytes[] {
  const all: NamedBytes[] = [
    ...projects.flatMap(({ loose, file }) =>
      loose && file?.builtName === loose.name ? loose : [],
    ),
    ...databases.filter(({ info }) => info.source === "binary").map(asOpened),
  ];
  return [...new Map(all.map((one) => [one.bytes, one])).values()];
}

function zipOf(combiner: Combiner): File | undefined {
  const zip = combiner.merged?.zip;
  const names = combiner.mods.map((mod) => combiner.nameOf(mod));
  const name = names.length > MOST_IN_A_NAME ? "Combined mods" : names.join(" + ");
  return zip && new File([zip], `${name}.zip`);
}

async function openMod(session: Session, combiner: Combiner, zip: File): Promise<boolean> {
  const { setup, isDelivered } = combiner;
  const game = setup.onto ? [setup.onto.source] : combiner.game;
  const open = session.folderProject;
  const editsGoOn = setup.inputs.some((one) => !isFile(one) && one.copied?.project === open);
  const mod = await layerOf(session, zip, "mod");
  if (!mod || (open && !(await closeProject(open, { editsGoOn })))) return false;
  (await useLayers(session, [...game, mod])).isNew.value = !isDelivered;
  return true;
}

/** The open mod may have been edited since the dialog was closed. */
async function followEdits(session: Session, combiner: Combiner): Promise<void> {
  for (const input of combiner.setup.inputs) {
    if (isFile(input) || !input.copied) continue;
    const { project, stamp } = input.copied;
    if (!session.projects.includes(project) || project.stamp === stamp) continue;
    const source = await asItStands(project);
    // It stays the same input, and so keeps its choices.
    if (source) Object.assign(input, { source, copied: { project, stamp: project.stamp } });
    combiner.change({ inputs: combiner.setup.inputs.filter((one) => source || one !== input) });
  }
}

/** The open mod, with its edits. */
async function asItStands(project: Project): Promise<Layer | undefined> {
  const { session, folder, title } = project;
  let layer: Layer | undefined;
  await saving(project, async () => {
    const built = await buildEntries(changedFiles(project));
    if (!built || !folder) return false;
    layer = await attempt(session, "use", title, async () => {
      const gathered = await gatherFolder(project, folder, built);
      if (!gathered.ok) return gathered;
      const name = folder.mod || project.givenName.value ? title : "Your edits";
      return readLayer(session.core.call, folderOfFiles(name, [...gathered.value.files]), "mod");
    });
    return true;
  });
  return layer;
}

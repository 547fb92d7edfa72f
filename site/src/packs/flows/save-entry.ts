import { Home } from "../../keeping/save-back.ts";
import type { BuiltFile, Saver } from "../../model/listed.ts";
import type { Desk } from "../desk.ts";
import { Entry } from "../model/entry.ts";
import type { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";
import { buildForMod, downloadProject, warnIfOutgrown } from "./download-entry.ts";

const savers = new WeakMap<Project, Saver>();

/** Saves a BYML file or a pack over the file that was opened, where the browser can. */
export function saverOf(desk: Desk, project: Project): Saver | undefined {
  const { root } = project;
  if (!Home.supported || !(root instanceof Entry) || !root.originalIfRead) return undefined;
  if (root.content instanceof YamlDocument && root.content.source.binaryName) return undefined;
  const saver = savers.get(project) ?? makeSaver(desk, root, root.originalIfRead);
  savers.set(project, saver);
  return saver;
}

/** What Ctrl+S and the main button do. */
export async function saveOrDownload(desk: Desk, project: Project): Promise<void> {
  const saver = saverOf(desk, project);
  await (saver?.established ? saver.save() : downloadProject(desk, project));
}

function makeSaver(desk: Desk, entry: Entry, opened: Uint8Array): Saver {
  const home = new Home(entry.fileName, opened);
  let underWay = false;
  return {
    get established() {
      return home.established;
    },
    async save() {
      if (underWay) return;
      underWay = true;
      let built: BuiltFile | undefined;
      const saving = home.save(async () => {
        built = await buildForMod(desk, entry);
        return built && new Blob([built.bytes as Uint8Array<ArrayBuffer>]);
      });
      const saved = await saving.finally(() => {
        underWay = false;
      });
      if (!saved || !built) return;
      built.markSaved();
      await warnIfOutgrown(desk, entry, built);
    },
  };
}

import { writeSource } from "../../model/mod-source.ts";
import type { Project } from "../../model/project.ts";
import { type BuiltFile, changedFiles } from "../../model/shipment.ts";
import { showFailure } from "../../ui/failure.tsx";
import { toast } from "../../ui/notices.tsx";
import { asJob } from "../jobs.ts";
import { buildEntries, deliver, saving } from "./build.ts";
import { putIntoHomes } from "./homes.tsx";
import { finishMod } from "./mod-dialog.tsx";

/** Zips the whole mod, as the core builds it. Says whether there was a download. */
export function downloadMod(project: Project): Promise<boolean> {
  return saving(project, async () => {
    const parts = project.folder
      ? await buildEntries(changedFiles(project))
      : await looseFiles(project);
    if (!parts) return false;
    if (parts.length === 0 && !project.folder?.mod) {
      toast("No file has changed yet, so there is nothing to put in a mod.");
      return false;
    }
    const finished = await finishMod(project, parts);
    if (!finished) return false;
    const { title, folder, givenName } = project;
    deliver(givenName.value || folder?.mod ? `${title}.zip` : `${title}-mod.zip`, finished.zip);
    project.markSaved(finished.parts);
    return true;
  });
}

export function downloadSource(project: Project): Promise<boolean> {
  const { session, folder, title } = project;
  return saving(project, async () => {
    if (!folder?.game.length) {
      await showFailure("The source needs the game", {
        message:
          "A source says how the mod differs from the game. Under More, open the game or take this folder for it, and try again.",
      });
      return false;
    }
    const parts = await buildEntries(changedFiles(project));
    const written =
      parts && (await asJob(session, "Writing the source", writeSource(project, folder, parts)));
    if (written?.ok === false)
      await showFailure(`Cannot write the source of ${title}`, written.error, true);
    if (!written?.ok) return false;
    deliver(`${title}-source.zip`, written.value.zip);
    written.value.markSaved();
    return true;
  });
}

/** Files that were opened alone make one mod: this one, and each other that has changed. */
async function looseFiles(project: Project): Promise<BuiltFile[] | undefined> {
  const { session } = project;
  // The result of Combine mods is not listed, and has nothing to do with the files that are.
  const others = session.projects.includes(project) ? session.projects : [];
  const entries = new Set(
    [project, ...others.filter(({ file }) => file?.edited)].flatMap(({ file }) => file ?? []),
  );
  const built = await buildEntries([...entries]);
  for (const file of built ?? []) file.path = await modPathOf(file);
  return built && putIntoHomes(session, built);
}

async function modPathOf({ entry, name, bytes }: BuiltFile): Promise<string> {
  if (entry?.content?.kind === "database") {
    const { result } = await entry.content.ask((call, key) => call("measure", key));
    if (result.ok) return result.value.modPath;
  }
  const survey = await entry?.project.session.core.call("packs.survey", { name, bytes });
  return survey?.ok ? survey.value.modPath : name;
}

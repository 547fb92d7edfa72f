import type { VNode } from "preact";
import { kindOfName } from "../../base/names.ts";
import { Revision } from "../../base/revision.ts";
import { count, fileSize } from "../../base/wording.ts";
import { isError } from "../../model/content.ts";
import type { Folder } from "../../model/folder.ts";
import type { Project } from "../../model/project.ts";
import type { BuiltFile, Shipped } from "../../model/shipment.ts";
import type { FolderEdition } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { Complaint, PathBox, ProblemBox, showFailure } from "../../ui/failure.tsx";
import { Caution } from "../../ui/marks.tsx";
import { describeProgress } from "../../ui/notices.tsx";
import { classes, VERBATIM } from "../../ui/rendering.ts";
import { useAnswer } from "../../ui/use-answer.ts";
import { commands } from "../commands.ts";
import { addDictionary, obtainDictionary } from "../opening/dictionaries.ts";
import { takeForGame } from "../opening/open-folder.ts";
import { identifyFiles } from "../opening/read-file.ts";
import { ModPlan, type Outcome } from "./mod-plan.ts";
import { SizeTable } from "./size-report.tsx";

const PAUSE_MS = 400;

/** Builds the mod, shows what is in it and what is wrong with it, and gives the zip if it is wanted. */
export async function finishMod(
  project: Project,
  built: BuiltFile[],
): Promise<{ zip: Blob; parts: BuiltFile[] } | undefined> {
  const { session, folder } = project;
  const plan = new ModPlan(project, built);
  const given = new Revision();
  let isBuilding = false;

  async function takeFiles(...files: File[]): Promise<void> {
    for (const { file, kind } of await identifyFiles(session, files)) {
      if (kind === "sizes") session.sizeTable.value = file;
      else if (kind === "dictionary") await addDictionary(session, file);
      else
        await showFailure(`Cannot use ${file.name}`, {
          message: "It is not a resource size table.",
        });
    }
    given.raise();
  }

  async function build(): Promise<Outcome> {
    const outcome = await plan.build("zip");
    const error = outcome.result?.ok === false ? outcome.result.error : undefined;
    return error?.kind === "needs-file" && (await obtainDictionary(session, project.title, error))
      ? build()
      : outcome;
  }

  const zip = await ask<Blob | "problems">("Download as mod (.zip)", function useContent(answer) {
    const inputs = [plan.files.value, plan.rules.value, folder?.layers, given.read()];
    const { value, pending } = useAnswer(build, inputs, PAUSE_MS);
    isBuilding = pending;
    const result = value?.result;
    const mod = result?.ok ? result.value : undefined;
    const ready = !pending && mod?.written ? mod.output[0]?.[1] : undefined;
    const hasPacks =
      plan.rules.value.changesAllCopies || mod?.files.some((path) => kindOfName(path) === "pack");
    const lacksTable = mod && !mod.sizes;
    return {
      body: (
        <div class="fields">
          {folder ? (
            <FolderNotes project={project} folder={folder} />
          ) : (
            <Paths plan={plan} faults={value?.faults ?? []} />
          )}
          {result?.ok === false && <Complaint reason={result.error} namesFiles />}
          {mod && <Contents mod={mod} listsFiles={!!folder} />}
          {!!folder?.game.length && mod?.problems.some(({ severity }) => severity !== "hint") && (
            <div class="offers">
              <Button look="small" onClick={() => answer("problems")}>
                Go to the problems and their fixes
              </Button>
            </div>
          )}
          {!!folder?.game.length && hasPacks && (
            <Rule plan={plan} name="changesAllCopies">
              Change a member in every pack that has a copy of it
            </Rule>
          )}
          {!!folder?.game.length && (mod?.written === false || plan.rules.value.force) && (
            <Rule plan={plan} name="force">
              Build it in spite of the errors that the check finds
            </Rule>
          )}
          {result && <SizeTable mod={mod} choose={plan.takesTable ? takeFiles : undefined} />}
          {mod?.written && <Installing edition={mod.edition} />}
          {mod?.written && !!folder?.options.length && (
            <p class="muted">
              To use an option, copy what is in its folder under <code>options</code> over the mod.
              To use several, tick them in Combine mods.
            </p>
          )}
        </div>
      ),
      status: (
        <p class="dialog-status" role="status">
          {pending
            ? (describeProgress(session.jobs) ?? "Building…")
            : ready && fileSize(ready.size)}
        </p>
      ),
      dismiss: "Cancel",
      actions: (
        <Button
          look={classes(!lacksTable && "primary")}
          disabled={!ready}
          onClick={() => ready && answer(ready)}
        >
          {lacksTable ? "Download without a table" : "Download"}
        </Button>
      ),
      onDrop: takeFiles,
    };
  });
  if (isBuilding) session.jobs.stop();
  if (zip === "problems") commands.run("problems.check");
  return zip instanceof Blob ? { zip, parts: plan.parts } : undefined;
}

function Rule({
  plan: { rules },
  name,
  children,
}: {
  plan: ModPlan;
  name: keyof ModPlan["rules"]["value"];
  children: string;
}): VNode {
  const flip = (): void => {
    rules.value = { ...rules.value, [name]: !rules.value[name] };
  };
  return (
    <label class="mod-rule">
      <input type="checkbox" checked={rules.value[name]} onChange={flip} />
      {children}
    </label>
  );
}

function Paths({ plan, faults }: { plan: ModPlan; faults: Outcome["faults"] }): VNode {
  const files = plan.files.value;
  return (
    <>
      <p>Check each path, and correct it if your game has the file elsewhere.</p>
      {files.map((one, index) => (
        <div class="field path-field">
          {files.length > 1 ? (
            <label>
              <input
                type="checkbox"
                checked={one.included}
                onChange={() => plan.update(one, { included: !one.included })}
              />
              {one.file.name}
            </label>
          ) : (
            <strong>{one.file.name}</strong>
          )}
          <input
            value={one.typed}
            disabled={!one.included}
            aria-label={`Path of ${one.file.name}`}
            aria-invalid={!!faults[index]}
            aria-describedby={`path-fault-${index}`}
            {...VERBATIM}
            onInput={(event) => plan.update(one, { typed: event.currentTarget.value })}
          />
          <small id={`path-fault-${index}`} class="fault" role="alert">
            {faults[index]}
          </small>
        </div>
      ))}
    </>
  );
}

function FolderNotes({ project, folder }: { project: Project; folder: Folder }): VNode {
  const { mod, game } = folder;
  return (
    <>
      {mod?.lacksFiles && (
        <Caution>
          Only the files that you edited are here. To get the whole of {mod.name}, open its folder
          or zip again first.
        </Caution>
      )}
      {game.length === 0 && (
        <p class="muted">
          The game is not open, so {project.title} is not checked against it, and every member of
          its packs is sized anew.
        </p>
      )}
      {mod && !mod.isPartial && game.length === 0 && (
        <div class="offers">
          <Button look="small" onClick={() => takeForGame(project)}>
            {mod.name} is the game: take only my changes
          </Button>
        </div>
      )}
    </>
  );
}

function Contents({
  mod: { files, problems, written },
  listsFiles,
}: {
  mod: Shipped;
  listsFiles: boolean;
}): VNode {
  return (
    <>
      {written && listsFiles && (
        <>
          <h3>{count(files.length, "file")}</h3>
          <PathBox label="Files of the mod" paths={files} />
        </>
      )}
      {problems.length > 0 && (
        <>
          <h3>{written ? count(problems.length, "remark") : "The mod cannot be built"}</h3>
          <ProblemBox
            label="Problems of the mod"
            problems={problems.toSorted((a, b) => Number(isError(b)) - Number(isError(a)))}
            namesFiles
          />
        </>
      )}
    </>
  );
}

export function Installing({ edition }: { edition: FolderEdition }): VNode {
  return (
    <>
      <h3>Where to put it</h3>
      <dl class="installing">
        {edition.installing.map(({ where, how }) => (
          <>
            <dt class="installing-where">{where}</dt>
            <dd>{how}</dd>
          </>
        ))}
      </dl>
    </>
  );
}

import { effect, signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { shortName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import { count, number, sentence } from "../../base/wording.ts";
import { Comparison } from "../../model/comparison.ts";
import { type Database, TYPING_PAUSE_MS } from "../../model/database.ts";
import { isWithin, type ModChange, modChangesOf, placeOf } from "../../model/mod-changes.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import { Stopped } from "../../platform/core/client.ts";
import type { Change } from "../../platform/core/types.ts";
import { Button, Card } from "../../ui/buttons.tsx";
import { ChangeBrowser } from "../../ui/change-browser.tsx";
import { ask } from "../../ui/dialog.tsx";
import { addCommandsOn } from "../../workbench/commands.ts";
import { chooseOtherFile } from "../../workbench/opening/other-file.ts";
import { showPlace } from "../../workbench/opening/show-place.ts";
import { focusIn, panes } from "../../workbench/panes.ts";
import { addBottomPanel, registry } from "../../workbench/registry.ts";
import { downloadDatabasePatch } from "../../workbench/saving/download.ts";
import { changeGutter } from "./gutter.ts";
import { entryOf, revert, revertChange, revertPlace } from "./revert.ts";

/** Comparisons with another file, which take the place of the mod's changes. */
const compared = signal(new Map<Database, Comparison>());

/** How the mod differs from its game, or the database in view from another file. */
export function registerChanges(session: Session): void {
  addBottomPanel({
    id: "changes",
    title: "Changes",
    applies: () => !!session.project,
    Tally,
    Body,
  });
  registry.topBar.push(ChangesButton);
  registry.editorExtensions.push((document, buffer) => changeGutter(session, document, buffer));
  registry.entryActions.push((entry) => {
    const [{ project }, place] = [entry, placeOf(entry)];
    const isOfMod = project.folder?.layerOf(entry.outermost)?.role === "mod";
    return isOfMod && project.folder?.game.length && modChangesOf(project).countIn(place) > 0
      ? [
          {
            label: `Make it as in ${entry.option ? "the main part" : "the game"}`,
            run: () => revertPlace(project, place),
          },
        ]
      : [];
  });
  effect(() => {
    const { project } = session;
    if (!project) return;
    void project.stamp;
    const timer = setTimeout(() => refresh(project), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  addCommandsOn(
    () => session.database,
    [
      {
        id: "changes.compare",
        title: "Compare with another file…",
        inMore: "See what differs, and take it over",
        run: (file) => compare(session, file),
      },
    ],
  );
  effect(() => {
    const { databases } = session;
    for (const { file, other } of compared.peek().values()) {
      if (!databases.includes(file) || (other?.entry && !databases.includes(other)))
        setOther(session, file, undefined);
    }
  });
}

/** What is cancelled is another job, which shares the worker. */
function refresh(project: Project): void {
  modChangesOf(project)
    .refresh()
    .catch((error: unknown) => {
      if (!project.session.projects.includes(project)) return;
      if (error instanceof Stopped) refresh(project);
      else throw error;
    });
}

function setOther(session: Session, file: Database, other: Database | undefined): void {
  const all = new Map(compared.peek());
  const former = all.get(file);
  former?.end();
  if (former?.other) void session.release(former.other);
  if (other) all.set(file, new Comparison(file, other));
  else all.delete(file);
  compared.value = all;
}

async function compare(session: Session, file: Database): Promise<void> {
  const other = await chooseOtherFile(session, file, {
    title: `Compare ${file.name} with…`,
    purpose: "You will see what differs, and can take any difference over into this file.",
  });
  if (!other) return;
  setOther(session, file, other);
  panes.showBottom("changes");
}

function comparisonOf({ database }: Session): Comparison | undefined {
  return database && compared.value.get(database);
}

function ChangesButton({ session: { project } }: { session: Session }): VNode | null {
  if (!project) return null;
  const changes = modChangesOf(project).list.value;
  return (
    <Button look="quiet changes-button" onClick={() => panes.showBottom("changes")}>
      {changes && !project.errors ? `Changes (${number(changes.length)})` : "Changes"}
    </Button>
  );
}

function Tally({ session }: { session: Session }): VNode {
  const { project } = session;
  const comparison = comparisonOf(session);
  const total = (comparison ? comparison.changes : project && modChangesOf(project).list.value)
    ?.length;
  const amount = total === undefined ? "" : total === 0 ? "None" : number(total);
  return (
    <span class="label muted">
      {comparison && total ? `${amount} against another file` : amount}
    </span>
  );
}

function Body({ session }: { session: Session }): VNode | null {
  const { project } = session;
  const comparison = comparisonOf(session);
  if (comparison?.other)
    return <Compared session={session} comparison={comparison} other={comparison.other} />;
  return project ? <OfMod key={project.key} project={project} /> : null;
}

async function goTo(project: Project, { file, kind, path }: ModChange): Promise<void> {
  const entry = await entryOf(project, file);
  // What is removed was in the thing around it.
  if (entry) await showPlace(entry, kind === "remove" ? path.replace(/[/:][^/:]*$/, "") : path);
}

function OfMod({ project }: { project: Project }): VNode {
  const { session, folder, file } = project;
  const { database } = session;
  const all = modChangesOf(project).list.value;
  const chosen = useSignal("");
  const scope = modChangesOf(project).countIn(chosen.value) > 0 ? chosen.value : "";
  const changes = useMemo(
    () => all?.filter((one) => isWithin(one.file, scope)) ?? [],
    [all, scope],
  );
  const hasGame = !!folder?.game.length;
  const subject = hasGame
    ? "the game"
    : (database?.source.base?.name ??
      `the ${file ? "file as it was" : "files as they were"} opened`);
  const notice =
    errorsIn(database) ??
    (!all
      ? "Comparing…"
      : all.length === 0 && "Nothing has changed. Edit something, or drop a patch on this page.");

  async function reverting(work: Promise<void>): Promise<void> {
    await work;
    if (modChangesOf(project).countIn(scope) === 0) chosen.value = "";
    if (document.activeElement === document.body) focusIn("#bottom-changes");
  }
  const actions = (change: ModChange): VNode => (
    <>
      {(change.kind !== "remove" || /[/:]/.test(change.path)) && (
        <Button look="small" onClick={() => goTo(project, change)}>
          Go to
        </Button>
      )}
      {(change.file || change.kind !== "add" || change.path) && (
        <Button
          key="revert"
          look="small"
          title="Put this back as it was"
          onClick={() => reverting(revertChange(project, change))}
        >
          Revert
        </Button>
      )}
    </>
  );

  return (
    <div class="changes">
      <div class="change-bar tools">
        <span class="label muted" title={`Compared with ${subject}`}>
          Compared with {subject}
        </span>
        {project.tree && !!all?.length && (
          <select
            aria-label="File or member"
            value={scope}
            onChange={(event) => {
              chosen.value = event.currentTarget.value;
            }}
          >
            <Places project={project} changes={all} />
          </select>
        )}
        {scope && (
          <Button look="small" onClick={() => reverting(revertPlace(project, scope))}>
            Revert this {file || scope.includes("//") ? "member" : "file"}
          </Button>
        )}
        {database && (
          <Button look="small" onClick={() => compare(session, database)}>
            Compare with another file…
          </Button>
        )}
        {database && !notice && (
          <Button look="small" onClick={() => downloadDatabasePatch(session, database)}>
            Download as patch
          </Button>
        )}
      </div>
      {notice ? (
        <Notice text={notice} file={database} />
      ) : (
        <ChangeBrowser
          changes={changes}
          headings={({ file }) => {
            const option = folder?.partOf(file).option;
            if (!hasGame) return undefined;
            return option ? ["The main part", `The option ${option}`] : ["The game", "The mod"];
          }}
          where={({ file, path }) => {
            const around = path ? file : file.split("//").slice(0, -1).join("//");
            return around && around !== scope ? titleOf(project, around) : "";
          }}
          actions={actions}
        />
      )}
    </div>
  );
}

function titleOf({ folder }: Project, place: string): string {
  const option = folder?.partOf(place).option;
  return (option ? `(${option}) ` : "") + shortName(fileNameOf(place));
}

/** Each changed file, and under it its changed members. */
function Places({ project, changes }: { project: Project; changes: ModChange[] }): VNode {
  const files = Map.groupBy(
    new Set(changes.map(({ file }) => file).sort()),
    (one) => one.split("//", 1)[0] ?? "",
  );
  const option = (place: string, indent = ""): VNode => (
    <option key={place} value={place}>
      {`${indent}${titleOf(project, place)} (${number(modChangesOf(project).countIn(place))})`}
    </option>
  );
  return (
    <>
      <option value="">{files.size > 1 ? `All ${number(files.size)} files` : "Everything"}</option>
      {[...files].flatMap(([file, members]) => [
        file && option(file),
        ...members.filter((one) => one !== file).map((one) => option(one, "\u2003")),
      ])}
    </>
  );
}

function Compared({
  session,
  comparison,
  other,
}: {
  session: Session;
  comparison: Comparison;
  other: Database;
}): VNode {
  const { file, changes } = comparison;
  const notice = noticeFor(comparison, other);
  const actions = (change: Change): VNode => (
    <>
      {change.page !== null && (
        <Button look="small" onClick={() => file.entry && showPlace(file.entry, change.path)}>
          Go to
        </Button>
      )}
      <Button
        key="revert"
        look="small"
        title={`Make this as it is in ${other.name}`}
        onClick={async () => {
          await revert(session, comparison, change);
          if (!comparison.changes?.length) focusIn(".changes .tools button");
        }}
      >
        Take over
      </Button>
    </>
  );
  return (
    <div class="changes">
      <div class="change-bar tools">
        <span class="label muted" title={`Compared with ${other.name}`}>
          Compared with {other.name}
        </span>
        <Button look="small" onClick={() => setOther(session, file, undefined)}>
          Stop comparing
        </Button>
        {!notice && (
          <Button look="small" onClick={() => downloadComparison(session, file, other)}>
            Download as patch
          </Button>
        )}
      </div>
      {notice ? (
        <Notice text={notice} file={file} />
      ) : (
        <ChangeBrowser
          key={comparison}
          changes={changes ?? []}
          headings={() => ["The other file", "This file"]}
          actions={actions}
        />
      )}
    </div>
  );
}

/** In place of the list. */
function Notice({ text, file }: { text: string; file: Database | undefined }): VNode {
  return (
    <div class="panel-notice">
      <p>{text}</p>
      {!!file?.errors && (
        <Button look="small" onClick={() => panes.showBottom("problems")}>
          Show problems
        </Button>
      )}
    </div>
  );
}

function errorsIn(file: Database | undefined): string | undefined {
  if (!file?.errors) return undefined;
  return `The text has ${count(file.errors, "error")}. Changes are listed again once it has none.`;
}

function noticeFor(
  { file, result: { value: result } }: Comparison,
  other: Database,
): string | undefined {
  if (file.errors > 0) return errorsIn(file);
  if (other.errors > 0) return `${other.name} has errors, so it cannot be compared.`;
  if (!result || (!result.ok && result.error.kind === "has-errors")) return "Comparing…";
  if (!result.ok) return sentence(result.error.message);
  return result.value.length > 0 ? undefined : "The two files mean the same.";
}

async function downloadComparison(
  session: Session,
  file: Database,
  other: Database,
): Promise<void> {
  const way = await ask<[Database, Database]>("Which way should the patch go?", (answer) => ({
    body: (
      <>
        <p>A patch turns one file into the other. To share a mod, start from the original.</p>
        <Card
          label="From this file to the other"
          detail={`Turns ${file.name} into ${other.name}`}
          onClick={() => answer([other, file])}
        />
        <Card
          label="From the other file to this one"
          detail={`Turns ${other.name} into ${file.name}`}
          onClick={() => answer([file, other])}
        />
      </>
    ),
    dismiss: "Cancel",
  }));
  if (way) await downloadDatabasePatch(session, ...way);
}

import type { VNode } from "preact";
import { shortName } from "../../base/names.ts";
import { fileNameOf } from "../../base/paths.ts";
import { count, number, sentence } from "../../base/wording.ts";
import type { ModProblem } from "../../model/amendment.ts";
import type { Document } from "../../model/content.ts";
import type { Session } from "../../model/session.ts";
import type { Fix, FixableProblem, Severity } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { describeProgress } from "../../ui/notices.tsx";
import { addCommandsOn } from "../../workbench/commands.ts";
import { runEdit } from "../../workbench/editing/edit.ts";
import { showPath } from "../../workbench/opening/load-entry.ts";
import { panes } from "../../workbench/panes.ts";
import { addBottomPanel } from "../../workbench/registry.ts";
import { ModCheck } from "./mod-check.ts";

/** One slip in ParamDefines can put an error in every user. */
const MOST_LISTED = 200;
const SEVERITIES = ["error", "warning", "hint"] as const;

/** The problems of every document that is open in the project, and those of the whole mod. */
export function registerProblems(session: Session): void {
  const check = new ModCheck(session);
  addBottomPanel({
    id: "problems",
    title: "Problems",
    applies: () => !!session.project,
    Tally: () => <Tally session={session} check={check} />,
    Body: () => <Body session={session} check={check} />,
  });
  addCommandsOn(
    () => check.project,
    [
      {
        id: "problems.check",
        title: "Check the whole mod",
        run() {
          panes.showBottom("problems");
          return check.isCurrent || check.run();
        },
      },
    ],
  );
  addCommandsOn(
    () => session.database,
    [
      {
        id: "problems.originals",
        title: "Show or hide the opened file’s own oddities",
        run: (file) => file.showOriginalProblems(!file.showsOriginalProblems.value),
      },
    ],
  );
}

function problemsOf(
  { project }: Session,
  severity: Severity,
): { document: Document; problem: FixableProblem }[] {
  return (project?.documents ?? []).flatMap((document) =>
    document.problems
      .filter((problem) => problem.severity === severity)
      .map((problem) => ({ document, problem })),
  );
}

interface Props {
  session: Session;
  check: ModCheck;
}

/** Without those that an open document has said already, with their lines. */
function modProblemsOf({ session, check }: Props, severity: Severity): ModProblem[] {
  const said = new Set(problemsOf(session, severity).map(({ problem }) => problem.message));
  return check.problems.filter((one) => one.severity === severity && !said.has(one.message));
}

function Tally({ session, check }: Props): VNode {
  const amounts = SEVERITIES.map(
    (severity) =>
      problemsOf(session, severity).length + modProblemsOf({ session, check }, severity).length,
  );
  const parts = SEVERITIES.flatMap((severity, index) =>
    amounts[index] ? count(amounts[index], severity) : [],
  );
  return (
    <span role="status" class={amounts[0] ? "label has-errors" : "label muted"}>
      {parts.join(", ") || "None"}
    </span>
  );
}

function ModRow({ session, check, problem }: Props & { problem: ModProblem }): VNode {
  const { severity, message, file, place, option } = problem;
  const fix = check.titleOfFix(problem);
  const content = (
    <>
      <Icon name={severity} />
      <span class="unseen">{severity}: </span>
      <span class="message">{sentence(message)}</span>
      <span class={place ? "place" : "muted"} title={place ?? file}>
        {option && `(${option}) `}
        {shortName(fileNameOf(place ?? file))}
      </span>
    </>
  );
  return (
    <li>
      {place ? (
        <button type="button" class="problem" onClick={() => showPath(session, place)}>
          {content}
        </button>
      ) : (
        <div class="problem">{content}</div>
      )}
      {fix && (
        <Button look="small" onClick={() => check.fix(problem)}>
          <span class="label">{fix}</span>
        </Button>
      )}
    </li>
  );
}

function CheckState({ session: { jobs, project }, check }: Props): VNode | null {
  if (!check.project) return null;
  const isRunning = check.isRunning.value;
  const state = isRunning
    ? `Checking the whole mod… ${describeProgress(jobs) ?? ""}`
    : check.isCurrent
      ? "The whole mod has been checked against the game."
      : `The whole mod is yet to be checked${project?.errors ? ", once its texts have no errors" : ""}.`;
  return (
    <div class="panel-option check-state muted">
      {state}
      {(isRunning || !(check.isCurrent || project?.errors)) && (
        <Button look="small" onClick={() => (isRunning ? jobs.stop() : check.run())}>
          {isRunning ? "Stop" : "Check it"}
        </Button>
      )}
    </div>
  );
}

function Body({ session, check }: Props): VNode {
  const ofMod = SEVERITIES.flatMap((severity) => modProblemsOf({ session, check }, severity));
  const all = SEVERITIES.flatMap((severity) => problemsOf(session, severity));
  const more = Math.max(0, all.length - MOST_LISTED) + Math.max(0, ofMod.length - MOST_LISTED);
  const file = session.database;
  async function applyFix(document: Document, page: number, fix: Fix): Promise<void> {
    if (document.kind === "database")
      return void (await runEdit(session, document, (call, key) =>
        call("assist.applyFix", key, page, fix),
      ));
    await document.applyFix(fix);
    document.show();
  }
  return (
    <>
      <ul class="problem-list">
        {all.slice(0, MOST_LISTED).map(({ document, problem }) => (
          <li>
            <button
              type="button"
              class="problem"
              onClick={() => session.goTo(document, problem.page, problem)}
            >
              <Icon name={problem.severity} />
              <span class="unseen">{problem.severity}: </span>
              <span class="message">{sentence(problem.message)}</span>
              <span class="place">
                {document.titleOf(problem.page)}, line {problem.line}
              </span>
            </button>
            {problem.fixes?.map((fix) => (
              <Button look="small" onClick={() => applyFix(document, problem.page, fix)}>
                <span class="label">{fix.title}</span>
              </Button>
            ))}
          </li>
        ))}
        {ofMod.slice(0, MOST_LISTED).map((problem) => (
          <ModRow session={session} check={check} problem={problem} />
        ))}
        {more > 0 && <li class="hint muted">and {number(more)} more</li>}
      </ul>
      <CheckState session={session} check={check} />
      {/* A text has no binary behind it whose oddities could be left out. */}
      {file && (file.info.source === "binary" || file.source.base) && (
        <label class="panel-option muted">
          <input
            type="checkbox"
            checked={file.showsOriginalProblems.value}
            onChange={(event) => file.showOriginalProblems(event.currentTarget.checked)}
          />
          Also show the opened file’s own oddities
        </label>
      )}
    </>
  );
}

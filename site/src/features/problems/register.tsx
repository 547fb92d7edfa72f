import type { VNode } from "preact";
import { count, number, sentence } from "../../base/wording.ts";
import type { Document } from "../../model/content.ts";
import type { Session } from "../../model/session.ts";
import type { Fix, FixableProblem, Severity } from "../../platform/core/types.ts";
import { Button } from "../../ui/buttons.tsx";
import { Icon } from "../../ui/icons.tsx";
import { addCommandsOn } from "../../workbench/commands.ts";
import { runEdit } from "../../workbench/editing/edit.ts";
import { addBottomPanel } from "../../workbench/registry.ts";

/** One slip in ParamDefines can put an error in every user. */
const MOST_LISTED = 200;
const SEVERITIES = ["error", "warning", "hint"] as const;

/** The problems of every document that is open in the project. */
export function registerProblems(session: Session): void {
  addBottomPanel({
    id: "problems",
    title: "Problems",
    applies: () => !!session.project,
    Tally,
    Body,
  });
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

function Tally({ session }: { session: Session }): VNode {
  const amounts = SEVERITIES.map((severity) => problemsOf(session, severity).length);
  const parts = SEVERITIES.flatMap((severity, index) =>
    amounts[index] ? count(amounts[index], severity) : [],
  );
  return (
    <span role="status" class={amounts[0] ? "label has-errors" : "label muted"}>
      {parts.join(", ") || "None"}
    </span>
  );
}

function Body({ session }: { session: Session }): VNode {
  const all = SEVERITIES.flatMap((severity) => problemsOf(session, severity));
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
        {all.length > MOST_LISTED && (
          <li class="hint muted">and {number(all.length - MOST_LISTED)} more</li>
        )}
      </ul>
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

import type { ComponentChildren, VNode } from "preact";
import { number, sentence } from "../base/wording.ts";
import type { FileProblem } from "../platform/core/types.ts";
import { ask } from "./dialog.tsx";
import { Icon } from "./icons.tsx";

const MOST_LISTED = 50;

interface Reason {
  message: string;
  problems?: FileProblem[];
}

interface ListProps {
  problems: FileProblem[];
  most?: number;
  /** For the problems of several files. */
  namesFiles?: boolean;
}

/** Problems in a file's own bytes or lines, which have no page to link to. */
export function FileProblems({ problems, most = MOST_LISTED, namesFiles }: ListProps): VNode {
  const more = problems.length - most;
  return (
    <ul class="file-problems">
      {problems.slice(0, most).map((problem) => {
        const where = [namesFiles && problem.file, placeOf(problem)].filter(Boolean).join(" · ");
        return (
          <li>
            <Icon name={problem.severity} />
            <div>
              <p>{sentence(problem.message)}</p>
              {where && <p class="muted">{where}</p>}
              {problem.excerpt && <pre tabIndex={0}>{problem.excerpt}</pre>}
            </div>
          </li>
        );
      })}
      {more > 0 && <li class="muted">and {number(more)} more</li>}
    </ul>
  );
}

/** For what someone must be able to read in full before going on. */
export function ScrollBox({
  label,
  children,
}: {
  label: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class="scroll-box" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

export function PathBox({ label, paths }: { label: string; paths: string[] }): VNode {
  return (
    <ScrollBox label={label}>
      <ul class="size-entries">
        {paths.map((path) => (
          <li key={path}>
            <code>{path}</code>
          </li>
        ))}
      </ul>
    </ScrollBox>
  );
}

export function ProblemBox({ label, ...list }: ListProps & { label: string }): VNode {
  return (
    <ScrollBox label={label}>
      <FileProblems {...list} most={list.problems.length} />
    </ScrollBox>
  );
}

function placeOf({ line, column, offset }: FileProblem): string | undefined {
  if (line !== undefined) return `Line ${line}${column === undefined ? "" : `, column ${column}`}`;
  return offset === undefined ? undefined : `At byte 0x${offset.toString(16)}`;
}

function Explanation({
  reason: { message, problems = [] },
  namesFiles,
}: {
  reason: Reason;
  namesFiles?: boolean;
}): VNode {
  return (
    <>
      {!problems.some((problem) => problem.message === message) && <p>{sentence(message)}</p>}
      {problems.length > 0 && <FileProblems problems={problems} namesFiles={namesFiles} />}
    </>
  );
}

export function Complaint(props: { reason: Reason; namesFiles?: boolean }): VNode {
  return (
    <div class="complaint" role="alert">
      <Explanation {...props} />
    </div>
  );
}

export async function showFailure(
  title: string,
  reason: Reason,
  namesFiles = false,
): Promise<void> {
  await ask(title, () => ({
    body: <Explanation reason={reason} namesFiles={namesFiles} />,
    dismiss: "Close",
    focusDismiss: true,
  }));
}

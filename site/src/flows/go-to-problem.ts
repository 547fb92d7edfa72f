import { EditorSelection } from "@codemirror/state";
import type { Problem } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";

export function goToProblem(session: Session, file: OpenFile, problem: Problem): Promise<void> {
  return session.show(file, problem.page, EditorSelection.single(problem.from, problem.to));
}

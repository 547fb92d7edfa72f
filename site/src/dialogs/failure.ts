import type { FileProblem } from "../core/types.ts";
import { h } from "../ui/dom.ts";
import { fileProblemList } from "../ui/file-problems.ts";
import { sentence } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

interface Reason {
  message: string;
  problems?: FileProblem[];
}

export async function showFailure(title: string, reason: Reason): Promise<void> {
  await ask(title, () => ({ body: explanation(reason), dismiss: "Close", focusDismiss: true }));
}

export function explanation({ message, problems = [] }: Reason): HTMLElement[] {
  const repeated = problems.some((problem) => problem.message === message);
  return [
    ...(repeated ? [] : [h("p", {}, sentence(message))]),
    ...(problems.length > 0 ? [fileProblemList(problems)] : []),
  ];
}

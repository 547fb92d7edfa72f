import type { FileProblem } from "../core/types.ts";
import { h } from "../ui/dom.ts";
import { fileProblemList } from "../ui/file-problems.ts";
import { sentence } from "../ui/wording.ts";
import { ask } from "./dialog.ts";

export async function showFailure(
  title: string,
  { message, problems = [] }: { message: string; problems?: FileProblem[] },
): Promise<void> {
  const repeated = problems.some((problem) => problem.message === message);
  await ask(title, () => ({
    body: [
      !repeated && h("p", {}, sentence(message)),
      problems.length > 0 && fileProblemList(problems),
    ],
    dismiss: "Close",
    focusDismiss: true,
  }));
}

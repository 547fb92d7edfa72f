import { ask, choice } from "../dialogs/dialog.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { stem } from "../ui/wording.ts";
import { deliver } from "./deliver.ts";
import { refuse } from "./refuse.ts";
import { takeTyping } from "./take-typing.ts";

/** The patch that makes `file` out of `from`, or else out of what was opened. */
export async function downloadPatch(
  session: Session,
  file: OpenFile,
  from?: OpenFile,
): Promise<void> {
  if (!(await takeTyping(session))) return;
  const name = `${stem(file.name)}.patch.txt`;
  const own = from ? undefined : session.changesOf(file);
  await own?.refresh();
  if (own?.result?.ok && own.result.value.length === 0) {
    return toast(`${file.name} has no changes to put in a patch.`);
  }
  const writing = file.ask((call, key) => call("patch", key, from?.key), from ? [from] : []);
  const { result } = await withProgress(`Writing ${name}`, writing);
  if (result.ok) return deliver(name, result.value);
  await refuse(session, file, result.error, {
    title: `Cannot write ${name}`,
    doing: "downloading",
  });
}

export async function downloadComparison(
  session: Session,
  file: OpenFile,
  other: OpenFile,
): Promise<void> {
  const way = await ask<[OpenFile, OpenFile]>("Which way should the patch go?", (answer) => ({
    body: [
      h("p", {}, "A patch turns one file into the other. To share a mod, start from the original."),
      choice("From this file to the other", `Turns ${file.name} into ${other.name}`, () =>
        answer([other, file]),
      ),
      choice("From the other file to this one", `Turns ${other.name} into ${file.name}`, () =>
        answer([file, other]),
      ),
    ],
    dismiss: "Cancel",
  }));
  if (way) await downloadPatch(session, ...way);
}

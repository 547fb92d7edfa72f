import type { SaveChoice } from "../core/types.ts";
import { showFailure } from "../dialogs/failure.ts";
import { showRefusal } from "../dialogs/refusal.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { noteBinaryDownload } from "./comments.ts";
import { obtainDictionary } from "./dictionaries.ts";
import { goToProblem } from "./go-to-problem.ts";

// The browser reads the file some time after the click, and does not say when.
const KEEP_URL_MS = 60_000;

const underWay = new WeakSet<OpenFile>();

export async function download(
  session: Session,
  file: OpenFile,
  choice: SaveChoice | undefined = file.saveChoices[0],
): Promise<void> {
  if (!choice || underWay.has(file)) return;
  underWay.add(file);
  const saving = file.save(choice.kind, (blob) => handToBrowser(choice.name, blob));
  const saved = await withProgress(`Building ${choice.name}`, saving).finally(() => {
    underWay.delete(file);
  });

  if (saved.ok) {
    toast(`Downloaded ${choice.name}.`);
    if (choice.kind !== "text") noteBinaryDownload(file);
  } else if (saved.error.kind === "needs-file") {
    if (await obtainDictionary(session, choice.name, saved.error)) {
      await download(session, file, choice);
    }
  } else if (saved.error.kind === "has-errors" && file.problems.errors[0]) {
    const first = file.problems.errors[0];
    if (await showRefusal(file, first)) await goToProblem(session, file, first);
  } else {
    await showFailure(`Cannot build ${choice.name}`, saved.error);
  }
}

function handToBrowser(name: string, blob: Blob): void {
  const url = URL.createObjectURL(blob);
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

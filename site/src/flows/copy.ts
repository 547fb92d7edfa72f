import type { CopyRequest, Failure } from "../core/types.ts";
import { askWhatToCopy } from "../dialogs/copy.ts";
import { previewProposal } from "../dialogs/proposal.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { applyProposal } from "./apply-proposal.ts";
import { chooseOtherFile } from "./other-file.ts";
import { refuse } from "./refuse.ts";

export async function copyFromAnother(session: Session, file: OpenFile): Promise<void> {
  const source = await chooseOtherFile(session, file, {
    title: "Copy from which file?",
    purpose: `Users and call tables can be copied into ${file.name} from a database of any game.`,
  });
  if (source) await copy(session, file, source).finally(() => session.release(source));
}

/** With `first`, the user is asked what to copy only if that will not do. */
export async function copy(
  session: Session,
  file: OpenFile,
  source: OpenFile,
  first?: CopyRequest,
): Promise<void> {
  let former: CopyRequest | undefined;
  let failure: Failure | undefined;
  for (;;) {
    const request: CopyRequest | undefined =
      first && !former ? first : await askWhatToCopy(file, source, former, failure);
    if (!request) return;
    former = request;
    const proposing = file.ask(
      (call, key) => call("proposeCopy", key, source.key, request),
      [source],
    );
    const { result, revision } = await withProgress(`Copying ${request.path}`, proposing);
    failure = result.ok ? undefined : result.error;
    if (failure?.kind === "has-errors") {
      const title = `Cannot copy from ${source.name}`;
      return refuse(session, file, failure, { title, doing: "copying" });
    }
    if (!result.ok) continue;
    const title = `Copy ${request.path} into ${file.name}?`;
    if (!(await previewProposal(title, result.value, { action: "Copy", dismiss: "Back" })))
      continue;
    if (await applyProposal(session, file, result.value, { revision, reveal: true })) {
      toast(`Copied ${request.path}.`);
    }
    return;
  }
}

import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { CopyRequest, Failure } from "../../platform/core/types.ts";
import { toast, withProgress } from "../../ui/notices.tsx";
import { chooseOtherFile } from "../opening/other-file.ts";
import { applyProposal } from "./apply-proposal.ts";
import { askWhatToCopy, previewProposal } from "./dialogs.tsx";
import { refuse } from "./refuse.tsx";

export async function copyFromAnother(session: Session, file: Database): Promise<void> {
  const source = await chooseOtherFile(session, file, {
    title: "Copy from which file?",
    purpose: `Users and call tables can be copied into ${file.name} from a database of any game.`,
  });
  if (source) await copy(session, file, source).finally(() => session.release(source));
}

/** With `first`, the user is asked what to copy only if that will not do. */
export async function copy(
  session: Session,
  file: Database,
  source: Database,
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
      return refuse(file, failure, { title, doing: "copying" });
    }
    if (!result.ok) continue;
    const title = `Copy ${request.path} into ${file.name}?`;
    if (
      !(await previewProposal(title, result.value, {
        action: request.replace ? "Replace" : "Copy",
        dismiss: "Back",
      }))
    )
      continue;
    if (await applyProposal(session, file, result.value, { revision, reveal: true })) {
      toast(`Copied ${request.path}.`);
    }
    return;
  }
}

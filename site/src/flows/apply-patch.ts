import type { Module, NamedBytes } from "../core/types.ts";
import { askForPatchTarget } from "../dialogs/patch-target.ts";
import { previewProposal } from "../dialogs/proposal.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { toast } from "../ui/toasts.ts";
import { count } from "../ui/wording.ts";
import { applyProposal } from "./apply-proposal.ts";
import { refuse } from "./refuse.ts";

/**
 * Previews each patch, waiting or new, that has an open database. The rest wait, and for a new one
 * the user is asked: this gives the files that they answered with.
 */
export async function previewPatches(session: Session, patches: NamedBytes[]): Promise<File[]> {
  for (const patch of [...session.waitingPatches.splice(0), ...patches]) {
    const file = targetOf(session, patch);
    if (file) await previewPatch(session, file, patch);
    else session.waitingPatches.push(patch);
  }
  const homeless = patches.find((patch) => session.waitingPatches.includes(patch));
  if (!homeless) return [];
  const answer = await askForPatchTarget(homeless.name, moduleOf(homeless));
  if (answer === "discard") {
    session.waitingPatches = session.waitingPatches.filter((patch) => !patches.includes(patch));
    return [];
  }
  if (!answer) toast(`${homeless.name} is kept until you open its database.`);
  return answer ?? [];
}

function targetOf(session: Session, patch: NamedBytes): OpenFile | undefined {
  const module = moduleOf(patch);
  const suitable = session.files.filter(({ info }) => !module || info.module === module);
  return suitable.find((file) => file === session.active) ?? suitable.at(-1);
}

// Only a hint at which file to try: the core reads the patch, and refuses the wrong module.
export function moduleOf({ bytes }: NamedBytes): Module | undefined {
  const text = new TextDecoder().decode(bytes).replaceAll("\0", "");
  return /^[^#"\n]*\bModuleType\s*=\s*(ELink|SLink)\b/m.exec(text)?.[1] as Module | undefined;
}

export async function previewPatch(
  session: Session,
  file: OpenFile,
  patch: NamedBytes,
): Promise<void> {
  const proposing = file.ask((call, key) => call("proposePatch", key, patch));
  const { result, revision } = await withProgress(`Trying ${patch.name}`, proposing);
  if (!result.ok) {
    const title = `${patch.name} does not apply to ${file.name}`;
    return refuse(session, file, result.error, { title, doing: `applying ${patch.name}` });
  }
  const proposal = result.value;
  const notes = proposal.counts.map(
    (step) => `The EditAll on line ${step.line} reaches ${count(step.count, "place")}.`,
  );
  const title = `Apply ${patch.name} to ${file.name}?`;
  if (!(await previewProposal(title, proposal, { action: "Apply", notes }))) return;
  if (await applyProposal(session, file, proposal, { revision, reveal: true })) {
    toast(`Applied ${patch.name}.`);
  }
}

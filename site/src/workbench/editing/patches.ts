import { count } from "../../base/wording.ts";
import type { Content } from "../../model/content.ts";
import type { Database } from "../../model/database.ts";
import type { Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { NamedBytes, PatchKind } from "../../platform/core/types.ts";
import { showFailure } from "../../ui/failure.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";
import { databaseOf, showEntry } from "../opening/load-entry.ts";
import { buildEntry } from "../saving/build.ts";
import { applyProposal, noteStale } from "./apply-proposal.ts";
import { askForPatchTarget, previewProposal } from "./dialogs.tsx";
import { refuse } from "./refuse.tsx";

export async function kindOfPatch(session: Session, patch: NamedBytes): Promise<PatchKind> {
  const kind = await session.core.call("packs.patchKind", patch);
  // One that cannot be read says why when it is tried.
  return kind.ok ? kind.value : "database";
}

/**
 * Previews each patch, waiting or new, whose file is open. The rest wait, and for a new one the
 * user is asked: this gives the files that they answered with.
 */
export async function previewPatches(session: Session, patches: NamedBytes[]): Promise<File[]> {
  for (const patch of [...session.waitingPatches.splice(0), ...patches]) {
    const target = await targetOf(session, patch);
    if (!target) session.waitingPatches.push(patch);
    else if (target.kind === "database") await previewPatch(session, target, patch);
    else await patchWhole(target.entry, patch);
  }
  const homeless = patches.find((patch) => session.waitingPatches.includes(patch));
  if (!homeless) return [];
  const answer = await askForPatchTarget(homeless.name, await kindOfPatch(session, homeless));
  if (answer === "discard") {
    session.waitingPatches = session.waitingPatches.filter((patch) => !patches.includes(patch));
    return [];
  }
  if (!answer) toast(`${homeless.name} is kept until you open its file.`);
  return answer ?? [];
}

/** What is in view comes first, with the other databases of its pack or folder. */
async function targetOf(session: Session, patch: NamedBytes): Promise<Content | undefined> {
  const kind = await kindOfPatch(session, patch);
  if (kind === "text") return session.textDocument;
  if (kind === "pack") return session.project?.packInView;
  if (kind === "database" || session.database?.info.module === kind)
    return session.database ?? session.databases.at(-1);
  for (const project of new Set([session.project, ...session.projects.toReversed()])) {
    const found = project && (await databaseOf(project, kind));
    if (found) return found;
  }
  return undefined;
}

export async function previewPatch(
  session: Session,
  file: Database,
  patch: NamedBytes,
): Promise<void> {
  const proposing = file.ask((call, key) => call("proposePatch", key, patch));
  const { result, revision } = await withProgress(`Trying ${patch.name}`, proposing);
  if (!result.ok) {
    return refuse(file, result.error, {
      title: `${patch.name} does not apply to ${file.name}`,
      doing: `applying ${patch.name}`,
    });
  }
  const proposal = result.value;
  const notes = proposal.counts.map(
    (step) => `The EditAll on line ${step.line} reaches ${count(step.count, "place")}.`,
  );
  if (
    !(await previewProposal(`Apply ${patch.name} to ${file.name}?`, proposal, {
      action: "Apply",
      notes,
    }))
  )
    return;
  if (await applyProposal(session, file, proposal, { revision, reveal: true }))
    toast(`Applied ${patch.name}.`);
}

/** The patch of a pack, of BYML or of messages is applied to the file that they build. */
async function patchWhole(entry: Entry, patch: NamedBytes): Promise<void> {
  const { project, fileName: name, content, stamp } = entry;
  const { call } = project.session.core;
  const built = await buildEntry(entry, `applying ${patch.name}`);
  const result =
    built &&
    (await withProgress(
      `Trying ${patch.name}`,
      call("packs.patch", { name, bytes: built.bytes }, patch),
    ));
  if (!result) return;
  if (!result.ok) return showFailure(`${patch.name} does not apply to ${name}`, result.error);
  const { bytes } = result.value;
  const printed = content?.kind === "text" ? await call("packs.print", { name, bytes }) : undefined;
  const notes = entry.unsavedComments ? ["Your comments in it go, as it is printed anew."] : [];
  if (
    !(await previewProposal(`Apply ${patch.name} to ${name}?`, result.value, {
      action: "Apply",
      notes,
    }))
  )
    return;
  if (entry.stamp !== stamp) return noteStale(name);
  if (content?.kind === "text" && printed?.ok) content.setText(printed.value.text);
  else project.commit([entry.replace(bytes)], entry);
  await showEntry(entry);
  toast(`Applied ${patch.name}.`);
}

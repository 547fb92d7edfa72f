// Versions of one file of any format, with no game around them.

import { kindOfName } from "../../base/names.ts";
import type { Session } from "../../model/session.ts";
import type { Module, Settlement } from "../../platform/core/types.ts";
import { askForMember } from "../../workbench/opening/questions.tsx";
import type { FileInput, Input, Outcome } from "./inputs.ts";

/** Which of a pack's databases the texts are for that do not say. */
const meant = new WeakMap<FileInput, Module>();

export async function mergeFiles(
  session: Session,
  original: FileInput,
  mods: FileInput[],
  nameOf: (mod: Input) => string,
  settlement: Settlement,
): Promise<Outcome> {
  function merge(some: FileInput[], settlement: Settlement) {
    const files = some.map((mod) => {
      const { name, bytes } = mod.source;
      return { name: nameOf(mod) === name ? name : `${nameOf(mod)}/${name}`, bytes };
    });
    return session.core.call(
      "packs.merge",
      original.source,
      files,
      settlement,
      meant.get(original),
    );
  }
  let merged = await merge(mods, settlement);
  if (!merged.ok && merged.error.kind === "needs-member") {
    const kind = kindOfName((await askForMember(original.source.name, merged.error.members)) ?? "");
    if (kind === "ELink" || kind === "SLink") meant.set(original, kind);
    merged = await merge(mods, settlement);
  }
  if (merged.ok)
    return { ok: true, value: { ...merged.value, parties: mods.map((input) => ({ input })) } };
  // The core stops at the first file that it cannot use.
  const faults: Outcome["faults"] = new Map();
  for (const input of [original, ...mods]) {
    const alone = await merge([input], { prefer: settlement.prefer });
    if (!alone.ok) faults.set(input, alone.error);
    if (faults.has(original)) break;
  }
  return { ...merged, faults };
}

// Breath of the Wild keeps its databases inside one pack, so a mod of them is that pack.
import type { PackChange } from "../core/services/packs.ts";
import type { NamedBytes, Result } from "../core/types.ts";
import { ask } from "../dialogs/dialog.ts";
import { dropZone } from "../dialogs/drop-zone.ts";
import { showFailure } from "../dialogs/failure.ts";
import type { BuiltFile } from "../model/listed.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import { readFile } from "./read-file.ts";

const PACK = "Pack/Bootup.pack";
/** Whatever it has been renamed to, the game has only one of each. */
const LOOSE_DATABASE = /^(content|romfs)\/([ES])Link2\/[^/]*(\.sb[es]lnk)$/;

/** Gives the files with one pack in place of the loose databases, or nothing if the user gives up. */
export async function packLooseDatabases(
  session: Session,
  files: BuiltFile[],
): Promise<BuiltFile[] | undefined> {
  const loose = files.filter(({ modPath }) => LOOSE_DATABASE.test(modPath));
  if (loose.length === 0) return files;
  for (;;) {
    const picked = await askForPack(loose);
    if (!picked) return undefined;
    const pack = await readFile(picked);
    const packed = pack && (await putInto(session, pack, loose));
    if (packed?.ok) return [packed.value, ...files.filter((file) => !loose.includes(file))];
    if (packed) await showFailure(`Cannot use ${picked.name}`, packed.error);
  }
}

function askForPack(loose: BuiltFile[]): Promise<File | undefined> {
  const names = loose.map(({ name }) => name).join(" and ");
  return ask<File>(`The mod needs ${PACK}`, (answer) => ({
    body: [
      h(
        "p",
        {},
        `Breath of the Wild keeps its databases inside ${PACK}, so ${names} must go into it. Give that pack, from your mod if it has one and otherwise from the game. The zip gets a copy of it with your changes.`,
      ),
      dropZone("Choose Bootup.pack…", answer),
    ],
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

async function putInto(
  { core }: Session,
  pack: NamedBytes,
  loose: BuiltFile[],
): Promise<Result<BuiltFile>> {
  const survey = await core.call("packs.survey", pack);
  if (!survey.ok) return survey;
  if (survey.value.kind !== "pack") return refusal("it is not a pack");
  const members = await core.call("packs.databases", pack);
  if (!members.ok) return members;
  const [root] = survey.value.modPath.split("/");
  const changes: PackChange[] = [];
  for (const file of loose) {
    const name = file.modPath.replace(LOOSE_DATABASE, "$2Link2/$2Link2DB$3");
    if (!members.value.includes(name)) return refusal(`it has no ${name}`);
    if (!file.modPath.startsWith(`${root}/`)) {
      return refusal(`it is for another platform than ${file.name}`);
    }
    if (changes.some((change) => change.name === name)) {
      return refusal(`two edited files would be its ${name}. Combine them, or close one`);
    }
    changes.push({ kind: "change", name, bytes: file.bytes });
  }
  const written = await core.call("packs.rewrite", pack, changes, false);
  if (!written.ok) return written;
  const growth = await core.call("packs.outgrows", pack.bytes, written.value);
  const value: BuiltFile = {
    name: "Bootup.pack",
    bytes: written.value,
    modPath: `${root}/${PACK}`,
    changed: true,
    outgrown: !growth.ok || growth.value,
    markSaved() {
      for (const file of loose) file.markSaved();
    },
  };
  return { ok: true, value };
}

function refusal(message: string): Result<never> {
  return { ok: false, error: { kind: "invalid", message, problems: [] } };
}

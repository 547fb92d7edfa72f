// The game reads some files only as members of a pack, so a mod of them is that pack.

import type { Bytes } from "../../base/bytes.ts";
import { fileNameOf } from "../../base/paths.ts";
import { invalid } from "../../model/content.ts";
import type { Session } from "../../model/session.ts";
import type { BuiltFile } from "../../model/shipment.ts";
import type { FilePlace, NamedBytes, PackChange, Result } from "../../platform/core/types.ts";
import { DropZone } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { readFile } from "../opening/read-file.ts";

type PackHome = NonNullable<FilePlace["home"]>;

/** Gives the files with a pack in place of those, or nothing if the user gives up. */
export async function putIntoHomes(
  session: Session,
  files: BuiltFile[],
): Promise<BuiltFile[] | undefined> {
  const homes = new Map<BuiltFile, PackHome>();
  for (const file of files) {
    const { home } = await session.core.call("mods.place", file.path);
    if (home) homes.set(file, home);
  }
  const [home] = homes.values();
  if (!home) return files;
  for (;;) {
    const picked = await askForPack(home.pack, [...homes.keys()]);
    if (!picked) return undefined;
    const pack = await readFile(picked);
    const packed = pack && (await putInto(session, pack, homes));
    if (packed?.ok) {
      const markSaved = (): void => {
        for (const file of homes.keys()) file.markSaved();
      };
      const whole = {
        name: fileNameOf(home.pack),
        bytes: packed.value,
        path: home.modPath,
        markSaved,
      };
      return [whole, ...files.filter((file) => !homes.has(file))];
    }
    if (packed) await showFailure(`Cannot use ${picked.name}`, packed.error);
  }
}

function askForPack(pack: string, files: BuiltFile[]): Promise<File | undefined> {
  return ask<File>(`The mod needs ${pack}`, (answer) => ({
    body: (
      <>
        <p>
          The game keeps its databases inside {pack}, so{" "}
          {files.map(({ name }) => name).join(" and ")} must go into it. Give that pack, from your
          mod if it has one and otherwise from the game. The zip gets a copy of it with your
          changes.
        </p>
        <DropZone label={`Choose ${fileNameOf(pack)}…`} onFiles={answer} />
      </>
    ),
    dismiss: "Cancel",
    onDrop: answer,
  }));
}

async function putInto(
  { core }: Session,
  pack: NamedBytes,
  homes: Map<BuiltFile, PackHome>,
): Promise<Result<Bytes>> {
  const read = await core.call("packs.read", pack);
  if (!read.ok) return read;
  const changes: PackChange[] = [];
  for (const [file, { member: name }] of homes) {
    const old = read.value.members.find((member) => member.name === name);
    if (!old) return invalid(`it has no ${name}`);
    const misfit = await core.call("packs.misfit", name, old.bytes.slice(), file.bytes);
    if (!misfit.ok) return misfit;
    if (misfit.value)
      return invalid(`it is for another platform or game than ${file.name}: ${misfit.value}`);
    if (changes.some((change) => change.name === name))
      return invalid(`two edited files would be its ${name}. Combine them, or close one`);
    changes.push({ kind: "change", name, bytes: file.bytes });
  }
  return core.call("packs.rewrite", pack, changes, false);
}

import type { NamedBytes } from "../../core/types.ts";
import { showFailure } from "../../dialogs/failure.ts";
import { summary } from "../../ui/wording.ts";
import type { Desk } from "../desk.ts";

/** The game reads a member as what it was. Says whether `file` is that, and if not, tells the user. */
export async function fitsInPlaceOf(
  desk: Desk,
  member: NamedBytes,
  file: NamedBytes,
): Promise<boolean> {
  const wanted = await describe(desk, member);
  const given = wanted && (await describe(desk, file));
  if (given === wanted) return true;
  await showFailure(`Cannot replace ${member.name} with ${file.name}`, {
    message:
      `The game expects ${wanted}, and this is ${given ?? "not one"}. Open the file and download ` +
      "it in that form. To put it in as it is, remove the member and add the file.",
  });
  return false;
}

/** Gives nothing for a kind of file that cannot be read here. */
async function describe({ call, session }: Desk, file: NamedBytes): Promise<string | undefined> {
  const survey = await call("packs.survey", file);
  switch (survey.ok && survey.value.kind) {
    case "byml": {
      const read = await call("packs.toYaml", file);
      if (!read.ok) return undefined;
      return `a BYML file (${read.value.byteOrder}-endian, ${packing(read.value.layers)})`;
    }
    case "pack": {
      const read = await call("packs.read", file);
      return read.ok ? `a pack (${packing(read.value.layers)})` : undefined;
    }
    case "database": {
      const opened = await session.openHelper(file);
      if (!opened.ok) return undefined;
      const { info } = opened.value;
      await session.release(opened.value);
      return `a database (${summary(info)}, ${packing(info.layers)})`;
    }
    default:
      return undefined;
  }
}

function packing(layers: string[]): string {
  return layers.join(" and ") || "uncompressed";
}

// Whole mods over a game, which the core's `assemble` combines.

import { DATABASE_PATCH_ENDING } from "../../base/names.ts";
import { invalid } from "../../model/content.ts";
import { fileOfLayer, type Layer } from "../../model/layer.ts";
import type { Session } from "../../model/session.ts";
import { asFile, withoutSharedPaths } from "../../model/shipment.ts";
import type { Result, Settlement } from "../../platform/core/types.ts";
import { folderOfFiles } from "../../platform/files/folder-source.ts";
import { share } from "../../platform/files/sharing.ts";
import { kindOfPatch } from "../../workbench/editing/patches.ts";
import {
  type FileInput,
  type Input,
  isFile,
  type Merged,
  type ModInput,
  optionsOf,
} from "./inputs.ts";

export interface Rules {
  /** Those that are taken. */
  options: { input: Input; option: string }[];
  changesAllCopies?: boolean;
  force?: boolean;
  /** A newer version of the game, which the result is to be for. */
  onto?: ModInput;
}

export async function mergeMods(
  session: Session,
  game: Layer[],
  inputs: Input[],
  { options, changesAllCopies, force, onto }: Rules,
  settlement: Settlement,
): Promise<Result<Merged>> {
  const parties = new Map<string, Merged["parties"][number]>();
  const mods: string[] = [];
  if (onto) parties.set(onto.source.path, { input: onto });
  for (const input of inputs) {
    const path = isFile(input) ? await asMod(session, game, input) : input.source.path;
    if (!path)
      return invalid(
        `${input.source.name} does not tell where in the game it belongs. Give it inside its mod’s folder`,
      );
    mods.push(path);
    parties.set(path, { input });
    for (const option of optionsOf(input)) parties.set(`${path} (${option})`, { input, option });
  }
  const taken = [...parties].filter(([, party]) =>
    options.some(({ input, option }) => input === party.input && option === party.option),
  );
  const built = withoutSharedPaths(
    await session.jobs.call(
      "mods.merge",
      game.map(({ path }) => path),
      {
        mods,
        options: taken.map(([label]) => label),
        settlement,
        changesAllCopies,
        checking: force ? "lenient" : "strict",
        onto: onto?.source.path,
      },
    ),
  );
  if (!built.ok) return built;
  const { changes, conflicts, problems, written, output, mods: labels } = built.value;
  const edition = await session.jobs.call("mods.edition", game.at(-1)?.path ?? "", true);
  const value = {
    edition: edition.ok ? edition.value : undefined,
    changes,
    conflicts,
    problems,
    written,
    parties: labels.flatMap((label) => parties.get(label) ?? []),
    zip: written ? output[0]?.[1] : undefined,
  };
  return { ok: true, value };
}

/** Beside whole mods, a single file is a mod of one file. Gives its shared path. */
async function asMod(
  session: Session,
  game: Layer[],
  input: FileInput,
): Promise<string | undefined> {
  const { name, bytes } = input.source;
  const path = (await placeOf(session, game, input))?.replace("//", "/");
  return path && share(folderOfFiles(name, [[path, asFile(path, bytes)]]));
}

async function placeOf(
  session: Session,
  game: Layer[],
  { kind, source }: FileInput,
): Promise<string | undefined> {
  if (kind === "patch") {
    const module = await kindOfPatch(session, source);
    if (module !== "ELink" && module !== "SLink") return undefined;
    const database = game.map(({ layout }) => layout.landmarks[module]).findLast(Boolean);
    return database && database + DATABASE_PATCH_ENDING;
  }
  const survey = kind === "binary" ? await session.core.call("packs.survey", source) : undefined;
  if (!survey?.ok) return undefined;
  const { path, home } = await session.core.call("mods.place", survey.value.modPath);
  if (home) return `${home.pack}//${home.member}`;
  // A name is only a guess, and the game would ignore a file in the wrong place.
  const isInGame = await Promise.all(game.map((layer) => fileOfLayer(layer, path)));
  return isInGame.some(Boolean) ? path : undefined;
}

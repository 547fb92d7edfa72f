import type { NamedBytes } from "../../core/types.ts";
import { readFile } from "../../flows/read-file.ts";
import type { Desk } from "../desk.ts";
import { askForBymlTarget, type OfferedBase } from "../dialogs/byml-target.ts";
import type { YamlSource } from "../model/yaml-document.ts";
import { attempt } from "./attempt.ts";

const MOST_OFFERED = 4;

export type YamlFile = YamlSource & { binaryName: string };

/** Reads a YAML file, and asks what it is to be built into. */
export async function readYamlFile(desk: Desk, file: NamedBytes): Promise<YamlFile | undefined> {
  const { session, call } = desk;
  const read = await attempt(session, "open", file.name, () => call("packs.decodeYaml", file));
  if (!read) return undefined;
  for (;;) {
    const answer = await askForBymlTarget(file.name, offeredBases(desk, read.binaryName));
    if (!answer) return undefined;
    if ("version" in answer)
      return { ...read, ...answer, layers: [], notices: [], base: undefined };
    const base = answer instanceof File ? await readFile(answer) : answer;
    const facts =
      base && (await attempt(session, "use", base.name, () => call("packs.toYaml", base)));
    if (facts) return { ...facts, text: read.text, base: base.bytes, binaryName: base.name };
  }
}

/** The open binaries, the likeliest first. */
function offeredBases(desk: Desk, binaryName: string): OfferedBase[] {
  const [stem] = binaryName.split(".");
  const likeness = ({ name }: OfferedBase): number =>
    Number(name === binaryName) + Number(name.split(".")[0] === stem);
  return desk.projects
    .flatMap((project) => project.documents)
    .flatMap(({ entry, source: { base, binaryName, version, byteOrder } }) =>
      base && !binaryName
        ? [{ name: entry.fileName, bytes: base, format: { version, byteOrder } }]
        : [],
    )
    .reverse()
    .sort((a, b) => likeness(b) - likeness(a))
    .slice(0, MOST_OFFERED);
}

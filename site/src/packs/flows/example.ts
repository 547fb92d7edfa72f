import { TEAPOT_PACK } from "../../../examples/actor.ts";
import type { NamedBytes, Result } from "../../core/types.ts";
import { type Example, exampleSource } from "../../flows/examples.ts";
import type { Session } from "../../model/session.ts";
import { withProgress } from "../../ui/progress.ts";
import { deskOf } from "../desk.ts";
import { folderOfFiles } from "../model/folder-source.ts";
import { useLayer } from "./open-folder.ts";

const PACK = "Pack/Actor/Teapot.pack";
const FIRST_MEMBER = "Component/Brew/Teapot.example__component__BrewParam.bgyml";

/** Opens a tiny invented game: an actor's pack, and the databases with its sounds and effects. */
export async function openExampleFolder(session: Session): Promise<void> {
  const desk = deskOf(session);
  const files = await withProgress("Building the example", buildFiles(session));
  const source = folderOfFiles("romfs", files);
  const opened = await useLayer(desk, { name: "Example", modRoot: "romfs", source });
  if (opened) await desk.files.openPath(PACK, FIRST_MEMBER);
}

async function buildFiles(session: Session): Promise<[string, File][]> {
  const file = (path: string, content: BlobPart): [string, File] => [
    path,
    new File([content], path.slice(path.lastIndexOf("/") + 1)),
  ];
  return [
    file(PACK, await buildPack(session)),
    file("ELink2/elink2.Product.100.belnk", await buildDatabase(session, "effects")),
    file("SLink2/slink2.Product.100.bslnk", await buildDatabase(session, "sounds")),
  ];
}

async function buildPack({ core }: Session): Promise<BlobPart> {
  const members: NamedBytes[] = [];
  for (const [name, text] of Object.entries(TEAPOT_PACK)) {
    const built = await core.call("packs.toByml", name, text, { version: 7, byteOrder: "little" });
    members.push({ name, bytes: sure(built) });
  }
  return sure(await core.call("packs.create", members));
}

async function buildDatabase(session: Session, example: Example): Promise<BlobPart> {
  const file = sure(await session.openHelper(await exampleSource(example)));
  return sure(await file.build("bare").finally(() => session.release(file))).blob;
}

function sure<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`The example cannot be built: ${result.error.message}`);
  return result.value;
}

// Mods of the example game, made in a sandbox.
import { cpSync } from "node:fs";
import { Sandbox } from "../cli/sandbox.mjs";
import { addGame } from "./game.mjs";

export const ITEMS = "RSDB/PouchActorInfo.Product.100.rstbl.byml.zs";
export const ACTORS = "RSDB/ActorInfo.Product.100.rstbl.byml.zs";
export const TAGS = "RSDB/Tag.Product.100.rstbl.byml.zs";
export const FLAGS = "GameData/GameDataList.Product.100.byml.zs";
export const SOUNDS = "SLink2/slink2.Product.100.bslnk.zs";
export const MAP = "Banc/MainField/Puddlewick_Dynamic.bcett.byml.zs";
export const WORDS = "Mals/USen.Product.100.sarc.zs";
export const NAMES = `${WORDS}//ActorMsg/PouchContent.msbt`;
export const TEAPOT = "Pack/Actor/Teapot.pack.zs";
export const TEACUP = "Pack/Actor/Teacup.pack.zs";
export const BREW = "Component/Brew/Teapot.example__component__BrewParam.bgyml";
/** Both Teapot's pack and Teacup's hold this one. */
export const CROCKERY = "Component/Brew/Crockery.example__component__BrewParam.bgyml";
export const SIZES = "System/Resource/ResourceSizeTable.Product.100.rsizetable.zs";

export class ModBox extends Sandbox {
  constructor(test, program) {
    super(test, program);
    addGame(this);
  }

  copy(from, to) {
    cpSync(this.path(from), this.path(to), { recursive: true });
  }

  /** The mod's own copy of a file of the game, or of a member of one. */
  take(mod, file) {
    const [outer] = file.split("//");
    if (!this.has(`${mod}/romfs/${outer}`))
      this.copy(`game/romfs/${outer}`, `${mod}/romfs/${outer}`);
    return `${mod}/romfs/${file}`;
  }

  /** Sets a value in a mod of binaries. */
  change(mod, file, path, value) {
    const own = this.take(mod, file);
    this.convert(["set", own, path, String(value), "-o", own]);
  }

  /** Gives a source a BYML patch, of a file or of a member. */
  steps(mod, file, ...steps) {
    const text = `BymlPatch: 1\nSteps:\n${steps.map((step) => `- ${step}\n`).join("")}`;
    this.write(`${mod}/romfs/${file.replace("//", "/")}.patch.yml`, text);
  }

  /** Gives a source the patch of an archive. */
  members(mod, archive, ...steps) {
    this.write(`${mod}/romfs/${archive}.patch.txt`, `ArchivePatch 1\n${steps.join("\n")}\n`);
  }

  /** Expects success, and gives the warnings. */
  warns(command) {
    const { status, stderr } = this.run(command);
    if (status !== 0) throw new Error(`xlink ${command} failed:\n${stderr}`);
    return stderr;
  }

  values(file, path) {
    return JSON.parse(this.print(["get", file, path, "--json"])).map(({ value }) => value);
  }
}

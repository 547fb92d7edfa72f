// The names of the members of all of a game's packs, for Go to.

import { kindOfName } from "../../base/names.ts";
import { pacer } from "../../base/pacing.ts";
import type { Project } from "../../model/project.ts";
import { shareOut } from "../../platform/core/crew.ts";
import type { AllFiles } from "./all-files.ts";

/** It is read once, by workers of its own, and can be asked meanwhile. */
export class MemberIndex {
  /** Settles once every pack has been read. */
  readonly whole: Promise<void>;
  /** One string for each pack takes a fraction of the memory that one for each name does. */
  readonly #packs: { path: string; names: string; folded: string }[] = [];

  constructor(project: Project, files: AllFiles) {
    this.whole = this.#read(project, files);
  }

  /** The places of members that have all the words, in their names or their packs'. */
  async matching(words: string[], most: number): Promise<string[]> {
    const places: string[] = [];
    const pace = pacer();
    for (const { path, names, folded } of this.#packs) {
      const wanted = words.filter((word) => !path.toLowerCase().includes(word));
      const hasAll = (text: string): boolean => wanted.every((word) => text.includes(word));
      if (!hasAll(folded)) continue;
      for (const name of names.split("\n"))
        if (name && hasAll(name.toLowerCase())) places.push(`${path}//${name}`);
      if (places.length >= most) break;
      await pace();
    }
    return places;
  }

  async #read({ session, folder }: Project, files: AllFiles): Promise<void> {
    const layers = folder?.layers;
    const paths: string[] = [];
    const pace = pacer();
    for (const [at, path] of files.paths.entries()) {
      if (kindOfName(path) === "pack") paths.push(path);
      if (at % 10_000 === 0) await pace();
    }
    await shareOut(session.library.replay, paths, async (call, some) => {
      if (session.folderProject?.folder?.layers !== layers) return;
      const contents = await Promise.all(
        some.map(async (path): Promise<[string, Blob?]> => [path, await files.read(path)]),
      );
      for (const [at, names] of (await call("finding.members", contents)).entries())
        this.#packs.push({ path: some[at] ?? "", names, folded: names.toLowerCase() });
    });
  }
}

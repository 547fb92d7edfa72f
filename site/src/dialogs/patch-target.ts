import type { Module } from "../core/types.ts";
import { button, h } from "../ui/dom.ts";
import { ask } from "./dialog.ts";
import { dropZone } from "./drop-zone.ts";

export const DATABASES: Record<Module, string> = {
  ELink: "the game’s effect database, such as ELink2DB.sbelnk or elink2.Product.110.belnk.zs",
  SLink: "the game’s sound database, such as SLink2DB.sbslnk or slink2.Product.110.bslnk.zs",
};

/** Dismissing it keeps the patch for later. */
export function askForPatchTarget(
  patch: string,
  module: Module | undefined,
): Promise<File[] | "discard" | undefined> {
  const wanted = module ? DATABASES[module] : "the game’s database that it was made for";
  return ask<File[] | "discard">(`Open the database for ${patch}`, (answer) => ({
    body: [
      h("p", {}, `A patch holds only changes. Open ${wanted}, and you will see what it would do.`),
      dropZone("Choose the database…", (file) => answer([file])),
    ],
    dismiss: "Keep it for later",
    actions: [button({ class: "button" }, () => answer("discard"), "Discard the patch")],
    onDrop: (...files) => answer(files),
  }));
}

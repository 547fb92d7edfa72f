import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import type { Files } from "./files.ts";
import { writeFolder } from "./packs.ts";
import { SITE } from "./paths.ts";

export const PRICES = "romfs/RSDB/PouchActorInfo.Product.100.rstbl.byml.zs";

/** The zip that the site itself offers. */
export function exampleGame(): string {
  return globSync(join(SITE, "assets/example-game*.zip"))[0] ?? "";
}

export function exampleFolder(files: Files): string {
  const members = Object.entries(unzipSync(readFileSync(exampleGame())));
  const content = members.map(([path, bytes]) => [path, Buffer.from(bytes)]);
  return writeFolder(files, "game", Object.fromEntries(content));
}

export function pricePatch(prices: Record<string, number>): string {
  const steps = Object.entries(prices).map(
    ([actor, price]) => `- {set: /${actor}/SellingPrice, to: ${price}}\n`,
  );
  return `BymlPatch: 1\nSteps:\n${steps.join("")}`;
}

/** A mod's source. Each key is a folder that holds a root: "" or an option's. */
export function priceMod(
  files: Files,
  name: string,
  parts: Record<string, Record<string, number>>,
): string {
  const patches = Object.entries(parts).map(([folder, prices]) => [
    `${folder}${PRICES}.patch.yml`,
    Buffer.from(pricePatch(prices)),
  ]);
  return files.write(name, zipSync(Object.fromEntries(patches)));
}

export function pricesIn(files: Files, zip: string): string[] {
  return ["Teapot", "Teacup"].map((actor) =>
    files.get(`${zip}/${PRICES}`, `/${actor}/SellingPrice`),
  );
}

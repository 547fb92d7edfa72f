import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "./files.ts";
import { Packs, writeFolder } from "./packs.ts";
import { SITE } from "./paths.ts";
import type { Site } from "./site.ts";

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
  return steps(
    ...Object.entries(prices).map(
      ([actor, price]) => `- {set: /${actor}/SellingPrice, to: ${price}}`,
    ),
  );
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

export const steps = (...all: string[]): string => `BymlPatch: 1\nSteps:\n${all.join("\n")}\n`;

/** Opens the example game, and over it the source "Tea" with these texts. */
export async function openOverGame(
  site: Site,
  files: Files,
  mod?: Record<string, string>,
): Promise<Packs> {
  const packs = new Packs(site);
  await site.button(/^Example game/).click();
  await expect(packs.editor).toBeFocused();
  if (!mod) return packs;
  const entries = Object.entries(mod).map(([path, text]) => [path, strToU8(text)]);
  await site.pick([files.write("Tea.zip", zipSync(Object.fromEntries(entries)))]);
  await site.dialogButton(/^A mod over it/).click();
  await site.expectActive("Tea over Example game");
  return packs;
}

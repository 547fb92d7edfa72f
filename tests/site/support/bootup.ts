import { readFileSync } from "node:fs";
import type { Files } from "./files.ts";
import { sarc } from "./sarc.ts";

export const BOOTUP_SOUNDS = "SLink2/SLink2DB.sbslnk";

/** An invented Bootup.pack of the Wii U, with a sound database and one other member. */
export function buildBootup(files: Files): string {
  const sounds = readFileSync(files.build("SLink2DB.sbslnk"));
  const members = { [BOOTUP_SOUNDS]: sounds, "Other.bin": Buffer.from("other") };
  return files.write("Bootup.pack", sarc(members, "big"));
}

import { crc32 } from "node:zlib";

const RESTBL_HEADER = 22;
const RSTB_HEADER = 12;

function hashEntries(sizes: Record<string, number>): Buffer {
  const entries = Object.entries(sizes).map(([name, size]) => [crc32(name), size] as const);
  return Buffer.from(Uint32Array.from(entries.sort(([a], [b]) => a - b).flat()).buffer);
}

/** A table of Breath of the Wild on Wii U, which is big-endian. */
export function rstb(sizes: Record<string, number>): Buffer {
  const header = Buffer.concat([Buffer.from("RSTB")], RSTB_HEADER);
  header.writeUInt32BE(Object.keys(sizes).length, 4);
  return Buffer.concat([header, hashEntries(sizes).swap32()]);
}

/** A table of Tears of the Kingdom. */
export function restbl(sizes: Record<string, number>): Buffer {
  const fields = Uint32Array.of(1, 160, Object.keys(sizes).length, 0);
  return Buffer.concat([Buffer.from("RESTBL"), Buffer.from(fields.buffer), hashEntries(sizes)]);
}

/** Looks a name up in an uncompressed table of either kind. */
export function sizeIn(table: Buffer, name: string): number | undefined {
  const wiiU = table.toString("latin1", 0, 4) === "RSTB";
  const word = (at: number): number => (wiiU ? table.readUInt32BE(at) : table.readUInt32LE(at));
  for (let at = wiiU ? RSTB_HEADER : RESTBL_HEADER; at + 8 <= table.length; at += 8) {
    if (word(at) === crc32(name)) return word(at + 4);
  }
  return undefined;
}

// Files that a user may well give in the place of an XLink database.
import { emptySizeTable, sarc, storedYaz0 } from "./invented.mjs";

const binaryThatStarts = (magic) => Buffer.concat([Buffer.from(magic, "latin1")], 96);

export const oldYaml = Buffer.from(
  "Version: 36\nModule: ELink\nUsers:\n  Torch:\n    Unknown: -1\n",
);

export const notDatabases = [
  ["empty.belnk", "", /nothing in this file/],
  ["old.yml", oldYaml, /YAML, which early versions of the reference tool wrote/],
  ["old.belnk", binaryThatStarts("eflk"), /'eflk', a link format older than XLink2/],
  ["old.sbslnk", storedYaz0(binaryThatStarts("SLNK")), /'SLNK', a link format older than XLink2/],
  ["splatoon.belnk", binaryThatStarts("XLNK\0\0\0\x60\0\0\0\x13"), /Splatoon on Wii U/],
  ["future.belnk", binaryThatStarts("XLNK\x60\0\0\0\x63"), /version 99.*from a newer game/],
  ["mod.zip", binaryThatStarts("PK\x03\x04"), /zip/],
  ["mod.7z", binaryThatStarts("7z\xBC\xAF\x27\x1C"), /7z/],
  ["table.belnk", emptySizeTable(), /(it|this) is a resource size table/],
  ["other.pack", sarc({ "a.txt": Buffer.from("a") }), /holds no XLink database/],
  [
    "picture.belnk",
    binaryThatStarts("\x89PNG"),
    /not an XLink database: it is a binary of another/,
  ],
].map(([name, content, answer]) => ({ name, bytes: Buffer.from(content), answer }));

/** A zstd frame that is only ten bytes copied from its dictionary, whatever that holds. */
export function zstdOfDictionaryWords(id) {
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x21, id, 10, 0x3d, 0, 0, 0, 1, 0x54, 0, 4, 7, 0x10]);
}

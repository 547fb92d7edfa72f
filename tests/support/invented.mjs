// Small invented files for the tests of the command and of the WebAssembly module.
import { zstdCompressSync } from "node:zlib";
import { sarc } from "../site/support/sarc.ts";

export { sarc };

function user(heading, scale) {
  return `  ${heading} {
    Unknown = -1
    UserParams {
    }
    AssetCallTables {
      Glow[0x00000001] {
        EmitCount = 1
        Oneshot = false
        NoPause = false
        UserFlags = 0b0
        Execute = Asset {
          Name = "ほのお"
          Scale = ${scale}
        }
      }
    }
  }
`;
}

/** As its binary prints, so the users are in the order of their hashes. */
export const effectsText = `Metadata {
  ModuleType = ELink
}
ParamDefines {
  SystemUserParams {
  }
  CustomUserParams {
  }
  SystemAssetParams {
    Name = ""
    Scale = 1.0
  }
  CustomAssetParams {
  }
  TriggerParams {
  }
}
Users {
${user("Torch", "0.5")}${user("Lamp", "2.0")}}
`;

export const editedText = effectsText.replace("Scale = 0.5", "Scale = 0.25");

/** A .zsdic with the smallest entropy tables that are valid. */
export function dictionary(id, content = "Glow Scale Torch") {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  const tables = Buffer.from("8010f003f003f003", "hex");
  return Buffer.concat([
    word(0xec30a437),
    word(id),
    tables,
    ...[1, 4, 8].map(word),
    Buffer.from(content),
  ]);
}

/** Like a game's ZsDic.pack.zs. */
export function dictionaryPack() {
  return zstdCompressSync(sarc({ "zs.zsdic": dictionary(1), "pack.zsdic": dictionary(3) }));
}

/** Yaz0 that does not compress, so that it can be told from any that the product wrote. */
export function storedYaz0(content) {
  const header = Buffer.alloc(16);
  header.write("Yaz0");
  header.writeUInt32BE(content.length, 4);
  const groups = [];
  for (let at = 0; at < content.length; at += 8) {
    groups.push(Buffer.of(0xff), content.subarray(at, at + 8));
  }
  return Buffer.concat([header, ...groups]);
}

/** A size table in the layout of Tears of the Kingdom, with no entries. */
export function emptySizeTable() {
  return Buffer.concat([Buffer.from("RESTBL"), Buffer.from(Uint32Array.of(1, 160, 0, 0).buffer)]);
}

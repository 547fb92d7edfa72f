import { crc32 } from "node:zlib";

const DEFINES = `Metadata {
  ModuleType = SLink
}
ParamDefines {
  SystemUserParams {
    GroupName = ""
    DistanceParamSetName = ""
    LimitType = 0x0
    PlayableLimitNum = -1
    Priority = 0.5
    DopplerFactor = -1.0
    ArrangeGroupParams = <custom>
    BitFlag = 0
  }
  SystemAssetParams {
    RuntimeAssetName = ""
    Volume = 1.0
  }
}
`;

export function userText(heading: string, tables = 1): string {
  const table = (number: number): string => `      Ring${number}[${number}] {
        Execute = Asset {
          RuntimeAssetName = "Ding"
          Volume = 0.5
        }
      }
`;
  const body = Array.from({ length: tables }, (_, index) => table(index + 1)).join("");
  return `  ${heading} {\n    AssetCallTables {\n${body}    }\n  }\n`;
}

/** A sound database whose users, given by their headings, are all alike. */
export function soundText(users = ["Bell", "Drum", "Flute"], tables = 1): string {
  return `${DEFINES}Users {\n${users.map((user) => userText(user, tables)).join("")}}\n`;
}

export function hashOf(name: string): string {
  return `0x${crc32(name).toString(16).padStart(8, "0")}`;
}

export function patchText(steps: string): string {
  return `Patch {\n  Version = 1\n  ModuleType = SLink\n${steps}\n}\n`;
}

/** Adds one user, removes another and changes a third. */
export const MIXED_PATCH = patchText(`  Copy Bell => Gong
  Remove Flute
  Edit Drum/Ring1 { Volume = 0.25 was 0.5 }`);

/** Makes the database grow. */
export const GROWING_PATCH = patchText("  Copy Bell => Gong\n  Copy Bell => Harp");

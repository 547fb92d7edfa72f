// A sound database of about the size and shape of Breath of the Wild's, for where that is absent.

export const definitions = `Metadata { ModuleType = SLink }
ParamDefines {
  SystemUserParams {
    GroupName = ""  DistanceParamSetName = ""  LimitType = 0x0  PlayableLimitNum = -1
    Priority = 0.5  DopplerFactor = -1.0  ArrangeGroupParams = <custom>  BitFlag = 0
  }
  SystemAssetParams {
    AssetName = ""  RuntimeAssetName = ""  GroupName = ""  Volume = 1.0  Pitch = 1.0  Lpf = 0.0
    Priority = 0.5  DistanceParamSetName = ""  BitFlag = 0
  }
}
`;

function asset(key, guid) {
  const pitch = guid % 3 === 0 ? "RANDOM { Min = 0.9 Max = 1.1 }" : "0.8";
  return `${key}[${guid}] { Execute = Asset { AssetName = "${key}" RuntimeAssetName = "SE_${key}"
    GroupName = "Chemical" Volume = 0.${(guid % 9) + 1} Pitch = ${pitch} Lpf = 0.1 Priority = 0.6
    DistanceParamSetName = "Distance_${guid % 20}" BitFlag = 0b100 } }\n`;
}

// As in real files, most call tables recur from user to user.
function user(index) {
  let tables = "";
  let triggers = "";
  for (let i = 0; i < 40; i++) {
    const kind = i < 33 ? i : 100 + ((index * 7 + i) % 5000);
    const key = `Invented_Sound_${kind}`;
    const guid = kind * 8 + 8;
    const children = [1, 2, 3].map((n) => `1.0 => ${asset(`${key}_0${n}`, guid + n)}`).join("");
    tables +=
      i % 5 === 0 ? `${key}[${guid}] { Execute = Random { ${children} } }\n` : asset(key, guid);
    if (i % 4 === 0)
      triggers += `Action_${i} { ${guid} { Start = ${i} Asset = ${key}[${guid}] } }\n`;
  }
  return `Actor_${index} { ActionSlots { Main { ${triggers} } } AssetCallTables { ${tables} } }\n`;
}

export function inventedDatabase() {
  return `${definitions}Users {\n${Array.from({ length: 1291 }, (_, index) => user(index)).join("")}}\n`;
}

/** YAML of about the size and shape of its table of actors. */
export function inventedActors() {
  const actor = (index) => {
    const fields = Array.from({ length: 24 }, (_, i) => {
      const kind = (index * 3 + i * 7) % 200;
      const values = [`Name_${(index + i) % 900}`, `${kind}.5`, index % 50, kind % 4 === 0];
      return `    field${i}_${kind % 8}: ${values[i % 4]}\n`;
    });
    return `  - name: Actor_${index}\n${fields.join("")}    aabbMin: {X: -${index}.0, Y: 0.0, Z: 1.5}\n`;
  };
  return `Actors:\n${Array.from({ length: 7000 }, (_, index) => actor(index)).join("")}`;
}

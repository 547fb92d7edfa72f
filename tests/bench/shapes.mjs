// Inputs of any size, in the shapes that could make work grow with the square of that size.
import { definitions } from "./invented.mjs";

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");
const hex = (number) => `0x${(number >>> 0).toString(16).padStart(8, "0")}`;

/** A printed database with every user `copies` times over, in pieces. No name or GUID recurs. */
export function* multiplied(text, copies) {
  const start = text.indexOf("\nUsers {\n") + "\nUsers {\n".length;
  const users = text.slice(start, text.lastIndexOf("}"));
  yield text.slice(0, start) + users;
  for (let copy = 1; copy < copies; copy++) {
    // No digit, or a pattern with one would find more in some copies than in the original.
    const suffix = String(copy).replace(/\d/g, (digit) => "abcdefghij"[digit]);
    yield users
      .replace(/0x[0-9a-f]{8}\b/g, (guid) => hex(Number(guid) ^ Math.imul(copy, 0x9e3779b1)))
      .replace(/^ {2}(?!0x)\w+|\w(?=\[0x)|AssetName = "\w+/gm, `$&_${suffix}`);
  }
  yield "}\n";
}

/** A schema whose one class has `size` members, and a file of it that misspells half of them. */
export function hugeClass(size) {
  const props = times(size, (i) => `"Member${i}": {"Type": "f32", "Value": 1.0},\n`).slice(0, -2);
  return {
    schema: `{"demo__Huge": {"Embeds": {}, "Composites": {}, "Props": {${props}}}}`,
    text: times(size, (i) => `${i % 2 ? "Member" : "Mebmer"}${i}: 2\n`),
  };
}

/**
 * A user with `size` call tables at the top and as many in one container, and with triggers,
 * actions and properties to match. Mods "a" and "b" edit, add, remove and move all through it
 * without a conflict.
 */
export function hugeUser(size, { equalKeys = false, mod = "" } = {}) {
  const guidOf = (i) => 1 + i;
  const name = (i) => `${equalKeys ? "Same" : `Sound_${i}`}[${guidOf(i)}]`;
  const table = (i) => {
    const volume = mod === "a" && i % 4 === 0 ? 0.25 : 0.5;
    const pitch = mod === "b" && i % 4 === 0 ? 1.5 : 0.75;
    return `${name(i)} { Execute = Asset { RuntimeAssetName = "SE_${i}" Volume = ${volume} Pitch = ${pitch} } }\n`;
  };
  /** Mod "a" removes, moves and adds; "b" only adds, under keys of its own. */
  const rearranged = (first, print) =>
    times(size, (n) => {
      const i = first + n;
      if (mod === "b" && n % 8 === 0) return print(i) + print(i + 4 * size, "Other");
      if (mod !== "a") return print(i);
      if (n % 8 === 1) return "";
      if (n % 8 === 2) return print(i) + print(i + 2 * size);
      return print(i + ({ 5: 1, 6: -1 }[n % 8] ?? 0));
    });
  const keyed = (i, key) => (key ? table(i).replace(/^[A-Za-z]+/, key) : table(i));
  const trigger = (i) => `${guidOf(i)} { Start = ${i % 100} Asset = ${name((i % size) & ~3)} }\n`;
  const action = (i) => `Action_${i} { ${trigger(8 * size + i)} }\n`;
  const watch = (i) =>
    `Local::Dial_${i} { if <value> > 0.5 => ${guidOf(i)} { Asset = ${name(8 * i)} } }\n`;
  return `${definitions}Users { Giant {
    LocalProperties { ${times(size / 8, (i) => `Dial_${i}\n`)} }
    ActionSlots { Main {
      Busy { ${rearranged(0, trigger)} }
      ${times(size / 8, action)}
      ${mod === "a" ? times(size / 8, (i) => action(size + i)) : ""}
    } }
    Properties { ${times(size / 8, watch)} }
    AssetCallTables {
      ${rearranged(0, keyed)}
      Choice[${guidOf(7 * size)}] { Execute = Random {
        ${rearranged(size, (i, key) => `1.0 => ${keyed(i, key)}`)}
      } }
    }
  } }\n`;
}

const sound = (heading, name, volume = 0.5) =>
  `${heading} { Execute = Asset { RuntimeAssetName = "${name}" Volume = ${volume} } }\n`;

/** A user with `size` call tables, a trigger for each, and a Switch. */
export function plainUser(size) {
  const heading = (i) => `Sound_${i}[${i + 10}]`;
  return `${definitions}Users { Giant {
    AlwaysTriggers { ${times(size, (i) => `${i + 10} { Asset = ${heading(i)} }\n`)} }
    AssetCallTables {
      ${times(size, (i) => sound(heading(i), `SE_${i}`))}
      Pick[1] { Execute = Switch (Global::Hour) { (_) => ${sound("Other[2]", "SE")} } }
      Group[3] { Execute = Blend { ${sound("First[4]", "SE")} } }
    }
  } }\n`;
}

/** For each kind of step, a patch of `size` of them for `plainUser`, and how much it changes. */
export function patchesOfOneUser(size) {
  const patch = (step, changes = size) => ({
    text: `Patch { Version = 1\n${times(size, (i) => `${step(i)}\n`)}}\n`,
    changes,
  });
  return {
    "add call tables": patch((i) => `Add Giant { ${sound(`New_${i}`, "SE")} }`),
    "add cases": patch((i) => `Add Giant/Pick { (<value> == ${i}) => ${sound(`New_${i}`, "SE")} }`),
    "add triggers": patch((i) => `Add Giant/@ActionSlots/Main/Act { _ { Asset = Sound_${i} } }`),
    copy: patch((i) => `Copy Giant/Sound_${i} => Copy_${i}`),
    "edit by GUID": patch((i) => `Edit Giant/[${hex(i + 10)}] { Volume = 2 }`),
    "edit one value": patch((i) => `Edit Giant/Sound_0 { Volume = ${i + 1} }`, 1),
    "change GUIDs": patch((i) => `Edit Giant/Sound_${i} { @GUID = ${i + 1e6} }`),
    "change targets": patch((i) => `Edit Giant/@AlwaysTriggers/[${hex(i + 10)}] { Asset = First }`),
    move: patch((i) => `Move Giant/Sound_${i} to Giant/Group`),
    remove: patch((i) => `Remove Giant/Sound_${i} with triggers`, 2 * size),
  };
}

/** Users with the same keys and GUIDs, which differ in one sound. */
export function similarUsers(count, prefix, volume = 0.5) {
  const user = (i) => `${prefix}${i} { AssetCallTables {
    ${sound("Own[1]", `SE_${i}`)} ${sound("Step[2]", "Step", volume)} ${sound("Fall[3]", "Fall")} } }\n`;
  return `${definitions}Users {\n${times(count, user)}}\n`;
}

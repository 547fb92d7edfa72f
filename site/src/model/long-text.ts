// Between strings and the editor's texts, which may have 280,000 lines.

import { Text } from "@codemirror/state";
import { pacer } from "../base/pacing.ts";

const CHARACTERS_AT_ONCE = 500_000;

/** For a text that may be so long that splitting it at once would hold the page still. */
export async function splitGently(whole: string): Promise<Text> {
  const pace = pacer();
  let text = Text.empty;
  for (let at = 0; at < whole.length; at += CHARACTERS_AT_ONCE) {
    text = text.append(Text.of(whole.slice(at, at + CHARACTERS_AT_ONCE).split("\n")));
    await pace();
  }
  // Showing it takes a turn of its own.
  if (whole.length > CHARACTERS_AT_ONCE) await new Promise((resolve) => setTimeout(resolve));
  return text;
}

const LONGEST_PART = 100_000;

/** Line breaks join them. An edit leaves most of them as the same objects. */
export function partsOf(text: Text): Text[] {
  return text.length > LONGEST_PART && text.children ? text.children.flatMap(partsOf) : [text];
}

const strings = new WeakMap<Text, string>();

/** As `toString`, which goes through every line each time. */
export function stringOf(text: Text): string {
  const ofPart = (part: Text): string => {
    const string = strings.get(part) ?? part.toJSON().join("\n");
    strings.set(part, string);
    return string;
  };
  return partsOf(text).map(ofPart).join("\n");
}

import type { Call } from "../../core/protocol.ts";
import type { YamlBuilder } from "../seam.ts";

/** Takes the types of numbers from the text and its base alone, and reads no other file. */
export function plainBuilder(call: Call): YamlBuilder {
  return {
    check: (text, base) => call("packs.check", text, base),
    build: (name, text, target) => call("packs.toByml", name, text, target),
  };
}

import type { Result } from "../core/types.ts";
import type { Place, YamlBuilder } from "../packs/seam.ts";
import { type Resolver, textAt } from "./resolver.ts";

const UNREADABLE =
  "The browser could not read a file that this one may inherit from, so the types of its numbers " +
  "are not known. If that file has been moved or changed, open its folder again.";

/** Stores a whole number as a float where a parent or the schema has one. */
export function paramBuilder(resolver: Resolver, place: Place): YamlBuilder {
  return {
    async check(text, base) {
      const found = await resolver
        .ask(place.pack, (call) => call("params.check", textAt(place, text), base))
        .catch(unreadable);
      return found.ok ? found.value : resolver.host.session.core.call("packs.check", text, base);
    },
    build: (name, text, target) =>
      resolver
        .ask(place.pack, (call) => call("params.toByml", name, textAt(place, text), target))
        .catch(unreadable),
  };
}

function unreadable(error: unknown): Result<never> {
  if (!(error instanceof DOMException)) throw error;
  return { ok: false, error: { kind: "invalid", message: UNREADABLE, problems: [] } };
}

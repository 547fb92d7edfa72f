import { join } from "node:path";
import { normalizePath, type Rolldown } from "vite";

const sourcePath = (name: string): string => normalizePath(join(import.meta.dirname, "..", name));
const APP = sourcePath("src/app.ts");
const MAIN = sourcePath("src/main.ts");
const EMBEDS = sourcePath("src/embed/");
const EXAMPLES = sourcePath("examples/");

/** A module, and all that import it, directly or not. */
function usersOf(id: string, graph: Rolldown.ChunkingContext, evenLazily: boolean): string[] {
  const found = new Set([id]);
  for (const one of found) {
    const { importers = [], dynamicImporters = [] } = graph.getModuleInfo(one) ?? {};
    for (const user of evenLazily ? [...importers, ...dynamicImporters] : importers)
      found.add(user);
  }
  return [...found];
}

/** What the editor fetches only when it is wanted goes in one file, as small ones compress badly. */
export function chunkOf(id: string, graph: Rolldown.ChunkingContext): string | null {
  const users = usersOf(id, graph, true);
  if (!users.includes(APP) || users.some((user) => user.startsWith(EMBEDS))) return null;
  if (usersOf(id, graph, false).some((user) => user === APP || user === MAIN)) return null;
  return id.startsWith(EXAMPLES) ? "examples" : "tools";
}

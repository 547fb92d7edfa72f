import { folderOf } from "../../base/paths.ts";
import { count } from "../../base/wording.ts";
import { originalOf } from "../../model/baseline.ts";
import type { Built } from "../../model/content.ts";
import type { Entry } from "../../model/entry.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { BuiltFile } from "../../model/shipment.ts";
import { toast, withProgress } from "../../ui/notices.tsx";
import { refuse } from "../editing/refuse.tsx";
import { readEntry } from "../opening/attempt.ts";
import { obtainDictionary } from "../opening/dictionaries.ts";
import { noteBinaryDownload } from "./comments.ts";
import { takeTyping } from "./take-typing.ts";

// The browser reads the file some time after the click, and does not say when.
const KEEP_URL_MS = 60_000;

/** Hands a file to the browser's downloads. */
export function deliver(name: string, content: Uint8Array | Blob | string): void {
  const href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
  toast(`Downloaded ${name}.`);
}

/** Gives nothing, having said why, if it cannot be built. */
export async function buildOrExplain(
  session: Session,
  name: string,
  build: () => Promise<Built>,
  doing = "downloading",
): Promise<Extract<Built, { ok: true }> | undefined> {
  const built = await withProgress(`Building ${name}`, build());
  if (built.ok) return built;
  if (built.error.kind !== "needs-file")
    await refuse(built.at, built.error, { title: `Cannot build ${name}`, doing });
  else if (await obtainDictionary(session, name, built.error))
    return buildOrExplain(session, name, build, doing);
  return undefined;
}

export async function buildEntry(entry: Entry, doing?: string): Promise<BuiltFile | undefined> {
  const name = entry.builtName;
  if (!(await readEntry(entry))) return undefined;
  const built = await buildOrExplain(
    entry.project.session,
    name,
    () => entry.build("download"),
    doing,
  );
  if (!built) return undefined;
  const markSaved = (): void => {
    built.markSaved();
    if (entry.content?.kind === "database") noteBinaryDownload(entry.content);
  };
  return { name, bytes: built.bytes, path: folderOf(entry.name) + name, entry, markSaved };
}

export async function buildEntries(entries: Entry[]): Promise<BuiltFile[] | undefined> {
  const all: BuiltFile[] = [];
  for (const entry of entries) {
    const built = await buildEntry(entry);
    if (!built) return undefined;
    all.push(built);
  }
  return all;
}

/** How it has grown, if the game's size table may no longer set aside enough for it. */
export async function growthOf(entry: Entry, bytes: Uint8Array): Promise<string | undefined> {
  const { content, project } = entry;
  const before = await originalOf(entry);
  if (before === bytes) return undefined;
  if (content?.kind === "database" && !entry.replacement) {
    const { result } = await content.ask((call, key) => call("measure", key));
    if (!result.ok || !result.value.outgrown) return undefined;
    const { before: size, after } = result.value;
    return size === null ? "may have grown" : `has grown by ${count(after - size, "byte")}`;
  }
  if (!before) return undefined;
  const grown = await project.session.core.call("packs.outgrows", before, bytes);
  if (grown.ok && !grown.value) return undefined;
  return content?.kind === "pack" ? "has a member that is new or larger" : "has grown";
}

const busy = new WeakSet<Project>();

/** For any way of saving: takes what is being typed, and lets no second press in meanwhile. */
export async function saving(
  project: Project,
  work: () => Promise<boolean | undefined>,
): Promise<boolean> {
  if (busy.has(project)) return false;
  busy.add(project);
  try {
    return (await takeTyping(project.session)) && !!(await work());
  } finally {
    busy.delete(project);
  }
}

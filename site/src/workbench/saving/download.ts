import { sameBytes } from "../../base/bytes.ts";
import { DATABASE_PATCH_ENDING } from "../../base/names.ts";
import { stem } from "../../base/wording.ts";
import { originalOf } from "../../model/baseline.ts";
import { changesOf } from "../../model/comparison.ts";
import type { Document } from "../../model/content.ts";
import type { Database } from "../../model/database.ts";
import { changesIn, type Entry } from "../../model/entry.ts";
import type { Session } from "../../model/session.ts";
import type { SaveChoice } from "../../platform/core/types.ts";
import { confirm } from "../../ui/dialog.tsx";
import { toast, withProgress } from "../../ui/notices.tsx";
import { refuse } from "../editing/refuse.tsx";
import { attempt } from "../opening/attempt.ts";
import { buildEntry, buildOrExplain, deliver, growthOf, saving } from "./build.ts";
import { noteBinaryDownload } from "./comments.ts";
import { downloadMod } from "./download-mod.ts";
import { takeTyping } from "./take-typing.ts";

const DANGER = "The game may crash unless its resource size table is raised to match.";
const warned = new WeakSet<Entry>();

/** Downloads a file that is not a member. `kind` is for a database. Says whether it did. */
export async function downloadEntry(
  entry: Entry,
  { kind, name }: Partial<SaveChoice> = {},
): Promise<boolean> {
  const { session } = entry.project;
  const { content } = entry;
  let growth: string | undefined;
  const done = await saving(entry.project, async () => {
    const ofDatabase = content?.kind === "database" && kind && name;
    const built = await (ofDatabase
      ? buildOrExplain(session, name, () => content.buildAs(kind))
      : buildEntry(entry));
    const packed = built && { name: name ?? entry.builtName, bytes: built.bytes };
    const file =
      packed && kind === "bare" && !ofDatabase
        ? await attempt(session, "build", packed.name, () =>
            session.core.call("packs.unwrap", packed),
          )
        : packed;
    if (!built || !file) return false;
    deliver(file.name, file.bytes);
    built.markSaved();
    if (ofDatabase) noteBinaryDownload(content);
    growth = await growthOf(entry, built.bytes);
    return true;
  });
  await warnOfGrowth(entry, growth);
  return done;
}

/** Interrupts once for each file, as a modder downloads again after every try in the game. */
export async function warnOfGrowth(entry: Entry, growth: string | undefined): Promise<void> {
  if (!growth) return;
  if (warned.has(entry))
    return toast(`${entry.builtName} ${growth}. ${DANGER} Download as Mod (.zip) does that.`, {
      tone: "warning",
    });
  warned.add(entry);
  const kind = entry.content?.kind ?? "text";
  const fix = await confirm({
    title: "This file needs a larger size table entry",
    paragraphs: [
      `It is downloaded, but the ${kind === "text" ? "file" : kind} ${growth}. ${DANGER}`,
      "Linkwright can put the file and an updated table in one zip. If your mod manager updates the table for you, there is nothing more to do.",
    ],
    accept: "Download as mod (.zip)…",
    decline: "Not now",
  });
  if (fix) await downloadMod(entry.project);
}

/** Errors do not stop this: it is the way to keep unfinished work, and comments. */
export async function downloadText(document: Document): Promise<void> {
  const { entry } = document;
  if (!entry || !(await takeTyping(entry.project.session))) return;
  if (document.kind === "database") {
    const name = document.saveChoices.find(({ kind }) => kind === "text")?.name ?? document.name;
    const built = await buildOrExplain(entry.project.session, name, () => document.buildAs("text"));
    if (built) deliver(name, built.bytes);
    return built?.markSaved();
  }
  const { target, buffer, history, name } = document;
  history.endStep();
  deliver(target.binaryName ? name : name + target.textEnding, document.text());
  buffer.markCommentsSaved(buffer.text);
  if (entry === entry.project.file) buffer.markSaved(buffer.text);
}

/** The patch that makes a database out of `from`, or else out of the game's. */
export async function downloadDatabasePatch(
  session: Session,
  file: Database,
  from?: Database,
): Promise<void> {
  if (!(await takeTyping(session))) return;
  const name = stem(file.name) + DATABASE_PATCH_ENDING;
  if (!from) await changesOf(file).refresh();
  if (!from && changesOf(file).changes?.length === 0)
    return toast(`${file.name} has no changes to put in a patch.`);
  const start = from ?? (await changesOf(file).reference());
  const writing = file.ask((call, key) => call("patch", key, start?.key), from ? [from] : []);
  const { result } = await withProgress(`Writing ${name}`, writing);
  if (result.ok) deliver(name, result.value);
  else await refuse(file, result.error, { title: `Cannot write ${name}`, doing: "downloading" });
}

/** All that has changed in a file. If that is one database of a pack, it is that database's patch. */
export async function downloadPatch(entry: Entry): Promise<void> {
  const { session } = entry.project;
  if (!(await takeTyping(session))) return;
  const [only = entry, ...others] = changesIn(entry);
  if (
    only.content?.kind === "database" &&
    others.length === 0 &&
    !(only.added || only.renamed || only.removed || only.replacement)
  )
    return downloadDatabasePatch(session, only.content);
  const before = await originalOf(entry);
  const built = await buildEntry(entry);
  if (!built) return;
  if (!before || sameBytes(before, built.bytes))
    return toast(`${built.name} has no changes to put in a patch.`);
  const patch = await attempt(session, "build", `the patch of ${built.name}`, () =>
    session.core.call("packs.makePatch", built.name, before, built.bytes),
  );
  if (patch) deliver(patch.name, patch.text);
}

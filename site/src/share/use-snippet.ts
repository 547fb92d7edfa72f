import type { CheckedSnippet } from "../core/services/share.ts";
import type { Module } from "../core/types.ts";
import { ask, choice } from "../dialogs/dialog.ts";
import { dropZone } from "../dialogs/drop-zone.ts";
import { showFailure } from "../dialogs/failure.ts";
import { DATABASES } from "../dialogs/patch-target.ts";
import { moduleOf, previewPatch } from "../flows/apply-patch.ts";
import { copy } from "../flows/copy.ts";
import { addDictionary } from "../flows/dictionaries.ts";
import { openHelper } from "../flows/open-database.ts";
import { identifyFiles } from "../flows/read-file.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { h } from "../ui/dom.ts";
import { summary } from "../ui/wording.ts";
import type { Snippet } from "./snippet.ts";

/** Puts a patch or a snippet into a file of the reader's, after a preview. Gives the file if so. */
export async function useSnippet(
  session: Session,
  snippet: Snippet,
  checked: CheckedSnippet,
  dropped?: File[],
): Promise<OpenFile | undefined> {
  const patch = {
    name: snippet.name || "the patch",
    bytes: new TextEncoder().encode(snippet.text),
  };
  const wasOpen = new Set(session.files);
  const module = checked.copy ? checked.module : moduleOf(patch);
  const file = await (dropped ? openGiven(session, dropped, module) : chooseFile(session, module));
  if (!file) return undefined;

  const { revision } = file;
  if (checked.copy) await add(session, file, snippet);
  else await previewPatch(session, file, patch);
  if (file.revision !== revision) return file;
  if (!wasOpen.has(file)) await session.close(file);
  return undefined;
}

async function add(session: Session, file: OpenFile, snippet: Snippet): Promise<void> {
  const { result } = await file.ask((call, key) => call("share.fit", key, snippet));
  if (!result.ok) return showFailure(`Cannot add the snippet to ${file.name}`, result.error);
  const { source, path } = result.value;
  const opened = await session.openHelper(source);
  if (!opened.ok) return showFailure("Cannot use the snippet", opened.error);
  await copy(session, file, opened.value, { path }).finally(() => session.release(opened.value));
}

async function chooseFile(
  session: Session,
  module: Module | undefined,
): Promise<OpenFile | undefined> {
  const suitable = session.files.filter(({ info }) => !module || info.module === module);
  const wanted = module ? DATABASES[module] : "the game’s database that it was made for";
  const chosen = await ask<OpenFile | File[]>("Which file is it for?", (answer) => ({
    body: [
      h(
        "p",
        {},
        `Open ${wanted}. You will see each change before it is made. Nothing is uploaded.`,
      ),
      ...suitable.map((file) => choice(`Use ${file.name}`, summary(file.info), () => answer(file))),
      dropZone("Choose the database…", (...files) => answer(files), { multiple: true }),
    ],
    dismiss: "Cancel",
    onDrop: (...files) => answer(files),
  }));
  return Array.isArray(chosen) ? openGiven(session, chosen, module) : chosen;
}

async function openGiven(
  session: Session,
  files: File[],
  module: Module | undefined,
): Promise<OpenFile | undefined> {
  const inputs = await identifyFiles(session, files);
  for (const { file, kind } of inputs) {
    if (kind === "dictionary") await addDictionary(session, file);
  }
  const source = inputs.find(({ kind }) => kind !== "dictionary")?.file;
  const file = source && (await openHelper(session, source));
  if (!file) return chooseFile(session, module);
  await session.list(file);
  return file;
}

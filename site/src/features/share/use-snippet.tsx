import type { Database } from "../../model/database.ts";
import type { Session } from "../../model/session.ts";
import type { CheckedSnippet } from "../../platform/core/services/share.ts";
import type { Module, Snippet } from "../../platform/core/types.ts";
import { Card, DropZone } from "../../ui/buttons.tsx";
import { ask } from "../../ui/dialog.tsx";
import { showFailure } from "../../ui/failure.tsx";
import { describeDatabase } from "../../ui/labels.ts";
import { copy } from "../../workbench/editing/copy.ts";
import { describeWanted } from "../../workbench/editing/dialogs.tsx";
import { kindOfPatch, previewPatch } from "../../workbench/editing/patches.ts";
import { addDictionary } from "../../workbench/opening/dictionaries.ts";
import { openDocument } from "../../workbench/opening/projects.ts";
import { identifyFiles } from "../../workbench/opening/read-file.ts";

/** Puts a patch or a snippet into a file of the reader's, after a preview. Gives the file if so. */
export async function useSnippet(
  session: Session,
  snippet: Snippet,
  checked: CheckedSnippet,
  dropped?: File[],
): Promise<Database | undefined> {
  const patch = {
    name: snippet.name || "the patch",
    bytes: new TextEncoder().encode(snippet.text),
  };
  const wasOpen = new Set(session.projects);
  const module = checked.copy
    ? checked.module
    : [await kindOfPatch(session, patch)].find((kind) => kind === "ELink" || kind === "SLink");
  const file = await (dropped ? openGiven(session, dropped, module) : chooseFile(session, module));
  if (!file) return undefined;

  const { revision } = file;
  if (checked.copy) await add(session, file, snippet);
  else await previewPatch(session, file, patch);
  if (file.revision !== revision) return file;
  if (file.entry && !wasOpen.has(file.entry.project)) await session.close(file.entry.project);
  return undefined;
}

async function add(session: Session, file: Database, snippet: Snippet): Promise<void> {
  const { result } = await file.ask((call, key) => call("share.fit", key, snippet));
  if (!result.ok) return showFailure(`Cannot add the snippet to ${file.name}`, result.error);
  const { source, path } = result.value;
  const opened = await session.openDatabase(source);
  if (!opened.ok) return showFailure("Cannot use the snippet", opened.error);
  await copy(session, file, opened.value, { path }).finally(() => session.release(opened.value));
}

async function chooseFile(
  session: Session,
  module: Module | undefined,
): Promise<Database | undefined> {
  const suitable = session.databases.filter(({ info }) => !module || info.module === module);
  const chosen = await ask<Database | File[]>("Which file is it for?", (answer) => ({
    body: (
      <>
        <p>
          Open {describeWanted(module)}. You will see each change before it is made. Nothing is
          uploaded.
        </p>
        {suitable.map((file) => (
          <Card
            key={file.key}
            label={`Use ${file.name}`}
            detail={describeDatabase(file.info)}
            onClick={() => answer(file)}
          />
        ))}
        <DropZone label="Choose the database…" multiple onFiles={(...files) => answer(files)} />
      </>
    ),
    dismiss: "Cancel",
    onDrop: (...files) => answer(files),
  }));
  return Array.isArray(chosen) ? openGiven(session, chosen, module) : chosen;
}

async function openGiven(
  session: Session,
  files: File[],
  module: Module | undefined,
): Promise<Database | undefined> {
  const inputs = await identifyFiles(session, files);
  for (const { file, kind } of inputs) {
    if (kind === "dictionary") await addDictionary(session, file);
  }
  const source = inputs.find(({ kind }) => kind !== "dictionary")?.file;
  const file = source && (await openDocument(session, source, module));
  if (file?.kind === "database") return file;
  if (file) await showFailure(`Cannot use ${file.name}`, { message: "It is not a database." });
  return chooseFile(session, module);
}

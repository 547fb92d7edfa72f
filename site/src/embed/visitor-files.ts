// All that a frame does with a visitor's own files. They end in a download, and go nowhere else.

import { SerialQueue } from "../base/serial-queue.ts";
import type { LinkedMod } from "../features/share/linked-mod.ts";
import { buildLinkedMod } from "../features/share/use-mod.tsx";
import { useSnippet } from "../features/share/use-snippet.tsx";
import type { Document } from "../model/content.ts";
import { Session } from "../model/session.ts";
import type { CheckedSnippet } from "../platform/core/services/share.ts";
import type { Snippet } from "../platform/core/types.ts";
import { addDictionary } from "../workbench/opening/dictionaries.ts";
import { openDocument } from "../workbench/opening/projects.ts";
import { identifyFiles } from "../workbench/opening/read-file.ts";
import { downloadEntry, downloadText } from "../workbench/saving/download.ts";

import "../styles/changes.css";
import "../styles/tools.css";

/** The last few binaries are offered as originals, and may be the parents of a later file. */
const MOST_KEPT = 8;

const session = new Session();
const jobs = new SerialQueue();

export function useAndDownload(snippet: Snippet, checked: CheckedSnippet): Promise<void> {
  return jobs.run(async () => {
    const entry = (await useSnippet(session, snippet, checked))?.entry?.outermost;
    if (entry) await downloadEntry(entry).finally(() => session.close(entry.project));
  });
}

export function buildMod(mod: LinkedMod): Promise<boolean> {
  return jobs.run(() => buildLinkedMod(session, mod));
}

/** Turns binaries into text, and text into binaries. */
export function convertFiles(files: File[]): Promise<void> {
  return jobs.run(async () => {
    const inputs = await identifyFiles(session, files);
    for (const { file, kind } of inputs)
      if (kind === "dictionary") await addDictionary(session, file);
    const opened: Document[] = [];
    for (const { file } of inputs.filter(({ kind }) => kind !== "dictionary")) {
      const document = await openDocument(session, file);
      if (document) opened.push(document);
    }
    for (const document of opened) {
      const isText =
        document.kind === "text" ? document.target.binaryName : document.info.source === "text";
      await (isText && document.entry ? downloadEntry(document.entry) : downloadText(document));
    }
    for (const old of session.projects.slice(0, -MOST_KEPT)) await session.close(old);
  });
}

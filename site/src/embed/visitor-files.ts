// All that a frame does with a visitor's own files. They end in a download, and go nowhere else.
import "../styles/changes.css";
import "../styles/tools.css";
import type { CheckedSnippet } from "../core/services/share.ts";
import { download } from "../flows/download.ts";
import { SerialQueue } from "../model/serial-queue.ts";
import { Session } from "../model/session.ts";
import type { Snippet } from "../share/snippet.ts";
import { useSnippet } from "../share/use-snippet.ts";
import { Converter } from "./converter.ts";

const session = new Session();
const converter = new Converter(session);
const jobs = new SerialQueue();

export function useAndDownload(snippet: Snippet, checked: CheckedSnippet): Promise<void> {
  return jobs.run(async () => {
    const file = await useSnippet(session, snippet, checked);
    if (file) await download(session, file).finally(() => session.close(file));
  });
}

export function convert(files: File[]): Promise<void> {
  return jobs.run(() => converter.convert(files));
}

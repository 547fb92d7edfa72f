// Edits that give files new bytes. What is open stays open, with its comments.

import { sameBytes } from "../base/bytes.ts";
import { pacer } from "../base/pacing.ts";
import { membersIn } from "./baseline.ts";
import type { Database } from "./database.ts";
import type { Entry } from "./entry.ts";
import type { Folder } from "./folder.ts";
import type { Edit } from "./history.ts";
import type { Pack } from "./pack.ts";
import { smallestChange } from "./text-diff.ts";
import type { TextDocument } from "./text-document.ts";

/** Adds the file if need be. Without bytes, removes it. */
export async function putInto(
  around: Folder | Pack,
  name: string,
  bytes: Uint8Array | undefined,
): Promise<Edit[]> {
  const entry =
    around.kind === "folder"
      ? await around.entry(name)
      : (around.member(name) ?? around.touched.find((one) => one.name === name && !one.added));
  if (entry) return rewrite(entry, bytes);
  return bytes ? [around.create(name, bytes).setRemoved(false)] : [];
}

export async function rewrite(entry: Entry, bytes: Uint8Array | undefined): Promise<Edit[]> {
  if (!bytes) return entry.removed ? [] : [entry.setRemoved(true)];
  const restoring = entry.removed ? [entry.setRemoved(false)] : [];
  // A draft of the project holds each edited file's original.
  const original = await entry.original();
  const { content } = entry;
  if (!content?.edited && sameBytes(await entry.base(), bytes)) return restoring;
  const inPlace =
    content?.kind === "text"
      ? await rewriteText(content, bytes)
      : content?.kind === "pack"
        ? await rewritePack(content, bytes)
        : content && (await rewriteDatabase(content, bytes));
  const replacement = sameBytes(original, bytes) ? undefined : bytes;
  return [...restoring, ...(inPlace ?? [entry.replace(replacement)])];
}

async function rewriteText(document: TextDocument, bytes: Uint8Array): Promise<Edit[] | undefined> {
  const { entry, target, buffer } = document;
  const { call } = entry.project.session.core;
  const [file, now] = [{ name: entry.builtName, bytes }, document.text()];
  const isAsOpened = target.base && !target.binaryName && sameBytes(target.base, bytes);
  const kept = isAsOpened ? undefined : await call("packs.textMeaning", file, now);
  // A text with errors cannot be edited by meaning.
  const printed = kept?.ok === false ? await call("packs.print", file) : undefined;
  if (printed?.ok === false) return undefined;
  const text = kept?.ok ? kept.value : (printed?.value.text ?? `${buffer.opened}`);
  return document.prepare(smallestChange(document.text(), text))?.edits ?? [];
}

async function rewritePack(pack: Pack, bytes: Uint8Array): Promise<Edit[] | undefined> {
  const wanted = await membersIn(pack.entry, bytes);
  if (!wanted) return undefined;
  const edits: Edit[] = [];
  const pace = pacer();
  for (const name of new Set([...pack.members.map(({ name }) => name), ...wanted.keys()])) {
    edits.push(...(await putInto(pack, name, wanted.get(name)?.())));
    await pace();
  }
  return edits;
}

async function rewriteDatabase(file: Database, bytes: Uint8Array): Promise<Edit[] | undefined> {
  const session = file.entry?.project.session;
  const opened = await session?.openDatabase({ ...file.source, bytes });
  if (!opened?.ok) return undefined;
  const { result } = await file.ask((call, key) => call("combine", key, [opened.value.key], []));
  await opened.value.close();
  if (!result.ok || !result.value.edits) return undefined;
  return (await file.prepare(result.value.edits))?.edits ?? [];
}

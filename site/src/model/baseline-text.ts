import { sameBytes } from "../base/bytes.ts";
import { baselineOf } from "./baseline.ts";
import { changesOf } from "./comparison.ts";
import type { Document } from "./content.ts";
import { stringOf } from "./long-text.ts";
import type { PageBuffer } from "./page-buffer.ts";

const printed = new WeakMap<Uint8Array, string>();

/** A page as its `baselineOf` has it. A new file goes by what was opened. */
export async function baselineText(
  document: Document,
  { opened, page }: PageBuffer,
): Promise<string> {
  if (document.kind === "database") {
    const other = await changesOf(document).reference();
    if (!other) return `${opened ?? ""}`;
    const title = document.titleOf(page);
    const same = await other.query(async (call, key) => {
      const found = (await call("pages", key)).find((one) => one.title === title);
      return found && call("text", key, found.id);
    });
    return same ?? "";
  }
  const { entry, target } = document;
  const bytes = await baselineOf(entry);
  if (!bytes || (target.base && sameBytes(bytes, target.base)))
    return opened ? stringOf(opened) : "";
  if (!printed.has(bytes)) {
    const { call } = entry.project.session.core;
    const file = await call("packs.print", { name: entry.builtName, bytes });
    printed.set(bytes, file.ok ? file.value.text : "");
  }
  return printed.get(bytes) ?? "";
}

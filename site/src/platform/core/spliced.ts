import type { Document } from "../../../../wasm/src/document.ts";
import { splicesBetween } from "../../base/splices.ts";
import type { PageChange, PageEdit, Result } from "./types.ts";

/** A command may rewrite hundreds of pages, of which the page should get only what differs. */
export function spliced<T extends { edits: PageEdit[] }>(
  document: Document,
  result: Result<T>,
): Result<Omit<T, "edits"> & { edits: PageChange[] }> {
  if (!result.ok) return result;
  const present = new Set(document.pages().flatMap((page) => (page.removed ? [] : [page.id])));
  const edits = result.value.edits.map(({ page, text }) =>
    text === null || !present.has(page)
      ? { page, text }
      : { page, splices: splicesBetween(document.text(page), text) },
  );
  return { ok: true, value: { ...result.value, edits } };
}

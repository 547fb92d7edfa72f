import type { Document } from "../../../../wasm/src/document.ts";
import { splicesBetween } from "../../base/splices.ts";
import type { PageChange, PageEdit, Result } from "./types.ts";

/** `null` for a page that is removed, or yet to be added. */
export function presentText(document: Document, page: number): string | null {
  const found = document.handle.call("page", { page });
  return found.ok && !found.value.removed ? document.text(page) : null;
}

/** A command may rewrite hundreds of pages, of which the page should get only what differs. */
export function spliced<T extends { edits: PageEdit[] }>(
  document: Document,
  result: Result<T>,
): Result<Omit<T, "edits"> & { edits: PageChange[] }> {
  if (!result.ok) return result;
  const edits = result.value.edits.map(({ page, text }) => {
    const before = text === null ? null : presentText(document, page);
    return text === null || before === null
      ? { page, text }
      : { page, splices: splicesBetween(before, text) };
  });
  return { ok: true, value: { ...result.value, edits } };
}

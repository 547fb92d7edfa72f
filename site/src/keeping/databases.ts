import type { PageEdit, Source } from "../core/types.ts";
import { openHelper } from "../flows/open-database.ts";
import { hasWorkToLose, holders } from "../model/listed.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { withProgress } from "../ui/progress.ts";
import { count } from "../ui/wording.ts";
import { type Kept, keeper } from "./keeper.ts";

// The pieces of a draft: the opened bytes, the page in view, and "page N" with its text or null.
const KIND = "xlink";
const PAGE_PIECE = /^page (\d+)$/;

/** Keeps the edits to every listed database, and brings them back. */
export function keepDatabases(session: Session): void {
  const kept = new Map<OpenFile, Kept>();
  session.opened.listen((file) => {
    // Its edits are kept with those of its pack or folder.
    if (holders.has(file)) return;
    const one = keeper.keep({ kind: KIND, name: file.name, snapshot: () => snapshot(file) });
    kept.set(file, one);
    file.changed.listen(one.changed);
    one.changed();
  });
  session.changed.listen(() => {
    for (const [file, one] of kept) {
      if (session.files.includes(file)) continue;
      one.discard();
      kept.delete(file);
    }
  });
  keeper.restorers.set(KIND, (pieces) => restore(session, pieces));
}

function snapshot(file: OpenFile): { summary: string; pieces: Map<string, unknown> } | undefined {
  if (!hasWorkToLose(file)) return undefined;
  const buffers = file.touchedBuffers();
  const pieces = new Map<string, unknown>([
    ["source", file.source],
    ["shown", file.tabs.active?.page ?? null],
    ...buffers.map(({ page, content }) => [`page ${page}`, content] as const),
  ]);
  const named = buffers.filter(hasWorkToLose);
  // Only a page that the core has seen has a title.
  const first = named.find((buffer) => buffer.checkedContent);
  const title = first && file.pages.get(first.page)?.title;
  const others = named.length > 1 ? ` and ${count(named.length - 1, "other user")}` : "";
  const users = `${title ?? "A new user"}${others}`;
  return { summary: file.unsaved ? users : `Your comments in ${users}`, pieces };
}

async function restore(session: Session, pieces: Map<string, unknown>): Promise<boolean> {
  const file = await openHelper(session, pieces.get("source") as Source);
  if (!file) return false;
  const edits = [...pieces].flatMap(([name, text]): PageEdit[] => {
    const page = PAGE_PIECE.exec(name)?.[1];
    return page ? [{ page: Number(page), text: text as string | null }] : [];
  });
  const applied = await withProgress(`Restoring ${file.name}`, file.apply(edits, file.revision));
  if (applied === "stale") {
    await session.release(file);
    return false;
  }
  file.history.startHere();
  await session.list(file);
  const shown = (pieces.get("shown") as number | null) ?? applied.place?.page;
  if (shown === undefined) return true;
  const selection = shown === applied.place?.page ? applied.place.selection : undefined;
  await session.show(file, shown, selection);
  return true;
}

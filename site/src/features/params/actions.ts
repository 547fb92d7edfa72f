// What a click on an effective value, or on a path, does.

import { sentence } from "../../base/wording.ts";
import type { Content } from "../../model/content.ts";
import { paramText } from "../../model/params/resolver.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import type { ParamLink, Result } from "../../platform/core/types.ts";
import { toast } from "../../ui/notices.tsx";
import { showEntry, showPath } from "../../workbench/opening/load-entry.ts";

/** Gives nothing, having said why, for a failure. */
export function valueOrToast<T>(result: Result<T>): T | undefined {
  if (result.ok) return result.value;
  toast(sentence(result.error.message), { tone: "warning" });
  return undefined;
}

/** Shows `path` or `archive//member`, as the resolution of `from` has named it. */
export async function openPlace(
  session: Session,
  from: TextDocument,
  place: string,
): Promise<Content | undefined> {
  if (place === paramText(from, "").path) return from;
  const inOwnPack =
    from.pack &&
    place.startsWith(`${from.pack.path}//`) &&
    from.pack.member(place.slice(from.pack.path.length + 2));
  return inOwnPack ? showEntry(inOwnPack) : showPath(session, place);
}

export async function followLink(
  session: Session,
  document: TextDocument,
  { reference, isParent }: ParamLink,
): Promise<void> {
  const file = paramText(document);
  const place = valueOrToast(
    await session.params.ask(document.pack, (call) =>
      call("params.follow", file, { reference, isParent }),
    ),
  );
  if (place) {
    await openPlace(session, document, place);
  } else if (place === null) {
    const advice = session.folderProject ? "" : " Open the game’s romfs folder to reach it.";
    toast(`${reference} is in no open pack or folder.${advice}`);
  }
}

export async function goToOrigin(
  session: Session,
  document: TextDocument,
  keys: string[],
): Promise<void> {
  const file = paramText(document);
  const origin = valueOrToast(
    await session.params.ask(document.pack, (call) => call("params.origin", file, keys)),
  );
  if (!origin) return;
  const opened = await openPlace(session, document, origin.path);
  if (opened?.kind !== "text") return;
  const { core } = session;
  const range = await core.call("params.range", opened.text(), origin.keys);
  opened.show(range ?? undefined);
}

export async function overrideHere(
  session: Session,
  document: TextDocument,
  keys: string[],
): Promise<void> {
  const { revision } = document;
  const file = paramText(document);
  const override = valueOrToast(
    await session.params.ask(document.pack, (call) => call("params.override", file, keys)),
  );
  if (override && document.revision === revision) document.edit(override.edit, override.value);
}

// What a click on an effective value, or on a path, does.
import type { ParamLink } from "../../../wasm/src/param-editor-types.ts";
import type { Result } from "../core/types.ts";
import type { DocumentContext, Opened } from "../packs/seam.ts";
import { toast } from "../ui/toasts.ts";
import { sentence } from "../ui/wording.ts";
import { paramText, type Resolver } from "./resolver.ts";

/** Gives nothing, having said why, for a failure. */
export function valueOrToast<T>(result: Result<T>): T | undefined {
  if (result.ok) return result.value;
  toast(sentence(result.error.message), { tone: "warning" });
  return undefined;
}

/** Shows `path` or `archive//member`, as the resolution of `from` has named it. */
export async function openPlace(
  { host }: Resolver,
  from: DocumentContext,
  place: string,
): Promise<Opened | undefined> {
  if (place === paramText(from, "").path) return { kind: "yaml", document: from };
  const split = place.lastIndexOf("//");
  if (split < 0) return host.files.openPath(place);
  const [archive, member] = [place.slice(0, split), place.slice(split + 2)];
  if (archive === from.pack?.path) return from.pack.openMember(member);
  return host.files.openPath(archive, member);
}

export async function followLink(
  resolver: Resolver,
  document: DocumentContext,
  { reference, isParent }: ParamLink,
): Promise<void> {
  const file = paramText(document);
  const place = valueOrToast(
    await resolver.ask(document.pack, (call) =>
      call("params.follow", file, { reference, isParent }),
    ),
  );
  if (place) {
    await openPlace(resolver, document, place);
  } else if (place === null) {
    const advice = resolver.host.files.hasFolder
      ? ""
      : " Open the game’s romfs folder to reach it.";
    toast(`${reference} is in no open pack or folder.${advice}`);
  }
}

export async function goToOrigin(
  resolver: Resolver,
  document: DocumentContext,
  keys: string[],
): Promise<void> {
  const file = paramText(document);
  const origin = valueOrToast(
    await resolver.ask(document.pack, (call) => call("params.origin", file, keys)),
  );
  if (!origin) return;
  const opened = await openPlace(resolver, document, origin.path);
  if (opened?.kind !== "yaml") return;
  const { core } = resolver.host.session;
  const range = await core.call("params.range", opened.document.text(), origin.keys);
  opened.document.show(range ?? undefined);
}

export async function overrideHere(
  resolver: Resolver,
  document: DocumentContext,
  keys: string[],
): Promise<void> {
  const { revision } = document;
  const file = paramText(document);
  const override = valueOrToast(
    await resolver.ask(document.pack, (call) => call("params.override", file, keys)),
  );
  if (override && document.revision === revision) document.edit(override.edit, override.value);
}

import { kindOfName } from "../base/names.ts";
import type { Content } from "../model/content.ts";
import type { BymlFormat, DocumentInfo, Module, OutlineKind } from "../platform/core/types.ts";
import type { IconName } from "./icons.tsx";

export const MODULE_TITLES: Record<Module, string> = { ELink: "Effects", SLink: "Sounds" };

export function describeDatabase(info: DocumentInfo): string {
  return `${MODULE_TITLES[info.module]} · version ${info.version} · ${info.platform}`;
}

export function describeFormat({
  format,
  version,
  byteOrder,
}: BymlFormat & { format: string }): string {
  return `${format} · version ${version} · ${byteOrder}-endian`;
}

export const KIND_ICONS: Record<OutlineKind, IconName | undefined> = {
  user: "user",
  section: undefined,
  slot: "slot",
  action: "action",
  property: "sliders",
  trigger: "trigger",
  asset: "asset",
  container: "container",
  parameter: "sliders",
};

/** A guess from the name, as most rows have not been read. */
export function iconOf({ name, content }: { name: string; content?: Content }): IconName {
  if (content?.kind === "database") return content.info.module;
  const kind = content?.kind ?? kindOfName(name);
  return kind === "text" ? "file" : (kind ?? "blank");
}

import type { BymlFormat } from "../../core/services/packs.ts";
import type { IconName } from "../../ui/icons.ts";
import { count } from "../../ui/wording.ts";
import { Entry } from "../model/entry.ts";
import { Pack } from "../model/pack.ts";
import type { Project } from "../model/project.ts";
import { YamlDocument } from "../model/yaml-document.ts";

export function describeFormat({ version, byteOrder }: BymlFormat): string {
  return `BYML · version ${version} · ${byteOrder}-endian`;
}

/** An actor's files all start alike, and differ only far to the right. */
export function shortName({ fileName }: Entry): string {
  return fileName.replace(/\.[^.]*__([^.]+)\.bgyml$/, " · $1");
}

/** A guess from the name, as most rows have not been read. */
export function iconOf({ name, content }: Entry): IconName {
  if (content instanceof Pack || /(pack|sarc|\.szs)(\.zs)?$/.test(name)) return "pack";
  if (/\.s?belnk(\.zs)?$/.test(name)) return "ELink";
  if (/\.s?bslnk(\.zs)?$/.test(name)) return "SLink";
  return /(yml|yaml|mubin)(\.zs)?$/.test(name) ? "file" : "blank";
}

export function summaryOf(project: Project): string {
  const { root } = project;
  if (!(root instanceof Entry)) {
    const changed = project.touched.filter(({ edited }) => edited).length;
    return changed > 0 ? `Folder · ${count(changed, "file")} changed` : "Folder";
  }
  if (root.content instanceof Pack) return `Pack · ${count(root.content.size, "member")}`;
  return root.content instanceof YamlDocument ? describeFormat(root.content.source) : "";
}

import type { FileProblem } from "../../core/types.ts";
import { caption, type Fact, factTable } from "../../ui/details.ts";
import { button, type Child, h, renderer, type View } from "../../ui/dom.ts";
import { fileProblemList } from "../../ui/file-problems.ts";
import { number } from "../../ui/wording.ts";
import type { Desk } from "../desk.ts";
import type { Entry } from "../model/entry.ts";
import { Folder } from "../model/folder.ts";
import type { Project } from "../model/project.ts";
import type { YamlDocument } from "../model/yaml-document.ts";
import { shortName } from "./labels.ts";

const KEYS: Fact[] = [
  ["Go to a file", "Ctrl+P"],
  ["Find in this file", "Ctrl+F"],
  ["Next problem", "F8"],
  ["Download", "Ctrl+S"],
  ["Leave the editor", "Esc, Tab"],
];

interface Details {
  notices: FileProblem[];
  sections: [title: string, facts: Fact[]][];
  changes: { name: string; path: string; what: string }[];
}

/** What is known about the file in view, and which files have changed. */
export function createProjectDetails(desk: Desk): View {
  const element = h("div", { class: "details" });
  let changed: Entry[] = [];
  const renderAll = renderer<Details>(element, ({ notices, sections, changes }) => [
    notices.length > 0 && caption("Notices"),
    notices.length > 0 && fileProblemList(notices),
    ...sections.flatMap(([title, facts]) => [caption(title), factTable("facts", facts)]),
    changes.length > 0 && caption("Changed"),
    changes.length > 0 && h("ul", { class: "changed-files" }, ...changes.map(buildChange)),
    h("div", { class: "keyboard" }, caption("Keys"), factTable("keys", KEYS)),
  ]);

  function buildChange({ name, path, what }: Details["changes"][number], index: number): Child {
    const open = (): unknown => changed[index] && desk.open(changed[index]);
    const link = button({ title: path, "data-key": `changed-${index}` }, open, name);
    return h("li", {}, link, h("span", { class: "muted" }, what));
  }

  return {
    element,
    render() {
      const project = desk.active;
      if (!project) return;
      changed = project.tree ? project.changes : [];
      renderAll({
        notices: project.activeDocument?.source.notices ?? [],
        sections: sectionsOf(project),
        changes: changed.map((entry) => ({
          name: shortName(entry),
          path: entry.steps.join(" › "),
          what: describeChange(entry),
        })),
      });
    },
  };
}

function describeChange({ removed, added, name, originalName }: Entry): string {
  if (removed) return "removed";
  if (added) return "new";
  return name === originalName ? "edited" : "renamed";
}

function sectionsOf({ root, activeDocument, packInView, inView }: Project): Details["sections"] {
  const sections: Details["sections"] = [];
  if (activeDocument) sections.push(["This file", documentFacts(activeDocument)]);
  if (packInView) {
    const { entry, size, layers } = packInView;
    const facts: Fact[] = [
      ["Name", entry.fileName],
      ["Members", number(size)],
      ["Packing", layers.join(" › ") || "None"],
    ];
    sections.push(["Pack", facts]);
  }
  if (root instanceof Folder) {
    const [game, ...mods] = root.layers;
    const from = inView && mods.length > 0 ? (root.modOf(inView.outermost) ?? game) : undefined;
    const facts: Fact[] = [
      [mods.length > 0 ? "Game" : "Name", game?.name],
      ...mods.map(({ name }): Fact => ["Mod", name]),
      ["In view", from && `from ${from.name}`],
    ];
    sections.push(["Folder", facts]);
  }
  return sections;
}

function documentFacts({ entry, source }: YamlDocument): Fact[] {
  const { binaryName, base, version, byteOrder, layers } = source;
  return [
    ["Opened as", binaryName ? "YAML" : "BYML"],
    [base ? "Original" : "Builds", binaryName],
    ["Was named", entry.name === entry.originalName ? undefined : entry.originalName],
    ["Version", String(version)],
    ["Byte order", `${byteOrder}-endian`],
    ["Packing", layers.join(" › ") || "None"],
  ];
}

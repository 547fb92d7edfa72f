import type { FileProblem } from "../core/types.ts";
import type { OpenFile } from "../model/open-file.ts";
import type { Session } from "../model/session.ts";
import { h, renderer, type View } from "./dom.ts";
import { fileProblemList } from "./file-problems.ts";
import { fileSize, MODULE_TITLES, number } from "./wording.ts";

export type Fact = [name: string, value: string | undefined];

const KEYS: Fact[] = [
  ["All commands", "F1"],
  ["Go to a user or call table", "Ctrl+P"],
  ["Suggest", "Ctrl+Space"],
  ["Find in this page", "Ctrl+F"],
  ["Search all users", "Ctrl+Shift+F"],
  ["Comment out", "Ctrl+/"],
  ["Next problem", "F8"],
  ["Download", "Ctrl+S"],
  ["Leave the editor", "Esc, Tab"],
];

/** What is known about the active file. */
export function createDetails(session: Session): View {
  const element = h("div", { class: "details" });
  const renderAll = renderer<{ facts: Fact[]; games: string[]; notices: FileProblem[] }>(
    element,
    ({ facts, games, notices }) => [
      notices.length > 0 && caption("Notices"),
      notices.length > 0 && fileProblemList(notices),
      caption("This file"),
      factTable("facts", facts),
      caption(games.length > 1 ? "Games with this version" : "Game"),
      h("p", {}, games.join(" · ")),
      h("div", { class: "keyboard" }, caption("Keys"), factTable("keys", KEYS)),
    ],
  );

  return {
    element,
    render() {
      const file = session.active;
      if (!file) return;
      const { games, notices } = file.info;
      renderAll({ facts: factsOf(file), games: games.map((game) => game.title), notices });
    },
  };
}

function factsOf({ info, source, pages }: OpenFile): Fact[] {
  const hashed = pages.hashedCount > 0 ? ` (${number(pages.hashedCount)} by hash only)` : "";
  return [
    ["Holds", `${MODULE_TITLES[info.module]} (${info.module})`],
    ["Users", number(pages.userCount) + hashed],
    [
      "Opened as",
      `${info.source === "text" ? "Text" : "Binary"}, ${fileSize(source.bytes.length)}`,
    ],
    ["Member", source.member],
    ["Original", source.base?.name],
    ["Packing", info.layers.join(" › ") || "None"],
    ["Version", String(info.version)],
    ["Platform", `${info.platform}, ${info.byteOrder}-endian`],
    ["Encoding", info.encoding],
  ];
}

export function caption(text: string): HTMLElement {
  return h("h2", { class: "caption" }, text);
}

export function factTable(style: string, facts: Fact[]): HTMLElement {
  const cells = facts.flatMap(([name, value]) =>
    value === undefined ? [] : [h("dt", {}, name), h("dd", {}, value)],
  );
  return h("dl", { class: style }, ...cells);
}

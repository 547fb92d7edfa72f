import type { VNode } from "preact";
import { fileSize, number, sentence } from "../../base/wording.ts";
import type { Database } from "../../model/database.ts";
import type { Folder } from "../../model/folder.ts";
import type { Project } from "../../model/project.ts";
import type { Session } from "../../model/session.ts";
import type { TextDocument } from "../../model/text-document.ts";
import { FileProblems } from "../../ui/failure.tsx";
import { MODULE_TITLES } from "../../ui/labels.ts";
import { toast } from "../../ui/notices.tsx";
import { panes } from "../../workbench/panes.ts";
import { addSidePanel } from "../../workbench/registry.ts";

type Fact = [name: string, value: string | undefined];

const DATABASE_KEYS: Fact[] = [
  ["Go to a user or call table", "Ctrl+P"],
  ["Suggest", "Ctrl+Space"],
  ["Search all users", "Ctrl+Shift+F"],
];
const KEYS: Fact[] = [
  ["All commands", "F1"],
  ["Find in this page", "Ctrl+F"],
  ["Comment out", "Ctrl+/"],
  ["Next problem", "F8"],
  ["Download", "Ctrl+S"],
  ["Leave the editor", "Esc, Tab"],
];

/** What is known about the file in view and its project. */
export function registerDetails(session: Session): void {
  addSidePanel({ id: "file", title: "File", applies: () => !!session.project, Body });
  session.opened.listen(() => {
    const [notice] = session.database?.notices ?? [];
    if (!notice) return;
    panes.side.value = "file";
    if (!panes.sideOpen.value)
      toast(`${session.database?.name}: ${sentence(notice.message)} See the side panel.`, {
        tone: "warning",
      });
  });
}

function Body({ session: { project } }: { session: Session }): VNode | null {
  if (!project) return null;
  const { document, packInView: pack, folder } = project;
  const games = document?.kind === "database" ? document.info.games : [];
  return (
    <div class="details">
      {!!document?.notices.length && (
        <>
          <h2 class="caption">Notices</h2>
          <FileProblems problems={document.notices} />
        </>
      )}
      {document && (
        <Facts
          title="This file"
          facts={document.kind === "text" ? textFacts(document) : databaseFacts(document)}
        />
      )}
      {games.length > 0 && (
        <>
          <h2 class="caption">{games.length > 1 ? "Games with this version" : "Game"}</h2>
          <p>{games.map(({ title }) => title).join(" · ")}</p>
        </>
      )}
      {pack && (
        <Facts
          title="Pack"
          facts={[
            ["Name", pack.entry.fileName],
            ["Members", number(pack.size)],
            ["Packing", packing(pack.layers)],
          ]}
        />
      )}
      {folder && <Facts title="Folder" facts={folderFacts(project, folder)} />}
      <div class="keyboard">
        <Facts
          title="Keys"
          look="keys"
          facts={[
            ...(document?.kind === "database"
              ? DATABASE_KEYS
              : [["Go to anything", "Ctrl+P"] as Fact]),
            ...KEYS,
          ]}
        />
      </div>
    </div>
  );
}

function Facts({
  title,
  facts,
  look = "facts",
}: {
  title: string;
  facts: Fact[];
  look?: string;
}): VNode {
  return (
    <>
      <h2 class="caption">{title}</h2>
      <dl class={look}>
        {facts.map(
          ([name, value]) =>
            value !== undefined && (
              <>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </>
            ),
        )}
      </dl>
    </>
  );
}

function packing(layers: string[]): string {
  return layers.join(" › ") || "None";
}

function folderFacts({ inView, givenName }: Project, folder: Folder): Fact[] {
  const from = inView && folder.layers.length > 1 ? folder.layerOf(inView.outermost) : undefined;
  return [
    ["Game", folder.game.map(({ name }) => name).join(", ") || "Not open"],
    ["Mod", givenName.value ?? (folder.mods.map(({ name }) => name).join(", ") || "Your edits")],
    ["In view", from && `from ${from.name}`],
  ];
}

function databaseFacts({ info, source, pages }: Database): Fact[] {
  const hashed = pages.hashedCount > 0 ? ` (${number(pages.hashedCount)} by hash only)` : "";
  return [
    ["Holds", `${MODULE_TITLES[info.module]} (${info.module})`],
    ["Users", number(pages.userCount) + hashed],
    [
      "Opened as",
      `${info.source === "text" ? "Text" : "Binary"}, ${fileSize(source.bytes.length)}`,
    ],
    ["Original", source.base?.name],
    ["Packing", packing(info.layers)],
    ["Version", String(info.version)],
    ["Platform", `${info.platform}, ${info.byteOrder}-endian`],
    ["Encoding", info.encoding],
  ];
}

function textFacts({
  entry,
  target: { binaryName, base, format, version, byteOrder, layers },
}: TextDocument): Fact[] {
  return [
    ["Opened as", binaryName ? "Text" : format],
    [base ? "Original" : "Builds", binaryName],
    ["Was named", entry.renamed ? entry.originalName : undefined],
    ["Version", String(version)],
    ["Byte order", `${byteOrder}-endian`],
    ["Packing", packing(layers)],
  ];
}
